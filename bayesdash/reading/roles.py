"""Which column is the class, and which only name the rows."""

import re

import numpy as np
import pandas as pd

from bayesdash.core.table import Floats
from bayesdash.reading.options import MOST_CLASSES
from bayesdash.reading.raw import loosely

Column = Floats | pd.Categorical

CLASS_NAMES = (
    *("class", "classe", "klass", "classes", "classlabel", "target", "label", "cible", "etiquette"),
    *("play", "playtennis", "jouer", "willwait", "decision", "otsus", "outcome", "diagnosis"),
    *("species", "espece", "liik"),
)
ROW_NAMES = re.compile(
    r"(.*[ _.-])?id|id[ _.-].*|identifiant|index|idx|n[or]?\.?|n°|#|num(ber|ero)?|rows?|rownames"
    r"|day|jour|paev|name|nom|nimi|example|exemple|naide|obs|jrk|unnamed: 0"
)
MOST_NUMBERED_CLASSES = 20
FEWEST_COUNTED_ROWS = 10
SERIAL_NUMBER = 100_000


def is_class_name(name: str) -> bool:
    return re.sub(r"[\W_]", "", loosely(name)) in CLASS_NAMES


def is_row_name(name: str) -> bool:
    return bool(ROW_NAMES.fullmatch(loosely(name)))


def names_rows(name: str, column: Column, first: bool) -> bool:
    """`name` is empty for a column that has none though its neighbours do."""
    called_so = is_row_name(name) or (first and not name)
    if isinstance(column, pd.Categorical):
        values = column.categories
        rows = int((column.codes >= 0).sum())
        if len(values) < 0.9 * rows or rows < 3:
            return False
        numbered = len({re.sub(r"\d+$", "#", value) for value in values[:100]}) == 1
        return called_so or numbered or rows >= 6
    if len(column) < 3 or not (called_so or first) or (column != np.floor(column)).any():
        return False
    # Files with no header often start with a sample's serial number.
    is_serial = (
        name == "x1" and len(column) >= FEWEST_COUNTED_ROWS and np.median(column) >= SERIAL_NUMBER
    )
    if called_so or is_serial:
        return len(pd.unique(column)) >= 0.9 * len(column)
    counts_up = column[0] in (0, 1) and bool((np.diff(column) == 1).all())
    return counts_up and len(column) >= FEWEST_COUNTED_ROWS


def _class_count(column: Column, named: bool = False) -> int:
    """The number of values if they are few enough for a class column, or else 0."""
    if isinstance(column, pd.Categorical):
        return len(column.categories) if named or len(column.categories) <= MOST_CLASSES else 0
    values = pd.unique(column[:1000])
    if len(values) <= MOST_CLASSES + 1:
        values = pd.unique(column)
    values = values[~np.isnan(values)]
    limit = MOST_CLASSES if named else min(MOST_NUMBERED_CLASSES, (len(column) + 1) // 2)
    return len(values) if len(values) <= limit and (named or (values % 1 == 0).all()) else 0


def _values(column: Column) -> set[object]:
    return set(pd.Series(column).dropna().unique())


def guess_class(
    columns: dict[str, Column], has_header: bool = True, has_text: bool = False
) -> str | None:
    """Named like a class; or else the last or the first column, if it has few values.

    `columns` are without those of text.
    """
    named = [name for name in columns if is_class_name(name) and _class_count(columns[name], True)]
    if named:
        return min(
            reversed(named), key=lambda name: not loosely(name).startswith(("class", "klass"))
        )
    if len(columns) < 2:
        return next((name for name in columns if has_text and _class_count(columns[name])), None)
    first, *between, last = columns
    in_first = _class_count(columns[first])
    in_last = _class_count(columns[last])
    numbered = not isinstance(columns[last], pd.Categorical)
    many = 10 if isinstance(columns[first], pd.Categorical) else max(10, in_first)
    if in_first > 1 and (in_last < 2 or (numbered and in_last > many)):
        return first
    if in_first > 1 and not has_header and len(between) > 2:
        # A last column with the very values of all its neighbours is one more measurement.
        values = _values(columns[last])
        if _values(columns[first]) != values and all(
            _values(columns[n]) == values for n in between
        ):
            return first
    return last if in_last else first if in_first else None
