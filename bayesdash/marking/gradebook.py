"""Marks for a whole class, and the gradebook made from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError, Notice, distinct
from bayesdash.core.settings import require_between
from bayesdash.locale import _
from bayesdash.marking.causes.conventions import CONVENTIONS, require_conventions
from bayesdash.marking.causes.slips import SLIPS
from bayesdash.marking.feedback import diagnosis, faults_of, feedback
from bayesdash.marking.key import DEFAULT_DIGITS, Key, Marker
from bayesdash.marking.questions import bare
from bayesdash.marking.sheets import MOST_ANSWERS, Entry
from bayesdash.marking.students import Student
from bayesdash.marking.verdicts import Mark, mark_student
from bayesdash.steps.graph import Choice
from bayesdash.teaching.presets import conventions

JUDGED = ["student", "question", "answer", "verdict"]
MOST_POINTS = 1000


@dataclass(frozen=True)
class Scheme:
    """A question not listed in `points` is worth 1. Credits are shares of a question's points."""

    points: Mapping[str, float] = field(default_factory=dict)
    convention_credit: float = 1.0
    imprecise_credit: float = 0.5
    digits: int = DEFAULT_DIGITS
    carried_credit: float = 0.5
    conventions: Mapping[str, bool] = field(default_factory=dict)  # opened or closed by hand

    def __post_init__(self) -> None:
        require_between("convention_credit", self.convention_credit, 0, 1)
        require_between("imprecise_credit", self.imprecise_credit, 0, 1)
        require_between("carried_credit", self.carried_credit, 0, 1)
        require_conventions(self.conventions)
        require_between("digits", self.digits, 1, 12, whole=True)
        for question, points in self.points.items():
            require_between(question, points, 0, MOST_POINTS)

    @cached_property
    def _by_bare_question(self) -> dict[str, float]:
        return {bare(question): points for question, points in self.points.items()}

    def worth(self, question: str) -> float:
        if question in self.points:
            return float(self.points[question])
        return float(self._by_bare_question.get(bare(question), 1)) if self.points else 1.0

    def credit(self, verdict: str) -> float:
        credits = {
            "correct": 1,
            "convention": self.convention_credit,
            "carried": self.carried_credit,
            "imprecise": self.imprecise_credit,
        }
        return credits.get(verdict, 0)


def _expected(key: Key) -> Any:
    step = key.right.step
    if isinstance(step.value, Choice):
        return step.shown
    # 1/8 comes back from its logarithm as 0.12500000000000003.
    return np.vectorize(lambda entry: float(f"{entry:.14g}"))(np.squeeze(step.plain)).tolist()


def _keys(marker: Marker, entries: Sequence[Entry], notices: list[Notice]) -> dict[str, Key]:
    keys = {}
    for question in dict.fromkeys(entry.question for entry in entries):
        try:
            keys[question] = marker.key(question)
            notices += [*keys[question].question.notices, *keys[question].arbitrary_axes]
        except DataError as fault:
            notice = Notice("“{question}” is not marked. {why}", question=question, why=fault.text)
            notices.append(notice)
    return keys


def rules_of(marker: Marker, keys: Sequence[Key]) -> str:
    """The settings that the marks rest on, and what was left open."""
    plan = marker.plan if any(key.question.quantity.validates for key in keys) else None
    line = conventions(marker.settings, marker.bench.table, plan)
    if left_open := [
        CONVENTIONS[name].title for name in marker.bearing(keys) if name in marker.open
    ]:
        return f"{line}. {_('Left open: {choices}.', choices='; '.join(map(str, left_open)))}"
    return line


class _Line(NamedTuple):
    """The columns that a mark fills."""

    expected: Any
    verdict: str
    explanations: tuple[str, ...]
    points: float
    out_of: float
    feedback: str
    review: bool


class _Judged(NamedTuple):
    lines: dict[str, _Line]  # by question
    diagnosis: str
    faults: set[tuple[str, str]]  # each one's id and title


def _judged(marks: list[Mark], scheme: Scheme, expected: Mapping[str, Any]) -> _Judged:
    lines = {}
    for mark in marks:
        question = mark.key.question.text
        worth = scheme.worth(question)
        lines[question] = _Line(
            expected=expected[question],
            verdict=mark.verdict,
            explanations=mark.explanations,
            points=worth * scheme.credit(mark.verdict),
            out_of=worth,
            feedback=feedback(mark),
            review=mark.needs_review,
        )
    faults = {(f.id, str(SLIPS[f.id][0] if f.values else f.title)) for f in faults_of(marks)}
    return _Judged(lines, diagnosis(marks), faults)


