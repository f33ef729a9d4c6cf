"""A course's own Moodle worksheet or Canvas gradebook, filled in. Students are matched by id."""

import csv
import html
import io
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from bayesdash.core.errors import DataError, Notice, require_one_of
from bayesdash.marking.gradebook import gradebook
from bayesdash.marking.sheets import CANVAS_ID, EMAIL, MEGABYTES, MOODLE_ID, STUDENT_NUMBER
from bayesdash.reading.formats.text import read_text
from bayesdash.reading.numerals import plain_value
from bayesdash.reading.options import Options
from bayesdash.reading.raw import loosely

PARTICIPANT = re.compile(r"[^\W\d]\D*(\d+)")
OTHER_IDS = (
    rf"{STUDENT_NUMBER}|{EMAIL}|sis (user|login) id|user ?name|nom d.utilisateur|kasutajanimi"
)
ASSIGNMENT = re.compile(r".* \(\d+\)")
SHORTEST_ID = 4  # of digits alone. A form numbers its responses, and that is no id.


@dataclass
class Course:
    """Every cell is text, as it was found."""

    titles: list[str]
    rows: list[list[str]]
    delimiter: str
    id_title: str = MOODLE_ID  # what submissions call the course's own id
    ids: dict[int, str] = field(default_factory=dict)  # that id, for each row that is a student
    maxima: dict[int, str] = field(default_factory=dict)  # of each column that takes grades
    feedback: int | None = None

    @property
    def grade_titles(self) -> list[str]:
        return [self.titles[column] for column in self.maxima]


def _as_canvas(course: Course) -> None:
    titles, at = course.titles, course.titles.index("ID")
    course.id_title = CANVAS_ID
    course.ids = {row: cells[at] for row, cells in enumerate(course.rows) if cells[at].isdigit()}
    possible = next((cells for cells in course.rows if cells[0].strip() == "Points Possible"), None)
    for column, title in enumerate(titles):
        if possible and ASSIGNMENT.fullmatch(title) and plain_value(possible[column]):
            course.maxima[column] = possible[column]


def _as_moodle(course: Course) -> None:
    """By the order of its columns, which is the same in every language."""
    rows, titles = course.rows, course.titles
    participants = [PARTICIPANT.fullmatch(cells[0]) for cells in rows]
    dates = [column for column, title in enumerate(titles) if title.endswith(")")]
    if not all(participants) or not dates:
        return
    course.ids = {row: found[1] for row, found in enumerate(participants) if found}
    for column in range(dates[0] - 1, 1, -1):
        if len({cells[column] for cells in rows}) == 1 and plain_value(rows[0][column]):
            course.maxima[column - 1] = rows[0][column]
            break
    course.feedback = dates[-1] + 1 if dates[-1] + 1 < len(titles) else None


def read_course(content: bytes) -> Course:
    Options(megabytes=MEGABYTES).require_bytes(len(content))
    text = "" if content.startswith(b"PK") else read_text(io.BytesIO(content), Options())
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    try:
        titles, *rows = [row for row in csv.reader(io.StringIO(text), delimiter=delimiter) if row]
    except (csv.Error, ValueError):
        titles, rows = [], []
    course = Course(titles, [row + [""] * (len(titles) - len(row)) for row in rows], delimiter)
    if rows and max(map(len, rows)) <= len(titles):
        (_as_canvas if "ID" in titles[1:3] else _as_moodle)(course)
    if not course.maxima:
        raise DataError(
            "This is no Moodle grading worksheet or Canvas gradebook with a maximum in points. "
            "Give the CSV file as the course exported it."
        )
    return course


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", loosely(text)))


