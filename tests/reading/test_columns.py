import pytest

from tests.notices import said
from tests.reading.tables import cells, loaded, refusal


def column(values, delimiter=";", beside="1", **options):
    """Column v of a file, and the notices."""
    lines = ["v;w;class", *(f"{value};{beside};p" for value in values)]
    data = loaded("\n".join(lines).replace(";", delimiter), **options)
    return [row[0] for row in cells(data)[1:]], said(data)


def test_what_is_missing_among_words():
    assert column(["a", "", "?", "None", "NA", "a"])[0] == ["a", None, None, "None", "NA", "a"]


@pytest.mark.parametrize("count", [1, 200])
def test_na_is_missing_if_the_numbers_use_it_so(count):
    data = loaded("a,b,class\n" + "1.5,u,p\n2.5,u,q\n" * count + "NA,u,p\n3.5,NA,q\n")
    assert cells(data)[-2:] == [[None, "u", "p"], [3.5, None, "q"]]
    assert "NA in b is read as missing" in said(data)


@pytest.mark.parametrize("count", [1, 200])
def test_missing_overrides(count):
    assert column([5] * count + [-999], missing=[-999])[0][-1] is None
    assert column(["?", "x"] * count, missing="x")[0][:2] == ["?", None]


@pytest.mark.parametrize("stray", ["Élevé", "élevé.", "eleve", "ｅｌｅｖｅ"])
def test_a_stray_spelling_is_merged_and_reported(stray):
    values, notices = column(["élevé", stray, "élevé", "bas"])
    assert values == ["élevé", "élevé", "élevé", "bas"]
    assert f"{stray} is read as élevé" in notices
    assert stray in column(["élevé", stray, "élevé"], merge_spellings=False)[0]


@pytest.mark.parametrize("values", [["AA", "Aa", "aa", "AA"], ["Yes", "yes"] * 3])
def test_case_that_is_meant_is_kept(values):
    found, notices = column(values)
    assert found == values
    assert "kept apart" in notices


@pytest.mark.parametrize("count", [3, 200])
@pytest.mark.parametrize("fault", ["1.o", "inf", "#VALEUR!", "####", "1e999", "TRUE"])
def test_a_fault_among_numbers_is_named(fault, count):
    values, notices = column([1.5] * count + [fault])
    assert values == [1.5] * count + [None]
    assert f"in row {count + 1} is not a usable number" in notices


def test_many_words_among_numbers_make_categories_with_a_notice():
    values, notices = column(["2", "4", "more"] * 3)
    assert values[:3] == ["2", "4", "more"]
    assert "read as nominal" in notices


@pytest.mark.parametrize("count", [1, 100])
def test_two_readings_of_a_number(count):
    values = ["1,234", "2,500"] * count
    assert "decimal or a number of thousands" in refusal("v\tc\n" + "1,234\tp\n" * 2 * count)
    assert column(values, "\t", decimal=".")[0][0] == 1234
    assert column(values, "\t", decimal=",")[0][0] == 1.234
    assert column(["1,5", *values], "\t")[0][1] == 1.234
    assert column(["1,234,567", *values], "\t")[0][1] == 1234
    found, notices = column(values, "\t", beside="0.5")
    assert found[0] == 1234
    assert "two ways" in notices


def test_units_beside_numbers():
    assert column(["12,5 %", "3 €", "1'200"])[0] == [12.5, 3, 1200]


@pytest.mark.parametrize("count", [1, 100])
def test_numbers_as_labels(count):
    rows = "1.5,1.00000000e+00\n2.5,10\n3.5,2.0\n" * count
    assert loaded("a,class\n" + rows).classes == ["1", "2", "10"]
    assert loaded("a,class\n" + "1.5,007\n2.5,010\n" * count).classes == ["007", "010"]


def test_kinds_override():
    assert column([1, 2, 1], kinds={"V": "nominal"})[0] == ["1", "2", "1"]
    assert column(["a", "b", 1], kinds={"v": "numeric"})[0] == [None, None, 1]
