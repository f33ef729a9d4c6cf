"""A loaded table: typed columns, a class and the features in use."""

import hashlib
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError, Notice
from bayesdash.core.table import MISSING, Block, Table, spans
from bayesdash.locale import Text
from bayesdash.reading.columns import ColumnParser, natural, row_numbers
from bayesdash.reading.formats.body import THREADS
from bayesdash.reading.options import MOST_CLASSES, MOST_LEVELS, ReadingOptions
from bayesdash.reading.raw import RawColumn, RawTable, as_text, tidy
from bayesdash.reading.roles import Column, guess_class, names_rows
from bayesdash.reading.source import Source, read, unique_names

COPIED_CELLS = 2**18


@dataclass(frozen=True, eq=False)
class Dataset:
    columns: dict[str, Column]
    target: str | None
    table: Table
    notices: tuple[Notice, ...]
    form: Text
    sheets: tuple[str, ...]

    @property
    def features(self) -> list[str]:
        return list(self.table.features)

    @property
    def classes(self) -> list[str]:
        return list(self.table.classes)

    @property
    def frame(self) -> pd.DataFrame:
        """Yours to change: an edit never reaches the loaded data. Load it again to use it."""
        return self._frame.copy(deep=False)

    @cached_property
    def _frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.columns, copy=False)

    @property
    def kinds(self) -> dict[str, str]:
        return {
            name: "nominal" if isinstance(column, pd.Categorical) else "numeric"
            for name, column in self.columns.items()
        }

    def row(self, index: int) -> dict[str, str]:
        """Its features, as they would be typed."""
        cells = {name: np.asarray(self.columns[name][[index]]) for name in self.features}
        return {name: as_text(cell.tolist()[0]) for name, cell in cells.items()}

    @cached_property
    def digest(self) -> str:
        """SHA-256 of all that a model can see."""
        table = self.table
        names = self.target, table.features, table.nominal, table.levels, table.classes
        digest = hashlib.sha256(repr(names).encode())
        for array in (*table.cells, table.labels):
            digest.update(array.reshape(-1).data)
        return digest.hexdigest()

    def __repr__(self) -> str:
        rows, features = len(self.table.labels), len(self.features)
        return f"<Dataset: {rows} rows, {features} features, target {self.target!r}>"


def load(
    source: Source,
    target: str | None = None,
    features: Sequence[str] | None = None,
    sheet: str | int | None = None,
    **overrides: Any,
) -> Dataset:
    """Read an example's name, a path, bytes or a DataFrame. `ReadingOptions` lists the overrides.

    The class column is guessed unless `target` names it; "" says that there is none.
    """
    options = ReadingOptions(sheet, **overrides)
    raw = read(source, options)
    if not raw.columns or not len(raw.columns[0].cells):
        raise DataError("The table has no rows of data. Choose a file that holds at least one.")
    sources = dict(zip(unique_names(raw), raw.columns, strict=True))
    kinds = {find_column(name, sources): kind for name, kind in options.kinds.items()}
    parser, notices = ColumnParser(raw, options), raw.notices
    columns, remarks = dict[str, Column](), dict[str, list[Notice]]()
    for name, column in sources.items():
        parser.notices = remarks[name] = []
        columns[name] = parser.column(name, column, kinds.get(name))

    row_names = _row_names(raw, columns)
    if target is None:
        target = _guess_target(sources, columns, row_names, notices)
    else:
        target = find_column(target, columns) if target != "" else None
    if target:
        parser.notices = remarks[target] = []
        _require_few_classes(target, columns[target])  # before each number becomes a label
        columns[target] = _as_class(target, parser.categories(target, sources[target]), notices)
    notices += [notice for found in remarks.values() for notice in found]
    del raw.columns[:], sources  # so that a large file is not held three times over

    chosen = _features(columns, target, features, row_names, notices)
    return Dataset(
        columns, target, _table(columns, target, chosen), tuple(notices), raw.form, raw.sheets
    )


def find_column(name: object, names: Collection[str]) -> str:
    text = " ".join(tidy(as_text(name)).split())
    alike = [text] if text in names else [n for n in names if n.casefold() == text.casefold()]
    if len(alike) != 1:
        raise DataError(
            "There is no column “{name}”. The columns are: {names}.", name=text, names=list(names)
        )
    return alike[0]


