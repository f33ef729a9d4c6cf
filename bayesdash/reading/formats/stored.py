"""A table in bayesdash's own JSON, as a saved assignment, a link or an edit holds it."""

import codecs
import re
from typing import BinaryIO, NotRequired, TypedDict

import msgspec
import numpy as np

from bayesdash.core.errors import DataError
from bayesdash.locale import Text
from bayesdash.reading.options import ReadingOptions
from bayesdash.reading.raw import RawColumn, RawTable, SpeltCells

FORMAT = re.compile(rb'"format"\s*:\s*"bayesdash-(\w+)"')


class StoredColumn(TypedDict):
    name: str
    levels: NotRequired[list[str]]  # only a nominal column has them
    is_text: NotRequired[bool]
    values: list[float | str | None]


class StoredTable(TypedDict):
    target: str | None
    features: list[str]
    columns: list[StoredColumn]


def kind_of(start: bytes) -> str | None:
    """Whether one of our own files holds a "table" or an "assignment". None for any other."""
    found = start.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{") and FORMAT.search(start)
    return found[1].decode() if found else None


def recognises(start: bytes) -> bool:
    return kind_of(start) is not None


def write(table: StoredTable) -> bytes:
    return msgspec.json.encode({"format": "bayesdash-table", **table})


def read(file: BinaryIO, options: ReadingOptions) -> RawTable:
    try:
        table = msgspec.json.decode(file.read().removeprefix(codecs.BOM_UTF8), type=StoredTable)
        (rows,) = {len(column["values"]) for column in table["columns"]}
        columns = [_column(column) for column in table["columns"]]
    except (ValueError, RecursionError) as fault:
        raise DataError("The stored table is damaged. Load the original file again.") from fault
    options.require_shape(rows, len(columns))
    features = set(table["features"])
    for column in columns:
        if column.name not in features:
            column.role = "class" if column.name == table["target"] else "label"
    return RawTable(columns, Text("a table"))


def _column(column: StoredColumn) -> RawColumn:
    if column.get("is_text"):
        return RawColumn(column["name"], SpeltCells.of(column["values"]), "text")
    if "levels" not in column:
        return RawColumn(column["name"], np.array(column["values"], float))
    words = SpeltCells.of(column["values"])
    return RawColumn(column["name"], words, "nominal", tuple(column["levels"]))
