"""The small table that most tests save in one way or another, and what reading it must give."""

import pytest

from bayesdash import DataError, load

ROWS = [
    ["ciel", "température", "prix", "jouer"],
    ["ensoleillé", 21.5, 1200, "non"],
    ["pluvieux", -3.25, 0, "été"],
    ["ensoleillé", 18, 35000, "été"],
    ["dégagé", 0.5, 7, "non"],
    ["pluvieux", 12.75, 980, "été"],
    ["dégagé", 9, 41, "non"],
]
# More rows than settle the dialect, which sends numbers down pandas' quick path.
LONG = ROWS + ROWS[1:] * 30


def cells(data):
    """The header and the rows, with None for a missing value."""
    rows = data.frame.astype(object).to_numpy().tolist()
    return [list(data.frame.columns), *([None if c != c else c for c in row] for row in rows)]


def loaded(text, **options):
    return load(text.encode(), **options)


def refusal(source, **options):
    with pytest.raises(DataError) as caught:
        load(source.encode() if isinstance(source, str) else source, **options)
    return str(caught.value)
