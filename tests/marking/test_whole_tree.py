import pytest

import bayesdash as bd

WEKA = """outlook = sunny
|   humidity <= 75: yes (2.0)
|   humidity > 75: no (3.0)
outlook = overcast: yes (4.0)
outlook = rainy
|   windy = TRUE: no (2.0)
|   windy = FALSE: yes (3.0)"""
INDENTED = "Outlook\n Sunny\n  Humidity\n   High: No\n   Normal: Yes\n"
INDENTED += " Overcast: Yes\n Rain\n  Wind\n   Strong: No\n   Weak: Yes"
WRAPPED = """{"test": "outlook", "branches": {"overcast": {"leaf": "yes"},
 "sunny": {"test": "humidity", "branches": {"high": {"leaf": "no"}, "normal": {"leaf": "yes"}}},
 "rainy": {"test": "windy", "branches": {"true": {"leaf": "no"}, "false": {"leaf": "yes"}}}}}"""
# Russell and Norvig's own, and one that breaks the tie under Pat = Full another way.
BOOK = """{'Pat': {'None': 'No', 'Some': 'Yes', 'Full': {'Hun': {'No': 'No', 'Yes': {'Type':
{'French': 'Yes', 'Italian': 'No', 'Burger': 'Yes',
'Thai': {'Fri': {'No': 'No', 'Yes': 'Yes'}}}}}}}}"""
BY_TYPE = """{'Pat': {'None': 'No', 'Some': 'Yes', 'Full': {'Type': {
'French': 'No', 'Italian': 'No',
'Burger': {'Alt': {'No': 'No', 'Yes': 'Yes'}}, 'Thai': {'Fri': {'No': 'No', 'Yes': 'Yes'}}}}}}"""


def mark(data, text):
    (found,) = bd.check(
        data,
        {"s": f"Done in 3 steps\n{text}\naccuracy 1.0"},
        "id3" if "numeric" not in data else "c45",
        ["tree"],
    ).itertuples()
    return found


@pytest.mark.parametrize(
    ("data", "text"),
    [
        *(("tennis", INDENTED), ("tennis", WRAPPED), ("restaurant", BOOK), ("restaurant", BY_TYPE)),
        *(("tennis-numeric", WEKA), ("tennis-numeric", WEKA.replace("75", "77.5"))),
    ],
)
def test_a_right_tree_in_any_form_and_under_any_tie(data, text):
    assert mark(data, text).verdict == "correct"


@pytest.mark.parametrize(
    ("data", "text", "cause"),
    [
        ("tennis", INDENTED.replace("High: No", "High: Yes"), "humidity = high, the leaf is no"),
        ("tennis", INDENTED.replace(" Overcast: Yes\n", ""), "overcast, a branch is missing"),
        (
            "tennis",
            "outlook = sunny -> no\noutlook = overcast -> yes\noutlook = rainy -> yes",
            "windy is to be tested",
        ),
        ("restaurant", BOOK.replace("Hun", "Bar"), "Pat = Full, Bar is not to be tested"),
        ("tennis-numeric", WEKA.replace("75", "88"), "humidity is cut elsewhere"),
    ],
)
def test_a_wrong_tree_is_told_where(data, text, cause):
    found = mark(data, text)
    assert (found.points, found.review) == (0, True)
    assert cause in found.feedback


@pytest.mark.parametrize(
    ("old", "new", "is_right"),
    [
        ("<= 75: yes (2.0)\n|   humidity > 75", "< 85: yes\n|   humidity ≥ 85", True),
        ("<= 75: yes (2.0)\n|   humidity > 75", "< 70: yes\n|   humidity >= 70", False),
        (" = ", " != ", False),
        ("overcast: yes", "overcast: not yes", False),
        ("= TRUE: no (2.0)\n|   windy = FALSE", "> 99: no\n|   windy <= 99", False),
        ("|   windy = TRUE: no", "|   windy = TRUE: yes\n|   windy = TRUE: no", False),
    ],
)
def test_signs_and_denials_count(old, new, is_right):
    marks = bd.check("tennis-numeric", {"s": WEKA.replace(old, new)}, "c45", ["tree"])
    assert marks.points[0] == is_right


def test_a_right_tree_beside_a_wrong_one_needs_a_person():
    text = f"{WEKA}\n\n{WEKA.replace('FALSE: yes', 'FALSE: no')}"
    assert bd.check("tennis-numeric", {"s": text}, "c45", ["tree"]).review[0]
