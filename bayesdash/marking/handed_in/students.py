"""Who a row of an answer sheet belongs to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bayesdash.core.errors import Notice
from bayesdash.reading.raw import tidy, unused


class Student(NamedTuple):
    name: str  # no two students of a sheet have the same
    identifiers: tuple[tuple[str, str], ...] = ()  # each column's title, and what it holds
    attempt_of: str = ""  # the name of their first submission, if this is a later one


def tidied(cells: Sequence[str]) -> list[str]:
    return [" ".join(tidy(cell).split()) for cell in cells]


def numbers_rows(cells: Sequence[str]) -> bool:
    """As a form numbers its responses, which says nothing of who gave them."""
    first = cells[0].strip()
    if not (first.isascii() and first.isdigit() and len(first) < 4):
        return False
    return tidied(cells) == [str(int(first) + row) for row in range(len(cells))]


def _filled(names: list[str], is_long: bool, notices: list[Notice]) -> list[str]:
    """In a long sheet an empty name is the one above, as merged cells leave it."""
    if empty := [row for row, name in enumerate(names) if not name]:
        for row in empty:
            names[row] = names[row - 1] if is_long and row else f"#{row + 1}"
        shown = [f"{row + 1} → {names[row]}" for row in empty]
        notices.append(Notice("Rows with no student are marked as: {rows}.", rows=shown))
    return names


def _people(names: list[str], ids: list[str]) -> list[tuple[str, str]]:
    """Each row's name and id. A row with no id takes the last one given with that name."""
    pairs = list(zip(names, ids, strict=True))
    latest = {name: id for name, id in reversed(pairs) if id}  # to begin with, the first
    people = []
    for name, id in pairs:
        if id := id or latest.get(name, ""):
            latest[name] = id
        people.append((name.casefold(), id.casefold()) if id else (name, ""))
    return people


def students_of(
    names: Sequence[str],
    ids: Sequence[str],
    identifiers: Mapping[str, Sequence[str]],
    is_long: bool,
    notices: list[Notice],
) -> list[Student]:
    """A student for each row. Namesakes are two students if their `ids` differ."""
    names = _filled(tidied(names), is_long, notices)
    ids = tidied(ids)
    people = _people(names, ids)
    columns = {title: tidied(cells) for title, cells in identifiers.items()}
    first_rows: dict[tuple[str, str], int] = {}
    records: dict[tuple[str, str], dict[str, str]] = {}
    for row, person in enumerate(people):
        first_rows.setdefault(person, row)
        given = {title: cells[row] for title, cells in columns.items() if cells[row]}
        records[person] = given | records.get(person, {})
    namesakes = Counter(names[row] for row in first_rows.values())
    taken = set(names)
    students = {}
    for person, row in first_rows.items():
        name = names[row]
        if namesakes[name] > 1:
            name = unused(f"{name} ({ids[row] or person[1]})", taken)
            taken.add(name)
        students[person] = Student(name, tuple(records[person].items()))
    return [students[person] for person in people]
