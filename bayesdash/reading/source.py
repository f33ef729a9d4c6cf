"""From a path, bytes or a DataFrame to named columns, without what is not part of the table."""

import io
import os
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, BinaryIO

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError, Notice
from bayesdash.locale import Text
from bayesdash.reading.apostrophes import unguard
from bayesdash.reading.examples import EXAMPLES
from bayesdash.reading.filler import drop_filler
from bayesdash.reading.formats import FORMATS, HAND_MADE, delimited
from bayesdash.reading.in_memory import IN_MEMORY, as_frame, content_of, has_names
from bayesdash.reading.layout import HEAD_ROWS
from bayesdash.reading.numerals import is_number
from bayesdash.reading.options import ReadingOptions
from bayesdash.reading.raw import RawColumn, RawTable, SpeltCells, as_text, tidy

InMemory = (
    np.ndarray
    | pd.api.extensions.ExtensionArray
    | pd.Index
    | pd.Series
    | list[Any]
    | tuple[Any, ...]
    | Mapping[Any, Any]
)
Source = str | os.PathLike[str] | bytes | IO[Any] | pd.DataFrame | InMemory

SIGNATURE_BYTES = 65_536


@contextmanager
def using(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise DataError(
            "“{path}” cannot be used ({reason}).", path=os.fspath(path), reason=fault.strerror
        ) from fault


def read_file(path: str | os.PathLike[str]) -> bytes:
    with using(path):
        return Path(path).read_bytes()


def read(source: Source, options: ReadingOptions) -> RawTable:
    source = content_of(source)
    if isinstance(source, IN_MEMORY):
        frame = as_frame(source)
        options.require_shape(*frame.shape)
        return _of_frame(frame)
    if isinstance(source, bytes):
        return _of_file(io.BytesIO(source), options)
    if not isinstance(source, str | os.PathLike):
        raise DataError("The data must be an example's name, a file, a DataFrame or an array.")
    if "\0" in str(source):
        raise DataError("A path cannot hold a NUL character. Give a file, or its bytes.")
    if isinstance(source, str) and source in EXAMPLES:
        source = EXAMPLES[source].path
        options = replace(options, encoding="utf-8")
    try:
        with Path(source).open("rb") as file:
            return _of_file(file if file.seekable() else io.BytesIO(file.read()), options)
    except OSError as fault:
        raise DataError(
            "“{path}” cannot be opened ({reason}). "
            "Give a file, or one of the examples: {examples}.",
            path=os.fspath(source)[:300],
            reason=fault.strerror,
            examples=list(EXAMPLES),
        ) from fault


def _of_file(file: BinaryIO, options: ReadingOptions) -> RawTable:
    options.require_bytes(file.seek(0, os.SEEK_END))
    file.seek(0)
    start = file.read(SIGNATURE_BYTES)
    file.seek(0)
    kind = next(kind for kind in FORMATS if kind.recognises(start))
    raw = kind.read(file, options)
    if kind in HAND_MADE:
        unguard(raw)
        drop_filler(raw, keep_notes=options.as_text)
        if len(raw.columns) == 1 and not options.delimiter:
            return _split_again(raw, options)
    return raw


def _split_again(raw: RawTable, options: ReadingOptions) -> RawTable:
    """A spreadsheet that expects another delimiter puts each whole line in its first column."""
    column = raw.columns[0]
    if not isinstance(column.cells, SpeltCells):
        return raw
    texts = column.cells.spellings[:HEAD_ROWS]
    if 2 * sum(map(_is_whole_line, texts)) <= len(texts):
        return raw
    text = io.BytesIO("\n".join([column.name, *column.cells.tolist()]).encode())
    options.require_bytes(text.getbuffer().nbytes)
    inner = delimited.read(text, replace(options, encoding="utf-8", skip=None))
    drop_filler(inner, keep_notes=options.as_text)
    if len(inner.columns) < 2:
        return raw
    split = Notice("Each row was a single cell, and is split into columns.")
    return replace(
        inner, form=raw.form, sheets=raw.sheets, notices=[*raw.notices, split, *inner.notices]
    )


def _is_whole_line(text: str) -> bool:
    numbers = sum(map(is_number, text.split()[:3]))
    return not is_number(text.strip()) and (numbers > 1 or any(mark in text for mark in ",;\t"))


def _of_frame(frame: pd.DataFrame) -> RawTable:
    named = has_names(frame)
    columns = [column_of(as_text(name) if named else "", cells) for name, cells in frame.items()]
    return RawTable(columns, Text("a table"))


def column_of(name: str, cells: pd.Series) -> RawColumn:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        levels = tuple(map(as_text, cells.cat.categories))
        return RawColumn(tidy(name), SpeltCells.of(cells), "nominal", levels)
    if cells.dtype.kind in "iuf":
        return RawColumn(tidy(name), cells.to_numpy(float, na_value=np.nan))
    return RawColumn(tidy(name), SpeltCells.of(cells.tolist() if cells.dtype == object else cells))


def unique_names(raw: RawTable) -> list[str]:
    names = []
    seen = Counter[str]()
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
