"""Who a row of an answer sheet belongs to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bayesdash.core.errors import Notice
from bayesdash.reading.raw import tidy


class Student(NamedTuple):
    name: str  # no two students of a sheet have the same
    identifiers: tuple[tuple[str, str], ...] = ()  # each column's title, and what it holds


def _tidied(cells: Sequence[str]) -> list[str]:
    return [" ".join(tidy(cell).split()) for cell in cells]


def _all_differ(cells: Sequence[str]) -> bool:
    return len(set(cells) - {""}) == len(cells)


def _filled(names: list[str], is_long: bool, notices: list[Notice]) -> list[str]:
    """In a long sheet an empty name is the one above, as merged cells leave it."""
    if empty := [row for row, name in enumerate(names) if not name]:
        for row in empty:
            names[row] = names[row - 1] if is_long and row else f"#{row + 1}"
        shown = [f"{row + 1} → {names[row]}" for row in empty]
        notices.append(Notice("Rows with no student are marked as: {rows}.", rows=shown))
    return names


def students_of(
    names: Sequence[str],
    identifiers: Mapping[str, Sequence[str]],
    is_long: bool,
    notices: list[Notice],
) -> list[Student]:
    """A student for each row. Namesakes are two students if another identifier tells them apart."""
    names = _filled(_tidied(names), is_long, notices)
    columns = {title: _tidied(cells) for title, cells in identifiers.items()}
    if is_long and len(set(names)) < len(names):  # a column that numbers the rows names nobody
        columns = {t: cells for t, cells in columns.items() if not _all_differ(cells)}
    records: dict[str, list[dict[str, str]]] = {}
    of_row = []
    for row, name in enumerate(names):
        given = {title: cells[row] for title, cells in columns.items() if cells[row]}
        namesakes = records.setdefault(name, [])
        record = next((r for r in reversed(namesakes) if _is_same(r, given)), None)
        if record is None:
            namesakes.append(record := {})
        record.update(given)
        of_row.append(record)
    taken, students = set(names), {}
    for name, namesakes in records.items():
        for record in namesakes:
            own = (
                unused(f"{name} ({_telling(record, namesakes)})", taken) if namesakes[1:] else name
            )
            students[id(record)] = Student(own, tuple(record.items()))
            taken.add(own)
    return [students[id(record)] for record in of_row]


def _is_same(known: Mapping[str, str], given: Mapping[str, str]) -> bool:
    return all(
        known.get(title, cell).casefold() == cell.casefold() for title, cell in given.items()
    )


def _telling(record: Mapping[str, str], namesakes: Sequence[Mapping[str, str]]) -> str:
    """The identifier that the fewest namesakes share."""
    shared = Counter(item for other in namesakes for item in other.items())
    return min(record.items(), key=shared.__getitem__, default=("", "?"))[1]


def unused(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "′"
    return name