def _guess_target(
    sources: dict[str, RawColumn],
    columns: dict[str, Column],
    row_names: list[str],
    notices: list[Notice],
) -> str | None:
    target = next((name for name, column in sources.items() if column.role == "class"), None)
    if target and pd.Series(columns[target]).nunique() > MOST_CLASSES:
        notices.append(
            Notice(
                "{column} has more than {limit} values, too many to be the class.",
                column=target,
                limit=MOST_CLASSES,
            )
        )
        return None
    others = {name: column for name, column in columns.items() if name not in row_names}
    has_header = any(column.name for column in sources.values())
    if target := target or guess_class(others, has_header):
        notices.append(Notice("The class is taken to be {column}.", column=target))
    return target


def _row_names(raw: RawTable, columns: dict[str, Column]) -> list[str]:
    has_header = any(column.name for column in raw.columns)
    return [
        name
        for position, (source, name) in enumerate(zip(raw.columns, columns, strict=True))
        if source.role == "label"
        or (
            not source.role
            and names_rows(source.name if has_header else name, columns[name], not position)
        )
    ]


def _require_few_classes(name: str, column: Column) -> None:
    if (count := pd.Series(column).nunique()) > MOST_CLASSES:
        raise DataError(
            "{column} has {count} values, and a class column may have at most {limit}. "
            "Choose another class column (target).",
            column=name,
            count=count,
            limit=MOST_CLASSES,
        )


def _as_class(name: str, column: pd.Categorical, notices: list[Notice]) -> pd.Categorical:
    _require_few_classes(name, column)
    used = np.bincount(column.codes.astype(int) + 1, minlength=len(column.categories) + 1)
    labels = column.categories[used[1:] > 0]
    if used[0]:
        count, rows = int(used[0]), row_numbers(column.codes == MISSING)
        notices.append(
            Notice("Rows with no class, set aside: {count} ({rows}).", count=count, rows=rows)
        )
    return column.set_categories(sorted(labels, key=natural))


def _features(
    columns: dict[str, Column],
    target: str | None,
    wanted: Sequence[str] | None,
    row_names: list[str],
    notices: list[Notice],
) -> list[str]:
    def crowded(name: str) -> bool:
        column = columns[name]
        return isinstance(column, pd.Categorical) and len(column.categories) > MOST_LEVELS

    if wanted is not None:
        names = [wanted] if isinstance(wanted, str) else wanted
        chosen = list(dict.fromkeys(find_column(name, columns) for name in names))
        if target in chosen:
            raise DataError("{column} is the class, so it cannot be a feature too.", column=target)
        for name in filter(crowded, chosen):
            raise DataError(
                "{column} has more than {limit} values, too many for a nominal feature. "
                "Leave it out.",
                column=name,
                limit=MOST_LEVELS,
            )
        return chosen
    chosen = [name for name in columns if name != target]
    for unfit, reason in (
        (row_names.__contains__, Text("they only name or number the rows")),
        (crowded, Text("they have more than {limit} values", limit=MOST_LEVELS)),
        (lambda name: pd.isna(columns[name]).all(), Text("they are empty")),
    ):
        if left_out := list(filter(unfit, chosen)):
            notices.append(
                Notice(
                    "Columns left out of the features, as {reason}: {columns}.",
                    reason=reason,
                    columns=left_out,
                )
            )
            chosen = [name for name in chosen if name not in left_out]
    return chosen


def _table(columns: dict[str, Column], target: str | None, features: list[str]) -> Table:
    """The numeric features move into one matrix, and `columns` then holds views of it."""
    rows = len(next(iter(columns.values())))
    nominal = {n: c for n in features if isinstance(c := columns[n], pd.Categorical)}
    numeric = tuple(name for name in features if name not in nominal)
    numbers = np.empty((rows, len(numeric)))

    def copy(span: slice) -> None:
        numbers[span] = np.array([columns[name][span] for name in numeric]).T

    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(copy, spans(rows if numeric else 0, COPIED_CELLS // (len(numeric) or 1))))
    numbers.flags.writeable = False
    columns.update(zip(numeric, numbers.T, strict=True))
    codes = (
        np.array([c.codes for c in nominal.values()]) if nominal else np.empty((0, rows), np.int8)
    )
    labels, classes = np.full(rows, MISSING, np.int8), ()
    if target and isinstance(column := columns[target], pd.Categorical):
        labels, classes = column.codes.astype(np.int8), tuple(column.categories)
    levels = tuple(tuple(column.categories) for column in nominal.values())
    return Table(
        Block(numbers, codes), labels, tuple(features), numeric, tuple(nominal), levels, classes
    )