class _Rows:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._by_own_id = {id: row for row, id in course.ids.items()}
        self._by_other_id: dict[str, set[int]] = {}
        columns = [c for c, t in enumerate(course.titles) if re.fullmatch(OTHER_IDS, t, re.I)]
        for row in course.ids:
            for cell in filter(None, (course.rows[row][column].strip() for column in columns)):
                self._by_other_id.setdefault(cell.casefold(), set()).add(row)

    def of(self, identifiers: Mapping[str, str]) -> int | None:
        """None unless the student's ids lead to one row and no other."""
        course, rows = self._course, set[int]()
        own = self._by_own_id.get(identifiers.get(course.id_title, ""))
        # A team's folder has the team's number where a student's has theirs.
        name = _words(identifiers.get("student", ""))
        is_a_team = course.id_title == MOODLE_ID and name
        if own is not None and not (
            is_a_team and not name & _words(" ".join(course.rows[own][:2]))
        ):
            rows.add(own)
        for title, cell in identifiers.items():
            is_a_counter = cell.isdigit() and len(cell) < SHORTEST_ID and title.casefold() == "id"
            if title not in (MOODLE_ID, CANVAS_ID) and not is_a_counter:
                rows |= self._by_other_id.get(cell.casefold(), set())
        return rows.pop() if len(rows) == 1 else None


def _grade_column(course: Course, column: str | None) -> int:
    if column is None and len(course.maxima) > 1:
        raise DataError(
            "Say which assignment takes the grades (column): {titles}.", titles=course.grade_titles
        )
    title = course.grade_titles[0] if column is None else column
    require_one_of("column", title, course.grade_titles)
    return list(course.maxima)[course.grade_titles.index(title)]


def filled(marks: pd.DataFrame, course: Course, column: str | None = None) -> pd.DataFrame:
    """Its notices name all that was not filled in, or that still needs a person."""
    at, book, finder = _grade_column(course, column), gradebook(marks), _Rows(course)
    identifiers = dict(zip(marks.student, marks.identifiers, strict=True))
    rows = {name: finder.of(ids) for name, ids in identifiers.items()}
    claims = Counter(rows.values())
    matched = {name: row for name, row in rows.items() if row is not None and claims[row] == 1}
    cells, maximum, replaced = [list(row) for row in course.rows], course.maxima[at], []
    fields = book[["student", "total", "out_of", "feedback"]].values.tolist()
    for name, total, out_of, feedback in (line for line in fields if line[0] in matched):
        row = cells[matched[name]]
        grade = f"{total / (out_of or 1) * (plain_value(maximum) or 0):.2f}"
        replaced += [name] if row[at].strip() and plain_value(row[at]) != float(grade) else []
        row[at] = grade.replace(".", ",") if "," in maximum else grade
        if course.feedback is not None:  # Moodle shows it as HTML
            lines = html.escape(feedback or marks.diagnosis[marks.student == name].iloc[0], False)
            row[course.feedback] = f"<p>{lines.replace(chr(10), '<br>')}</p>"
    frame = pd.DataFrame(cells, columns=course.titles)
    frame.attrs["delimiter"] = course.delimiter
    if course.id_title == MOODLE_ID:
        frame.attrs["participants"] = {name: course.ids[row] for name, row in matched.items()}
    frame.attrs["notices"] = _notices(marks, course, rows, matched, replaced)
    return frame


def _notices(
    marks: pd.DataFrame,
    course: Course,
    rows: Mapping[str, int | None],
    matched: Mapping[str, int],
    replaced: list[str],
) -> tuple[Notice, ...]:
    claimed = set(rows.values())
    absent = [row for row in course.ids if row not in claimed]
    named = 2 if course.id_title == MOODLE_ID else 1
    doubtful = marks[marks.review]
    lists = (
        Notice(
            "No id matches the course's file, so these have no grade there: {names}.",
            names=", ".join(name for name, row in rows.items() if row is None),
        ),
        Notice(
            "These are the same student of the course, and get no grade until one attempt is "
            "chosen: {names}.",
            names=", ".join(
                name for name, row in rows.items() if row is not None and name not in matched
            ),
        ),
        Notice(
            "Answers still to review, which count as they stand: {names}.",
            names=", ".join(f"{name} ({n})" for name, n in Counter(doubtful.student).items()),
        ),
        Notice("Grades that were there already are replaced: {names}.", names=", ".join(replaced)),
        Notice(
            "No work was matched to these, and they are left as found: {names}.",
            names=", ".join(" ".join(course.rows[row][:named]) for row in absent),
        ),
    )
    return tuple(notice for notice in lists if notice.values["names"])


def course_csv(frame: pd.DataFrame) -> bytes:
    """The course's own cells go back unchanged, and ours are numbers or start with a tag."""
    return frame.to_csv(index=False, sep=frame.attrs["delimiter"]).encode("utf-8-sig")
