"""A table as cells of text to edit, and those cells as a table again."""

from dataclasses import replace
from itertools import compress

import pandas as pd

from bayesdash.core.errors import DataError, Notice
from bayesdash.core.table import MISSING
from bayesdash.locale import marks
from bayesdash.reading.columns import LARGEST_NUMBER, natural
from bayesdash.reading.dataset import Dataset
from bayesdash.reading.formats import stored
from bayesdash.reading.formats.stored import StoredColumn
from bayesdash.reading.numerals import plain_value
from bayesdash.reading.queries import find_level
from bayesdash.reading.raw import tidy
from bayesdash.work.files import File
from bayesdash.work.origin import Origin


def as_cells(data: Dataset) -> pd.DataFrame:
    """As text, so that a number can be typed with either decimal mark, and a value can be new."""
    frame = data.frame
    mark = marks()[0]
    for name in (name for name, kind in data.kinds.items() if kind == "numeric"):
        frame[name] = frame[name].astype("str").str.removesuffix(".0").str.replace(".", mark)
    return frame.astype("str").set_axis(pd.RangeIndex(1, len(frame) + 1))


def edited(origin: Origin, data: Dataset, cells: pd.DataFrame) -> tuple[Origin, list[Notice]]:
    """`data` is the table before the edit."""
    cells = cells.fillna("").map(tidy)
    merges = origin.reading.get("merge_spellings", True)
    notices = list[Notice]()
    columns = []
    for name, column in data.columns.items():
        if name in data.texts:
            columns.append(StoredColumn(name=name, is_text=True, values=list(cells[name])))
        elif isinstance(column, pd.Categorical):
            columns.append(_nominal(name, column, cells[name].tolist(), merges, notices))
        else:
            columns.append(StoredColumn(name=name, values=_numbers(name, cells[name].tolist())))
    if data.target:
        _undeclare_unlabelled(columns, (~cells[data.target].isin(["", "?"])).tolist())
    content = stored.write({"target": data.target, "features": data.features, "columns": columns})
    new = Origin.of("edited", origin.name, data, File(origin.name, content))
    if origin.kind == "edited":
        new = replace(new, reading=origin.read_with(kinds=None).reading)
    return new.read_with(merge_spellings=origin.reading.get("merge_spellings")), notices


def _undeclare_unlabelled(columns: list[StoredColumn], is_labelled: list[bool]) -> None:
    """A declared value counts in Laplace's V, unlike one that only rows with no class hold."""
    for column in columns:
        aside = set(column["values"]) - set(compress(column["values"], is_labelled))
        if "levels" in column:
            column["levels"] = [level for level in column["levels"] if level not in aside]


def _numbers(name: str, texts: list[str]) -> list[float | str | None]:
    values: list[float | str | None] = []
    for row, text in enumerate(texts, 1):
        value = plain_value(text)
        if text not in ("", "?") and (value is None or abs(value) >= LARGEST_NUMBER):
            raise DataError(
                "{column} needs a number, not “{text}”. Row {row} stays as it was.",
                column=name,
                text=text,
                row=row,
            )
        values.append(value)
    return values


def _nominal(
    name: str, before: pd.Categorical, texts: list[str], merges: bool, notices: list[Notice]
) -> StoredColumn:
    # Values that a file declared and never used still count in Laplace's V.
    gone = set(before.dropna()) - set(texts)
    levels = [level for level in before.categories if level not in gone]
    was_sorted = levels == sorted(levels, key=natural)
    read_as: dict[str, str | None] = {"": None, "?": None, **{level: level for level in levels}}
    for text in dict.fromkeys(texts):
        if text in read_as:
            continue
        code = find_level(text, levels) if merges else MISSING
        if code == MISSING:
            levels.append(text)
        read_as[text] = usual = text if code == MISSING else levels[code]
        if usual != text:
            notices.append(
                Notice(
                    "In {column}, {strays} is read as {usual}.",
                    column=name,
                    strays=text,
                    usual=usual,
                )
            )
    if was_sorted:
        levels.sort(key=natural)
    return StoredColumn(name=name, levels=levels, values=[read_as[text] for text in texts])
