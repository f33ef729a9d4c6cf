"""Where a visitor's table came from, and the memory that all visitors' tables may take."""

import gc
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import pandas as pd
import streamlit as st
from starlette.formparsers import MultiPartParser

from bayesdash.core.errors import DataError
from bayesdash.reading.dataset import Dataset, load
from bayesdash.teaching.workbench import Workbench

BY_COLUMN = ("target", "features", "kinds")  # the reading options that name columns
LARGE_BYTES = 2**20
HELD_SHARE = 3  # all large files and their arrays together, in upload limits

_one_large_load = Lock()
_held: WeakKeyDictionary["Origin", int] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Origin:
    name: str
    source: str | bytes | pd.DataFrame  # an example's name, a file, or an edited table
    reading: Mapping[str, Any] = field(default_factory=dict)  # the options of `load`
    edited: bool = False

    @classmethod
    def like(cls, name: str, data: Dataset, frame: pd.DataFrame, edited: bool) -> "Origin":
        """A frame with the class and features of `data`."""
        return cls(name, frame, {"target": data.target or "", "features": data.features}, edited)

    @property
    def example(self) -> str | None:
        return self.source if isinstance(self.source, str) else None

    @property
    def slot(self) -> str:
        """A visitor keeps one upload. Edits and tables from links are small, and kept by name."""
        if isinstance(self.source, bytes):
            return "upload"
        return self.example or f"{'edited' if self.edited else 'given'}:{self.name}"


def megabytes() -> int:
    return int(st.get_option("server.maxUploadSize"))


@cache
def example_bench(name: str) -> Workbench:
    """Shared by all visitors: it holds public data, and results that depend only on settings."""
    return Workbench(load(name))


def keep_uploads_in_memory() -> None:
    """The web server would pass any upload over 1 MB through a temporary file."""
    MultiPartParser.spool_max_size = (megabytes() + 1) * 2**20


def is_counted(origin: Origin) -> bool:
    """Whether a file may be kept: a large one that found no room may not."""
    return len(origin.source) < LARGE_BYTES or origin in _held


def open_table(origin: Origin, replacing: Origin | None = None) -> Workbench:
    if origin.example and not origin.reading:
        return example_bench(origin.example)
    size = len(origin.source) if isinstance(origin.source, bytes) else 0
    if size < LARGE_BYTES:
        return Workbench(load(origin.source, megabytes=megabytes(), **origin.reading))
    with _one_large_load:
        gc.collect()  # the tables of visitors who have left
        others = sum(held for other, held in _held.items() if other is not replacing)
        if others + 2 * size > HELD_SHARE * megabytes() * 2**20:
            raise DataError(
                "The server holds too many large tables just now. Try again in a few minutes, "
                "or run bayesdash on your own computer."
            )
        _held[origin] = size
        bench = Workbench(load(origin.source, megabytes=megabytes(), **origin.reading))
        _held[origin] += bench.table.cells.numbers.nbytes + bench.table.cells.codes.nbytes
        return bench
