"""What a page or a report is made of, beside the parts of a worked solution."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bayesdash.core.errors import Notice, distinct
from bayesdash.locale import _
from bayesdash.solutions.document import Paragraph, Part

MOST_NOTICES = 12


@dataclass(frozen=True, eq=False)
class Chart:
    figure: dict[str, Any]  # plotly's data and layout
    alt: str


@dataclass(frozen=True)
class Figures:
    """Headline numbers, each a label and a value."""

    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Beside:
    """Small tables that share a line where there is room."""

    parts: Sequence[Part]


@dataclass(frozen=True)
class Branch:
    """A drawn tree."""

    edge: str
    title: str
    detail: str
    colour: str  # of a leaf's class
    stressed: bool
    children: Sequence["Branch"]


@dataclass(frozen=True)
class Highlight:
    start: int
    end: int
    tone: str  # "right", "wrong" or "doubt"
    remark: str


@dataclass(frozen=True)
class Annotated:
    """A student's own text, with remarks on parts of it."""

    text: str
    spans: Sequence[Highlight]  # in order, and apart


Piece = Part | Chart | Figures | Beside | Branch | Annotated
Pieces = Iterator[Piece]


def note(text: str) -> Paragraph:
    return Paragraph(text, "note")


def remarks(notices: Iterable[Notice | str]) -> Pieces:
    found = distinct(notices)
    yield from (Paragraph(str(notice), "notice") for notice in found[:MOST_NOTICES])
    if len(found) > MOST_NOTICES:
        yield note(_("More notices: {count}.", count=len(found) - MOST_NOTICES))