def mark_all(
    marker: Marker, entries: Sequence[Entry], scheme: Scheme, notices: Sequence[Notice] = ()
) -> pd.DataFrame:
    """A row per answer. A question that cannot be answered is named, and is worth nothing."""
    notices = list(notices)
    keys = _keys(marker, entries, notices)
    expected = {question: _expected(key) for question, key in keys.items()}
    work: dict[Student, list[tuple[Key, str]]] = {entry.student: [] for entry in entries}
    for student, question, answer in entries:
        if question in keys:
            work[student].append((keys[question], answer))

    @cache  # students with the same answers are judged once
    def judged(*written: tuple[Key, str]) -> _Judged:
        return _judged(mark_student(list(written)), scheme, expected)

    results = {student: judged(*written) for student, written in work.items()}
    unmarked = _Line(None, "unreadable", (), 0.0, 0.0, _("The question is not marked."), False)
    rows = []
    for student, question, answer in entries:
        line = results[student].lines.get(question, unmarked)
        of_student = results[student].diagnosis, dict(student.identifiers)
        rows.append((student.name, question, answer, *line, *of_student))
    frame = pd.DataFrame(rows, columns=[*Entry._fields, *_Line._fields, "diagnosis", "identifiers"])
    if unread := frame[(frame.verdict == "unreadable") & frame.review].values.tolist():
        cells = [f"{student}: {question}" for student, question, *_rest in unread]
        notices.append(Notice("Answers that cannot be read: {cells}.", cells=cells))
    asked = {bare(question) for question in {entry.question for entry in entries}}
    if absent := [question for question in scheme.points if bare(question) not in asked]:
        notices.append(Notice("The sheet does not answer: {questions}.", questions=absent))
    frame.attrs["conventions"] = rules_of(marker, list(keys.values()))
    made = Counter(fault for result in results.values() for fault in sorted(result.faults))
    frame.attrs["mistakes"] = tuple((*fault, students) for fault, students in made.most_common())
    frame.attrs["notices"] = distinct(notices)
    return frame


def aligned(marks: pd.DataFrame) -> pd.DataFrame:
    """A row for every student and question. Spellings that no student mixes are one question."""
    usual: dict[str, str] = {}
    groups: dict[tuple[str, str], tuple[str, set[str]]] = {}
    for question, rows in marks.groupby("question", sort=False):
        alike = bare(str(question)), repr(rows.expected.iloc[0])
        first, students = groups.setdefault(alike, (str(question), set()))
        usual[str(question)] = first if students.isdisjoint(rows.student) else str(question)
        students.update(rows.student)
    merged = marks.assign(question=marks.question.map(usual))
    students, questions = merged.student.unique(), merged.drop_duplicates("question")
    if len(students) * len(questions) == len(merged):
        return merged
    if len(students) * len(questions) > 3 * MOST_ANSWERS:
        raise DataError("A sheet may hold {limit} answers. Split it.", limit=MOST_ANSWERS)
    of_student = ["student", "diagnosis", "identifiers"]
    blanks = questions.drop(columns=of_student)
    blanks = blanks.assign(answer="", verdict="blank", points=0.0, feedback=_("No answer."))
    blanks = blanks.assign(explanations=blanks.explanations.map(lambda _ids: ()), review=False)
    blanks = merged.drop_duplicates("student")[of_student].merge(blanks, how="cross")
    whole = pd.concat([merged, blanks], ignore_index=True).drop_duplicates(["student", "question"])
    whole.attrs = marks.attrs
    return whole


def set_by_hand(marks: pd.DataFrame, points: Mapping[tuple[str, ...], float]) -> pd.DataFrame:
    """`points` is by the JUDGED fields, so it lapses if the answer or its verdict changes."""
    entries = map(tuple, marks[JUDGED].values.tolist())
    given = pd.Series([points.get(entry) for entry in entries], marks.index, float)
    remark = marks.feedback + " " + _("The points were set by hand.")
    return marks.assign(
        points=given.clip(0, marks.out_of).fillna(marks.points),
        feedback=marks.feedback.where(given.isna(), remark),
    )


def gradebook(marks: pd.DataFrame) -> pd.DataFrame:
    """A row per student: points per question, total, and what to say of any that is not correct."""
    marks = aligned(marks)
    worth = dict(zip(marks.question.tolist(), marks.out_of.tolist(), strict=True))
    points = {student: dict.fromkeys(worth, 0.0) for student in marks.student.unique()}
    diagnoses = dict(zip(marks.student.tolist(), marks.diagnosis.tolist(), strict=True))
    remarks: dict[str, list[str]] = {student: [] for student in points}
    fields = marks[["student", "question", "verdict", "points", "feedback"]]
    for student, question, verdict, earned, remark in fields.to_numpy().tolist():
        points[student][question] = earned
        if verdict != "correct":
            remarks[student].append(f"{question}: {remark}")
    out_of = sum(worth.values())
    return pd.DataFrame(
        [
            [
                student,
                *row.values(),
                round(sum(row.values()), 9),
                out_of,
                "\n".join([diagnoses[student], *remarks[student]] if remarks[student] else []),
            ]
            for student, row in points.items()
        ],
        columns=["student", *worth, "total", "out_of", "feedback"],
    )
