"""A sheet under one mapping of its columns, and how a student is found in it again."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from bayesdash.marking.sheets import TITLES, Roles, Sheet, entries, roles_of
from bayesdash.marking.students import Student, tidied
from bayesdash.reading.dataset import find_column


@dataclass(frozen=True)
class Person:
    """What finds a student again, once the mapping has changed or the sheet is corrected."""

    name: str
    row: int
    identifiers: dict[str, str]


def _agree(identifiers: Mapping[str, str], cells: Mapping[str, str]) -> bool:
    """Whether they share some identifier, and differ in none."""
    shared = [title for title in identifiers if cells.get(title)]
    return bool(shared) and all(identifiers[title] == cells[title] for title in shared)


class Roster:
    def __init__(self, sheet: Sheet, given: Roles) -> None:
        self.sheet = sheet
        self.entries, self.notices = entries(sheet, given)
        self.roles = roles_of(sheet, {find_column(t, sheet.columns): r for t, r in given.items()})
        self.questions = list(dict.fromkeys(entry.question for entry in self.entries))
        self.students: dict[int, Student] = {entry.row: entry.student for entry in self.entries}
        self._first_rows = {student.name: row for row, student in reversed(self.students.items())}

    @property
    def is_long(self) -> bool:
        return {"question", "answer"} <= set(self.roles.values())

    def title_of(self, question: str) -> str:
        """The title of the column that answers it or, if none does, the question itself."""
        return next((title for title, role in self.roles.items() if role == question), question)

    def question_at(self, title: str) -> str:
        role = self.roles.get(title)
        return role if role and role not in TITLES else title

    def person(self, name: str) -> Person:
        row = self._first_rows[name]
        return Person(name, row, dict(self.students[row].identifiers))

    def row_of(self, person: Person) -> int | None:
        """Their own row if it is still theirs. If not, that of the one student who fits."""
        if person.row in self.students:
            titles = [title for title in person.identifiers if title in self.sheet.columns]
            cells = tidied([self.sheet.columns[title][person.row] for title in titles])
            is_theirs = _agree(person.identifiers, dict(zip(titles, cells, strict=True)))
            if is_theirs or not person.identifiers:
                return person.row
        holders = [self._holders.get(cell, []) for cell in person.identifiers.items()]
        fitting = {
            name: row
            for name in [person.name, *min(filter(None, holders), key=len, default=[])]
            if (row := self._first_rows.get(name)) is not None
            and _agree(person.identifiers, dict(self.students[row].identifiers))
        }
        if len(fitting) == 1:
            return next(iter(fitting.values()))
        return fitting.get(person.name)

    @cached_property
    def _holders(self) -> dict[tuple[str, str], list[str]]:
        """The students who have each identifier."""
        holders: dict[tuple[str, str], list[str]] = {}
        for name, row in self._first_rows.items():
            for identifier in self.students[row].identifiers:
                holders.setdefault(identifier, []).append(name)
        return holders
