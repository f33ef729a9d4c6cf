"""New rows, matched to the columns and values that a model was trained on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError, Notice
from bayesdash.core.table import MISSING, Block, Ints, Table, WordCounts
from bayesdash.locale import Text
from bayesdash.reading.columns import ColumnParser
from bayesdash.reading.dataset import Dataset, find_column
from bayesdash.reading.in_memory import ARRAYS, as_frame, content_of
from bayesdash.reading.numerals import is_number, plain_value
from bayesdash.reading.options import ReadingOptions
from bayesdash.reading.raw import RawColumn, RawTable, SpeltCells, as_text, loosely, tidy
from bayesdash.reading.roles import Column
from bayesdash.reading.source import Source, read, unique_names
from bayesdash.reading.texts import count_known_words

NewRows = Dataset | Source


@dataclass(frozen=True, eq=False)
class Query:
    cells: Block
    labels: SpeltCells | Column | None  # the class column, if the rows have one
    unseen: dict[str, list[str]]
    notices: tuple[Notice, ...] = ()

    @property
    def truth(self) -> SpeltCells | None:
        labels = self.labels
        return (
            labels
            if labels is None or isinstance(labels, SpeltCells)
            else SpeltCells.of(pd.Series(labels))
        )


def _loosely(text: str) -> str | float:
    value = plain_value(text)
    return loosely(text) if value is None else value


def _codes(texts: Iterable[str], levels: Sequence[str]) -> list[int]:
    exact = {level: code for code, level in enumerate(levels)}
    loose: dict[str | float, int] = {}
    for code, key in enumerate(map(_loosely, levels)):
        loose[key] = MISSING if key in loose else code
    loose.pop("", None)
    return [exact[t] if t in exact else loose.get(_loosely(t), MISSING) for t in map(tidy, texts)]


def find_level(value: object, levels: Sequence[str]) -> int:
    """As spelt; or else the only level that differs just by case, accents or a number's form."""
    return _codes([as_text(value)], levels)[0]


def codes_of(words: SpeltCells, levels: Sequence[str]) -> Ints:
    return np.array(_codes(words.spellings, levels), np.int16)[words.codes]


def _names_and_values(table: Table) -> tuple[object, ...]:
    return table.numeric, table.nominal, table.levels, table.texts, table.vocabularies


def _row_or_rows(data: Dataset, rows: Any) -> Any:
    """A Mapping if it is one row. A flat list is one too, unless the table has one feature."""
    if isinstance(rows, pd.Series):
        if rows.name in data.features:
            return rows.to_frame()
        rows = rows.to_numpy() if pd.api.types.is_integer_dtype(rows.index) else dict(rows.items())
    if isinstance(rows, Mapping):
        has_lists = any(map(pd.api.types.is_list_like, rows.values()))
        return (
            as_frame({find_column(n, data.columns): v for n, v in rows.items()})
            if has_lists
            else rows
        )
    if isinstance(rows, ARRAYS):
        frame = as_frame(rows)
        is_flat = frame.shape[1] == 1 and not any(map(pd.api.types.is_list_like, rows[:1]))
        return (
            frame.T.set_axis(pd.RangeIndex(len(frame)), axis=1)
            if is_flat and len(data.features) > 1
            else frame
        )
    return content_of(rows)


def match(data: Dataset, rows: NewRows, options: ReadingOptions | None = None) -> Query:
    table = data.table
    options = options or ReadingOptions()
    if isinstance(rows, Dataset):
        if _names_and_values(rows.table) == _names_and_values(table):
            return Query(rows.table.cells, rows.columns.get(data.target or ""), {})
        rows = rows.frame
    source = _row_or_rows(data, rows)
    if isinstance(source, Mapping):
        raw = _of_mapping(data, source)
        count = 1
    else:
        raw = _of_source(data, source, options)
        count = len(raw.columns[0].cells)
    given = {column.name: column for column in raw.columns}
    parser = ColumnParser(raw, options)
    unseen = {}
    numbers = np.full((len(table.numeric), count), np.nan)
    codes = np.full((len(table.nominal), count), MISSING, np.int16)
    for at, name in enumerate(table.numeric):
        if name in given:
            numbers[at] = parser.numbers(name, given[name].cells, strict=True)
    for at, (name, levels) in enumerate(zip(table.nominal, table.levels, strict=True)):
        if name in given:
            cells = given[name].words
            codes[at] = codes_of(cells, levels)
            if new := sorted(set(map(tidy, cells[codes[at] == MISSING].spellings)) - parser.blanks):
                unseen[name] = new
    words = tuple(_words(table, name, given.get(name), parser, count) for name in table.texts)
    notices = raw.notices + parser.notices
    notices += [
        Notice(
            "Never seen in {column}, and treated as unknown: {values}.", column=name, values=values
        )
        for name, values in unseen.items()
    ]
    truth = given[data.target].words if data.target in given else None
    return Query(Block(numbers.T, codes, words), truth, unseen, tuple(notices))


