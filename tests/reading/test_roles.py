import pandas as pd
import pytest

from bayesdash import load
from tests.notices import said

REAL = [n + 0.5 for n in range(12)]
TWO, THREE, VOTES = [1, 2] * 6, ["l", "b", "r"] * 4, ["y", "n"] * 6


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"a": THREE, "Espèce": TWO, "b": VOTES}, "Espèce"),
        ({"a": THREE, "b": REAL, "c": TWO}, "c"),
        ({"a": TWO, "b": REAL, "c": REAL}, "a"),
        ({"id": range(12), "a": TWO, "c": REAL}, "a"),
        ({"a": REAL, "b": REAL}, None),
        ({0: THREE, 1: VOTES, 2: VOTES, 3: VOTES, 4: VOTES}, "x1"),
        ({0: VOTES, 1: VOTES, 2: VOTES, 3: VOTES, 4: VOTES}, "x5"),
        ({0: range(842_302, 842_314), 1: VOTES, 2: REAL}, "x2"),
        ({"a": list("ABCDEFGHIJKLM") * 2, "b": [*range(12), 0] * 2}, "a"),
    ],
)
def test_the_class_column(columns, target):
    frame = pd.DataFrame(columns)
    data = load(frame.to_csv(index=False, header=0 not in columns).encode())
    assert data.target == target
    assert (f"taken to be {target}" in said(data)) == (target is not None)


@pytest.mark.parametrize(
    ("name", "values", "is_feature"),
    [
        ("id", range(100, 112), False),
        ("N°", range(1, 13), False),
        ("Day", [f"D{n}" for n in range(12)], False),
        ("n2", range(1, 13), False),
        ("animal", list("abcdefghijkl"), False),
        ("day", ["mon", "tue"] * 6, True),
        ("age", range(30, 42), True),
        ("price", range(200_000, 200_012), True),
    ],
)
def test_row_names_are_no_features(name, values, is_feature):
    frame = pd.DataFrame({name: values, "a": REAL, "class": TWO})
    data = load(frame)
    assert (name in data.features) == is_feature
    assert (name in said(data)) != is_feature
    assert load(frame, features=[name]).features == [name]
