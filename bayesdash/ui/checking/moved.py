"""How many marks the last change moved."""

from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from bayesdash.core.errors import Notice
from bayesdash.marking.handed_in.roster import Roster
from bayesdash.ui.checking.desk import MarkingDesk


@dataclass(frozen=True, eq=False)
class Tally:
    essence: object  # of the marking
    roster: Roster
    points: dict[tuple[str, str], float]  # by student and question
    news: list[Notice] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return sum(self.points.values()) / len({student for student, _question in self.points})


def _points(marks: pd.DataFrame) -> dict[tuple[str, str], float]:
    return {(s, q): points for s, q, points in marks[["student", "question", "points"]].values}


def _count_moved(before: Tally, now: Tally) -> int | None:
    """Of the students who are in both. A mark that came or went counts from 0."""
    roster = now.roster
    points = now.points
    names = {}
    for name in {student for student, _question in before.points}:
        row = roster.row_of(before.roster.person(name))
        if row is not None:
            names[name] = roster.students[row].name
    if not names:
        return None
    asked = {question for _student, question in before.points}
    questions = {q: roster.question_at(before.roster.title_of(q)) for q in asked}
    old = {(names[s], questions[q]): p for (s, q), p in before.points.items() if s in names}
    stayed = set(names.values())
    marks = (mark for mark in old.keys() | points.keys() if mark[0] in stayed)
    return sum(old.get(mark, 0) != points.get(mark, 0) for mark in marks)


def news(desk: MarkingDesk) -> list[Notice]:
    """It stands until the next change."""
    before, essence = desk.visit.tally, desk.marking.essence
    if before and before.essence == essence:
        return before.news
    now = desk.visit.tally = Tally(essence, desk.roster, _points(desk.marks))
    count = _count_moved(before, now) if before else None
    if count is not None:
        notice = Notice(
            "The last change moved {count} of {total} marks. Mean mark: {before} → {after}.",
            count=count,
            total=max(len(now.points), count),
            before=float(f"{before.mean:.3g}"),
            after=float(f"{now.mean:.3g}"),
        )
        now.news.append(notice)
        if count and desk.history.past and desk.history.past[-1].change == "points":
            st.toast(str(notice))  # points are changed far down the page
    return now.news
