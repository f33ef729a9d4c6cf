"""What every format gives: named columns whose kinds are not yet judged."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError, Notice
from bayesdash.core.table import Floats, Ints
from bayesdash.locale import Text


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip()


def as_text(value: object) -> str:
    """A cell from a program rather than from a text file."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if value is None or value is pd.NA or value != value:
        return ""
    return f"{value + 0.0:.15g}" if isinstance(value, float) else str(value)


@dataclass(frozen=True, eq=False)
class Words:
    """A column of text, with each spelling stored once."""

    codes: Ints
    spellings: list[str]

    @classmethod
    def of(cls, cells: "Iterable[object] | pd.Series | np.ndarray") -> "Words":
        if not isinstance(cells, pd.Series | np.ndarray):
            cells = np.array([as_text(cell) for cell in cells], object)
        codes, values = pd.factorize(cells, use_na_sentinel=False)
        return cls(codes, [as_text(value) for value in values.tolist()])

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: np.ndarray) -> "Words":
        codes, used = pd.factorize(self.codes[rows])
        return Words(codes, [self.spellings[code] for code in used.tolist()])

    def tolist(self) -> list[str]:
        return [self.spellings[code] for code in self.codes.tolist()]

    def first_row(self, spelling: int) -> int:
        return int((self.codes == spelling).argmax()) + 1


@dataclass(eq=False)
class RawColumn:
    name: str  # empty if the file gives none
    cells: Words | Floats
    kind: str | None = None  # as the file declares it
    levels: tuple[str, ...] = ()
    role: str | None = None  # "class", or "label" for one that only names the rows

    @property
    def words(self) -> Words:
        return self.cells if isinstance(self.cells, Words) else Words.of(self.cells)


@dataclass(eq=False)
class RawTable:
    columns: list[RawColumn]
    form: Text  # how the file was read
    notices: list[Notice] = field(default_factory=list)
    sheets: tuple[str, ...] = ()
    semicolons: bool = False
    # What the cells that were already turned into numbers showed of the file's habits.
    decimal_marks: frozenset[str] = frozenset()
    uses_na: bool = False


@contextmanager
def damaged_as(kind: str) -> Iterator[None]:
    """File libraries raise all sorts on damaged input."""
    try:
        yield
    except DataError:
        raise
    except Exception as fault:
        raise DataError(
            "This {kind} file cannot be read ({reason}). Save it again, or export it as CSV.",
            kind=kind,
            reason=type(fault).__name__ if not fault.args else str(fault.args[0])[:200],
        ) from fault
