"""Marks for a whole class."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError, Notice, distinct
from bayesdash.locale import _
from bayesdash.marking.causes.conventions import CONVENTIONS
from bayesdash.marking.causes.slips import SLIPS
from bayesdash.marking.feedback import diagnosis, faults_of, feedback
from bayesdash.marking.key import Key, Marker
from bayesdash.marking.scheme import Scheme
from bayesdash.marking.sheets import Entry, require_few_answers
from bayesdash.marking.students import Student
from bayesdash.marking.verdicts import Mark, mark_student
from bayesdash.steps.graph import Choice
from bayesdash.teaching.presets import conventions


@dataclass(frozen=True, eq=False)
class ClassMarks:
    frame: pd.DataFrame  # a row per answer
    by_student: dict[str, list[Mark]]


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
    marks: list[Mark]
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
    return _Judged(marks, lines, diagnosis(marks), faults)


def _absent(entries: Sequence[Entry], scheme: Scheme, notices: list[Notice]) -> list[Entry]:
    """Blank answers to the scheme's questions that the sheet lacks, so that they still count."""
    asked = scheme.of({entry.question for entry in entries})
    absent = [question for question in scheme.points if not asked.lists(question)]
    if absent:
        notice = Notice(
            "The sheet does not answer: {questions}. They stay in the total.", questions=absent
        )
        notices.append(notice)
    rows = {entry.student: entry.row for entry in entries}
    require_few_answers(len(rows) * len(absent))
    return [Entry(student, q, "", row) for student, row in rows.items() for q in absent]


def mark_all(
    marker: Marker, entries: Sequence[Entry], scheme: Scheme, notices: Sequence[Notice] = ()
) -> ClassMarks:
    """A question that cannot be answered is named, and is worth nothing."""
    notices = list(notices)
    entries = [*entries, *_absent(entries, scheme, notices)]
    keys = _keys(marker, entries, notices)
    expected = {question: _expected(key) for question, key in keys.items()}
    work: dict[Student, list[tuple[Key, str]]] = {entry.student: [] for entry in entries}
    for student, question, answer, _row in entries:
        if question in keys:
            work[student].append((keys[question], answer))

    @cache  # students with the same answers are judged once
    def judged(*written: tuple[Key, str]) -> _Judged:
        return _judged(mark_student(list(written)), scheme, expected)

    results = {student: judged(*written) for student, written in work.items()}
    unmarked = _Line(None, "unreadable", (), 0.0, 0.0, _("The question is not marked."), False)
    rows = []
    for student, question, answer, _row in entries:
        line = results[student].lines.get(question, unmarked)
        of_student = results[student].diagnosis, dict(student.identifiers)
        rows.append((student.name, question, answer, *line, *of_student))
    columns = ["student", "question", "answer", *_Line._fields, "diagnosis", "identifiers"]
    frame = pd.DataFrame(rows, columns=columns).assign(overruled=False)
    if unread := frame[(frame.verdict == "unreadable") & frame.review].values.tolist():
        cells = [f"{student}: {question}" for student, question, *_rest in unread]
        notices.append(Notice("Answers that cannot be read: {cells}.", cells=cells))
    frame.attrs["conventions"] = rules_of(marker, list(keys.values()))
    made = Counter(fault for result in results.values() for fault in sorted(result.faults))
    frame.attrs["mistakes"] = tuple((*fault, students) for fault, students in made.most_common())
    frame.attrs["notices"] = distinct(notices)
    return ClassMarks(frame, {student.name: found.marks for student, found in results.items()})
