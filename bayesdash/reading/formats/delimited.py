"""Delimited text. The head of the file settles the dialect, and pandas then reads it all."""

import csv
import re
import warnings
from dataclasses import dataclass
from itertools import islice
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError
from bayesdash.locale import Text
from bayesdash.reading import numerals
from bayesdash.reading.formats.dialect import DELIMITER_NAMES, SEP_LINE, guess_delimiter, split
from bayesdash.reading.formats.text import as_lines, survey
from bayesdash.reading.layout import HEAD_ROWS, Layout, Row, find_layout, is_numeric
from bayesdash.reading.options import DELIMITERS, Options
from bayesdash.reading.raw import RawColumn, RawTable, Words

HEAD_CHARACTERS = 2**20
LONGEST_LINE = 2**17


def recognises(start: bytes) -> bool:
    return True


@dataclass(frozen=True)
class Body:
    """The lines under the header."""

    file: BinaryIO
    encoding: str
    delimiter: str
    first_line: int
    width: int

    def parse(self, **how: Any) -> pd.DataFrame:
        with as_lines(self.file, self.encoding) as text, warnings.catch_warnings(action="ignore"):
            for _line in range(self.first_line):
                text.readline()
            try:
                return pd.read_csv(
                    text,
                    sep=r"\s+" if self.delimiter == " " else self.delimiter,
                    names=range(self.width),
                    index_col=False,
                    skipinitialspace=True,
                    keep_default_na=False,
                    **how,
                )
            except pd.errors.ParserError as fault:
                if found := re.search(r"in line (\d+), saw (\d+)", str(fault)):
                    raise _ragged(
                        Text("Line {line}", line=int(found[1]) + self.first_line)
                    ) from fault
                raise DataError(
                    "A quotation mark is opened and never closed. Close or remove it."
                ) from fault


def _ragged(where: Text) -> DataError:
    return DataError(
        "{where} has a different number of cells from the rest. Correct it, put quotation marks "
        "round a value that holds the delimiter, or name another delimiter.",
        where=where,
    )


def read(file: BinaryIO, options: Options) -> RawTable:
    encoding, line_count = survey(file, options)
    with as_lines(file, encoding) as text:
        lines, size = [], 0
        for line in islice(iter(lambda: text.readline(LONGEST_LINE), ""), 2 * HEAD_ROWS):
            lines.append(line)
            if (size := size + len(line)) > HEAD_CHARACTERS:
                break
    if any(len(line) == LONGEST_LINE or "\0" in line for line in lines):
        raise DataError(
            "This is not a table of text, or its lines are far too long. Save it as CSV."
        )
    declared = SEP_LINE.fullmatch(lines[0]) if lines else None
    lines[:1] = ["\n"] if declared else lines[:1]
    try:
        chosen = options.delimiter or (declared[1] if declared else guess_delimiter(lines))
        delimiter = DELIMITERS.get(chosen, chosen)
        head, starts = split(lines, delimiter)
    except csv.Error as fault:
        raise DataError(
            "A quotation mark is opened and never closed. Close or remove it."
        ) from fault
    layout = find_layout(head, options)
    rows = head[layout.first_data_row :]
    width = max([layout.width, *map(len, rows)])
    options.require_shape(line_count - starts[layout.first_data_row], width)
    body = Body(file, encoding, delimiter, starts[layout.first_data_row], width)

    name = DELIMITER_NAMES[next(key for key, mark in DELIMITERS.items() if mark == delimiter)]
    form = Text("text in {encoding}, split at {delimiter}", encoding=encoding, delimiter=name)
    raw = RawTable([], form, layout.notices, semicolons=delimiter == ";")
    if any(map(any, rows)) or len(head) == HEAD_ROWS:
        is_long = len(head) == HEAD_ROWS or size > HEAD_CHARACTERS or width > 100
        numeric = _numeric_columns(raw, rows) if is_long and not options.as_text else []
        _fill(raw, body, layout, numeric, options)
        _require_even_rows(raw, layout, body)
    return raw


def _numeric_columns(raw: RawTable, rows: list[Row]) -> list[int]:
    """The columns that pandas may turn into numbers itself, which is far quicker."""
    numeric, marks = [], set[str]()
    for column in range(max(map(len, rows))):
        cells = [row[column].strip() for row in rows[:20] if column < len(row)]
        if is_numeric(cells):
            numeric.append(column)
            marks.update(filter(None, map(numerals.decimal_mark, cells)))
    raw.decimal_marks = frozenset(marks)
    # Two decimal marks in one file need judgement.
    return [] if len(marks) > 1 else numeric


def _fill(raw: RawTable, body: Body, layout: Layout, numeric: list[int], options: Options) -> None:
    decimal = options.decimal or min(raw.decimal_marks, default=".")
    frame = body.parse(
        decimal=decimal if decimal != body.delimiter else ".",
        dtype=dict.fromkeys(set(range(body.width)) - set(numeric), str),
        na_values={column: ["", "?", *numerals.NOT_AVAILABLE] for column in numeric},
    )
    if doubtful := [column for column in numeric if frame[column].dtype.kind not in "iuf"]:
        frame[doubtful] = body.parse(dtype=str, usecols=doubtful)
    for column in range(body.width):
        cells = frame[column]
        values = cells.to_numpy(float) if cells.dtype.kind in "iuf" else Words.of(cells)
        role = "label" if layout.row_names and column == 0 else None
        raw.columns.append(RawColumn(layout.name(column), values, role=role))
    words = [column.cells for column in raw.columns if isinstance(column.cells, Words)]
    if any("NA" in cells.spellings for cells in words):
        if gappy := [column for column in numeric if frame[column].hasnans]:
            raw.uses_na = bool((body.parse(dtype=str, usecols=gappy) == "NA").any(axis=None))


def _require_even_rows(raw: RawTable, layout: Layout, body: Body) -> None:
    """A cell too many, or between spaces one too few, would shift values into other columns."""

    def filled(column: RawColumn) -> np.ndarray:
        if isinstance(column.cells, Words):
            return np.array([bool(t.strip()) for t in column.cells.spellings], bool)[
                column.cells.codes
            ]
        return ~np.isnan(column.cells)

    uneven = [filled(column) for column in raw.columns[layout.width :]]
    last = raw.columns[layout.width - 1]
    if body.delimiter == " " and not filled(last).all():
        uneven.append(body.parse(dtype=str)[layout.width - 1].to_numpy() == "")
    elif 0 < len(layout.names) < layout.width - 1:
        uneven.append(filled(last))
    for rows in filter(np.any, uneven):
        raise _ragged(Text("Row {row}", row=int(rows.argmax()) + 1))
