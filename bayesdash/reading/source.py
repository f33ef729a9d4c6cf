"""From a path, bytes or a DataFrame to named columns, without what is not part of the table."""

import io
import os
from collections import Counter
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError, Notice
from bayesdash.core.table import Mask
from bayesdash.locale import Text
from bayesdash.reading.examples import EXAMPLES
from bayesdash.reading.formats import FORMATS
from bayesdash.reading.numerals import is_number
from bayesdash.reading.options import Options
from bayesdash.reading.raw import RawColumn, RawTable, Words, as_text, tidy

Source = str | os.PathLike[str] | bytes | pd.DataFrame

SIGNATURE_BYTES = 65_536


def read(source: Source, options: Options) -> RawTable:
    if isinstance(source, pd.DataFrame):
        options.require_shape(*source.shape)
        return _of_frame(source)
    if isinstance(source, bytes):
        return _of_file(io.BytesIO(source), options)
    if not isinstance(source, str | os.PathLike):
        raise DataError("The data must be an example's name, a path, bytes or a DataFrame.")
    try:
        with Path(source).open("rb") as file:
            return _of_file(file if file.seekable() else io.BytesIO(file.read()), options)
    except OSError as fault:
        raise DataError(
            "“{path}” cannot be opened ({reason}). Give a file, or one of the examples: {examples}.",
            path=os.fspath(source),
            reason=fault.strerror,
            examples=list(EXAMPLES),
        ) from fault


def _of_file(file: BinaryIO, options: Options) -> RawTable:
    options.require_bytes(file.seek(0, os.SEEK_END))
    file.seek(0)
    start = file.read(SIGNATURE_BYTES)
    file.seek(0)
    raw = next(kind for kind in FORMATS if kind.recognises(start)).read(file, options)
    _drop_filler(raw, keep_notes=options.as_text)
    return raw


def _of_frame(frame: pd.DataFrame) -> RawTable:
    named = not isinstance(frame.columns, pd.RangeIndex)
    columns = [column_of(as_text(name) if named else "", cells) for name, cells in frame.items()]
    return RawTable(columns, Text("a table"))


def column_of(name: str, cells: pd.Series) -> RawColumn:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        levels = tuple(map(as_text, cells.cat.categories))
        return RawColumn(tidy(name), Words.of(cells), "nominal", levels)
    if cells.dtype.kind in "iuf":
        return RawColumn(tidy(name), cells.to_numpy(float, na_value=np.nan))
    return RawColumn(tidy(name), Words.of(cells.tolist() if cells.dtype == object else cells))


def _matches(column: RawColumn, text: str) -> Mask:
    if not isinstance(column.cells, Words):
        return np.isnan(column.cells) & (text == "")
    hits = np.array([tidy(spelling) == text for spelling in column.cells.spellings], bool)
    return hits[column.cells.codes]


def _everywhere(columns: list[RawColumn], texts: list[str], rows: int) -> Mask:
    found = np.ones(rows, bool)
    for column, text in zip(columns, texts, strict=True):
        if found.any():
            found &= _matches(column, text)
    return found


def _drop_filler(raw: RawTable, keep_notes: bool) -> None:
    """Blank rows, empty columns with no name, repeats of the header, and notes under the table."""
    raw.columns = [c for c in raw.columns if c.name or not _matches(c, "").all()]
    if not raw.columns:
        return
    columns, rows = raw.columns, len(raw.columns[0].cells)
    only_first = _everywhere(columns[1:], [""] * len(columns[1:]), rows)
    filler = only_first & _matches(columns[0], "")
    if any(column.name for column in columns) and len(columns) > 1:
        repeats = _everywhere(columns, [column.name for column in columns], rows)
        if repeats.any():
            raw.notices.append(
                Notice("Repeats of the header left out: {count}.", count=int(repeats.sum()))
            )
        filler |= repeats
    may_end_in_notes = len(columns) > 2 and not keep_notes and not only_first.all()
    if may_end_in_notes and isinstance(columns[0].cells, Words):
        tail = np.arange(rows - int(only_first[::-1].argmin()), rows)
        texts = dict(zip(tail.tolist(), columns[0].cells[tail].tolist(), strict=True))
        notes = {
            row: t for row, t in texts.items() if " " in t.strip() and not is_number(t.strip())
        }
        if notes:
            raw.notices.append(
                Notice("Notes under the table left out: {notes}.", notes=[*notes.values()])
            )
            filler[list(notes)] = True
    if filler.any():
        for column in columns:
            column.cells = column.cells[~filler]


def unique_names(raw: RawTable) -> list[str]:
    names, seen = [], Counter[str]()
    for position, column in enumerate(raw.columns, 1):
        given = name = " ".join(column.name.split()) or f"x{position}"
        while name in seen:
            seen[given] += 1
            name = f"{given} ({seen[given]})"
        if name != given:
            raw.notices.append(
                Notice("A second column {given} is called {name}.", given=given, name=name)
            )
        seen[name] += 1
        names.append(name)
    return names
