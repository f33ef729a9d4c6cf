"""Marks for a whole class, and the gradebook made from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError, Notice, distinct
from bayesdash.core.settings import require_between
from bayesdash.locale import _
from bayesdash.marking.feedback import feedback
from bayesdash.marking.key import DEFAULT_DIGITS, Key, Marker
from bayesdash.marking.quantities.quantity import Pick
from bayesdash.marking.questions import asks_for_validation, bare
from bayesdash.marking.sheets import MOST_ANSWERS, Entry
from bayesdash.marking.verdicts import judge
from bayesdash.teaching.presets import conventions

COLUMNS = "student question answer expected verdict explanations points out_of feedback"
JUDGED = ["student", "question", "answer", "verdict"]
MOST_POINTS = 1000


@dataclass(frozen=True)
class Scheme:
    """A question not listed in `points` is worth 1. Credits are shares of a question's points."""

    points: Mapping[str, float] = field(default_factory=dict)
    convention_credit: float = 1.0
    imprecise_credit: float = 0.5
    digits: int = DEFAULT_DIGITS

    def __post_init__(self) -> None:
        require_between("convention_credit", self.convention_credit, 0, 1)
        require_between("imprecise_credit", self.imprecise_credit, 0, 1)
        require_between("digits", self.digits, 1, 12, whole=True)
        for question, points in self.points.items():
            require_between(question, points, 0, MOST_POINTS)

    @cached_property
    def _by_bare_question(self) -> dict[str, float]:
        return {bare(question): points for question, points in self.points.items()}

    def worth(self, question: str) -> float:
        return float(self.points.get(question, self._by_bare_question.get(bare(question), 1)))

    def credit(self, verdict: str) -> float:
        credits = {"convention": self.convention_credit, "imprecise": self.imprecise_credit}
        return (credits | {"correct": 1}).get(verdict, 0)


def _expected(key: Key) -> Any:
    value = key.right.answer.value
    if isinstance(value, Pick):
        return key.right.answer.shown
    # 1/8 comes back from its logarithm as 0.12500000000000003.
    return np.vectorize(lambda entry: float(f"{entry:.14g}"))(np.squeeze(value)).tolist()


def mark_all(
    marker: Marker, entries: Sequence[Entry], scheme: Scheme, notices: Sequence[Notice] = ()
) -> pd.DataFrame:
    """A row per answer. A question that cannot be answered is named, and is worth nothing."""
    notices, lines = list(notices), dict[tuple[str, str], tuple[Any, ...]]()
    answers: dict[str, dict[str, None]] = {}
    for entry in entries:
        answers.setdefault(entry.question, {})[entry.answer] = None
    for question, texts in answers.items():
        try:
            key = marker.key(question)
        except DataError as fault:
            notice = Notice("“{question}” is not marked. {why}", question=question, why=fault.text)
            notices.append(notice)
            unmarked = None, "unreadable", (), 0.0, 0.0, _("The question is not marked.")
            lines |= {(question, text): unmarked for text in texts}
            continue
        notices += key.question.notices
        expected, worth = _expected(key), scheme.worth(question)
        for text in texts:
            mark = judge(key, text)
            points = worth * scheme.credit(mark.verdict)
            judged = mark.verdict, mark.explanations, points, worth, feedback(key, mark)
            lines[question, text] = expected, *judged
    rows = [(*entry, *lines[entry.question, entry.answer]) for entry in entries]
    frame = pd.DataFrame(rows, columns=COLUMNS.split())
    if unread := frame[(frame.verdict == "unreadable") & frame.expected.notna()].values.tolist():
        cells = [f"{student}: {question}" for student, question, *_rest in unread]
        notices.append(Notice("Answers that cannot be read: {cells}.", cells=cells))
    asked = set(map(bare, answers))
    if absent := [question for question in scheme.points if bare(question) not in asked]:
        notices.append(Notice("The sheet does not answer: {questions}.", questions=absent))
    plan = marker.plan if any(map(asks_for_validation, answers)) else None
    frame.attrs["conventions"] = conventions(marker.settings, marker.bench.table, plan)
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
    blanks = questions.drop(columns="student")
    blanks = blanks.assign(answer="", verdict="blank", points=0.0, feedback=_("No answer."))
    blanks["explanations"] = blanks.explanations.map(lambda _ids: ())
    blanks = pd.DataFrame({"student": students}).merge(blanks, how="cross")
    whole = pd.concat([merged, blanks], ignore_index=True).drop_duplicates(["student", "question"])
    whole.attrs = marks.attrs
    return whole


def in_doubt(marks: pd.DataFrame) -> "pd.Series[bool]":
    """The answers that someone should look at."""
    by_shuffling = marks.explanations.map(lambda ids: "split=shuffled" in ids)
    doubtful = marks.verdict.isin(["unexplained", "unreadable", "imprecise"]) | by_shuffling
    return doubtful & marks.expected.notna()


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
    """A row per student: points per question, total, and feedback on all that is not correct."""
    marks = aligned(marks)
    worth = dict(zip(marks.question.tolist(), marks.out_of.tolist(), strict=True))
    points = {student: dict.fromkeys(worth, 0.0) for student in marks.student.unique()}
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
                "\n".join(remarks[student]),
            ]
            for student, row in points.items()
        ],
        columns=["student", *worth, "total", "out_of", "feedback"],
    )