def _words(
    table: Table, name: str, given: RawColumn | None, parser: ColumnParser, rows: int
) -> WordCounts:
    texts = parser.texts(given or RawColumn(name, SpeltCells(np.zeros(rows, int), [""])))
    counts, new = count_known_words(texts, table.word_codes[table.texts.index(name)])
    if new:
        parser.notices.append(
            Notice("Words never seen in {column}, and left out: {words}.", column=name, words=new)
        )
    return counts


def _of_mapping(data: Dataset, row: Mapping[Any, Any]) -> RawTable:
    columns = []
    for key, value in row.items():
        name = find_column(key, data.columns)
        if name in data.table.numeric and isinstance(value, str):
            value = number if (number := plain_value(tidy(value))) is not None else value
        numeric = isinstance(value, int | float | np.number) and not isinstance(value, bool)
        columns.append(
            RawColumn(name, np.array([value], float) if numeric else SpeltCells.of([value]))
        )
    return RawTable(columns, Text("a table"))


def _with_right_header(
    data: Dataset, source: Source, options: ReadingOptions, raw: RawTable
) -> RawTable:
    """A few rows say little about their header, but the training table's names settle it."""
    names = {name.casefold() for name in data.columns}

    def is_named(table: RawTable) -> bool:
        return any(column.name.casefold() in names for column in table.columns)

    if is_named(raw):
        return raw
    guessed = [column.name for column in raw.columns if column.name]
    if raw.columns and not guessed:
        other = read(source, replace(options, header=True))
        return other if is_named(other) else raw
    other = read(source, replace(options, header=False))
    values = {loosely(level) for levels in data.table.levels for level in levels}
    first = [column.words[np.arange(1)].tolist()[0] for column in other.columns]
    return other if any(is_number(cell) or loosely(cell) in values for cell in first) else raw


def _of_source(data: Dataset, source: Source, options: ReadingOptions) -> RawTable:
    """Columns are matched by name or, if the file has no header, by position."""
    known = {name.casefold(): name for name in data.columns} | {name: name for name in data.columns}
    raw = read(source, options)
    if options.header is None and not isinstance(source, pd.DataFrame):
        raw = _with_right_header(data, source, options, raw)
    if not raw.columns or not len(raw.columns[0].cells):
        raise DataError("The table has no rows of data. Choose a file that holds at least one.")
    if not any(column.name for column in raw.columns):
        unlabelled = [name for name in data.columns if name != data.target]
        orders = (list(data.columns), unlabelled, data.features)
        order = next((names for names in orders if len(names) == len(raw.columns)), [])
        for column, name in zip(raw.columns, order, strict=False):
            column.name = name
    strangers = []
    has_names = any(column.name for column in raw.columns)
    for column, name in zip(raw.columns, unique_names(raw) if has_names else (), strict=False):
        column.name = known.get(name) or known.get(name.casefold(), "")
        strangers += [] if column.name else [name]
    absent = [name for name in data.features if name not in {column.name for column in raw.columns}]
    if not has_names and isinstance(source, pd.DataFrame):
        raise DataError(
            "The rows have {count} columns, and the model has {features}.",
            count=len(raw.columns),
            features=len(data.features),
        )
    if absent and (strangers or absent == data.features):
        raise DataError(
            "The rows lack these columns: {columns}. Name the columns as in the training table.",
            columns=absent,
        )
    if absent:
        raw.notices.append(
            Notice("Columns not given, and treated as unknown: {columns}.", columns=absent)
        )
    return raw
