import numpy as np
import pandas as pd
import pytest

from bayesdash import DataError, load
from bayesdash.reading.queries import codes_of, find_level, match
from tests.notices import said
from tests.reading.tables import ROWS
from tests.reading.writers import octave, text

DATA = load(text(ROWS))
ROW = {"ciel": "pluvieux", "température": 1.5, "prix": 7}


@pytest.mark.parametrize(
    "rows",
    [
        ROW,
        pd.Series(ROW),
        pd.DataFrame([ROW]),
        {"CIEL": " Pluvieux", "température": "1,5", "prix": "7"},
        "Prix;note;Température;Ciel\n7;x;1,5;PLUVIEUX\n".encode("cp1252"),
        b"pluvieux,1.5,7\n",
        b"pluvieux,1.5,7,non\n",
    ],
    ids=range(7),
)
def test_a_row_in_any_form(rows):
    query = match(DATA, rows)
    assert (query.cells.numbers.tolist(), query.cells.codes.tolist()) == ([[1.5, 7]], [[2]])


@pytest.mark.parametrize("rows", [text(ROWS), DATA, load(text(ROWS[:3]))], ids=range(3))
def test_a_class_column_makes_a_test_set(rows):
    assert codes_of(match(DATA, rows).truth, DATA.classes).tolist()[:2] == [0, 1]


def test_one_row_of_words_is_not_a_header():
    query = match(load("tennis"), b"sunny,cool,high,true\n")
    assert query.truth is None
    assert query.cells.codes.ravel().tolist() == [2, 0, 0, 1]


def test_columns_with_no_name_match_by_position():
    content = octave(X=[[1.5, 2.5], [3.5, 4.5]], y=[[1], [2]])
    assert match(load(content), content).cells.numbers.tolist() == [[1.5, 2.5], [3.5, 4.5]]


def test_unseen_and_absent_values_are_unknown():
    query = match(DATA, b"ciel,prix\nneige,?\n?,3\n")
    assert query.unseen == {"ciel": ["neige"]}
    assert query.cells.codes.tolist() == [[-1, -1]]
    assert np.isnan(query.cells.numbers).tolist() == [[True, True], [True, False]]
    assert "treated as unknown: température" in said(query)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ({"sky": "x"}, "no column “sky”"),
        ({"prix": "cheap"}, "prix needs a number"),
        (b"sky,heat,cost\nrain,1,2\n", "lack these columns"),
        (text(ROWS[:1]), "no rows"),
    ],
)
def test_rows_that_do_not_fit(rows, cause):
    with pytest.raises(DataError, match=cause):
        match(DATA, rows)


@pytest.mark.parametrize(
    ("value", "code"),
    [("Aa", 1), ("aA", -1), ("ETE", 3), ("été.", 3), (1.0, 4), ("1,0", 4), (True, 5), (None, -1)],
)
def test_values_match_as_they_merge(value, code):
    assert find_level(value, ("AA", "Aa", "aa", "été", "1", "TRUE", ".")) == code
