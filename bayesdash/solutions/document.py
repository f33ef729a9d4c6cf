"""The parts of a worked solution. Their text is never markup: each medium escapes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bayesdash.locale import _, display

MOST_ROWS = 40
MOST_COLUMNS = 15


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: str = "plain"  # or "note", "notice", "answer", "fault", "formula"


@dataclass(frozen=True)
class Grid:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    caption: str = ""
    marked: frozenset[tuple[int, int]] = frozenset()  # (row, column) of the cells to stress


Part = Heading | Paragraph | Grid


def grid(
    header: Sequence[object],
    rows: Iterable[Sequence[object]],
    caption: str = "",
    marked: Iterable[tuple[int, int]] = (),
    most_rows: int = MOST_ROWS,
    total_rows: int | None = None,
) -> Grid:
    """A table for reading, cut down to size and saying so. Give `total_rows` if `rows` is lazy."""
    if total_rows is None:
        rows = list(rows)
        total_rows = len(rows)
    shown = [row for row, _place in zip(rows, range(most_rows), strict=False)]
    if len(shown) < total_rows:
        cut = _("First {shown} of {total} rows.", shown=len(shown), total=total_rows)
        caption = f"{caption} {cut}"
    if len(header) > MOST_COLUMNS + 1:  # the first names the rows
        cut = _("First {shown} of {total} columns.", shown=MOST_COLUMNS, total=len(header) - 1)
        caption = f"{caption} {cut}"
    cells = [tuple(map(display, row[: MOST_COLUMNS + 1])) for row in (header, *shown)]
    return Grid(cells[0], tuple(cells[1:]), caption.strip(), frozenset(marked))


def matrix(
    values: Iterable[Any],
    rows: Sequence[str],
    columns: Sequence[str],
    caption: str = "",
) -> Grid:
    lines = ([name, *line[:MOST_COLUMNS]] for name, line in zip(rows, values, strict=True))
    return grid(["", *columns], lines, caption, most_rows=MOST_COLUMNS, total_rows=len(rows))


def plain_text(parts: Iterable[Part]) -> str:
    return "\n\n".join(map(_part_as_text, parts))


def _part_as_text(part: Part) -> str:
    if isinstance(part, Heading):
        return f"{part.text}\n{'-' * len(part.text)}"
    if isinstance(part, Paragraph):
        return part.text
    lines = (part.header, *part.rows)
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    padded = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    return "\n".join(filter(None, (part.caption, *padded)))
