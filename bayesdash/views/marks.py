"""Marks, feedback and answer keys."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from bayesdash.locale import _, display, number
from bayesdash.marking.coverage import Coverage
from bayesdash.marking.feedback import VERDICTS, advice, feedback, side_by_side, titles, worked
from bayesdash.marking.gradebook import aligned
from bayesdash.marking.key import Key
from bayesdash.marking.sheets import MOST_QUESTIONS
from bayesdash.marking.verdicts import CREDITED, mark_student
from bayesdash.steps.graph import Step
from bayesdash.teaching.document import Heading, Paragraph, grid
from bayesdash.teaching.presets import conventions
from bayesdash.views.html import page
from bayesdash.views.parts import Figures, Piece, Pieces, note

SIGNS = {
    "correct": "✓",
    "convention": "≈",
    "carried": "↳",
    "mistake": "✗",
    "undecided": "±",
    "imprecise": "~",
    "unexplained": "?",
    "unreadable": "!",
    "blank": "–",
}
OVERRULED = "✎"
LONGEST_SHOWN_ANSWER = 300
MOST_CALCULATIONS = 3


def verdict_of(key: Key, text: str) -> Pieces:
    (mark,) = mark_student([(key, text)])
    tone = "answer" if mark.verdict in CREDITED else "fault"
    yield Paragraph(f"{SIGNS[mark.verdict]} {feedback(mark)}", tone)
    if mark.verdict == "mistake":
        yield Paragraph(" ".join(advice(mark.accounts[0].faults)))
    others: dict[str, Step] = {}
    for account in mark.accounts:
        if account.match.step is not key.right.step and account.causes:
            others.setdefault(titles(account.causes), account.match.step)
    for title, step in list(others.items())[:MOST_CALCULATIONS]:
        yield Heading(title[0].upper() + title[1:])
        yield from side_by_side(key.right.step, step)
    if not others:
        yield worked(key.right.step)


def answer_key(key: Key) -> Pieces:
    question, right = key.question, key.right.step
    plan = question.plan if question.quantity.validates else None
    yield Figures([(_("Expected"), right.shown)])
    yield worked(right)
    yield note(conventions(question.settings, key.marker.bench.table, plan))
    gives = dict.fromkeys(
        (titles(found.edits), found.step.shown) for found in key.suspects.common_mistakes
    )
    if gives:
        yield grid([_("known mistake"), _("gives")], gives)


def class_summary(marks: pd.DataFrame) -> Figures:
    students, worth = marks.student.nunique(), marks.groupby("question").out_of.first().sum()
    attention = marks.review.sum()
    return Figures(
        [
            (_("Students"), display(students)),
            (_("Mean mark"), f"{number(marks.points.sum() / students, 3)} / {number(worth)}"),
            (_("Known mistakes"), display(int((marks.verdict == "mistake").sum()))),
            (_("Answers to look at by hand"), display(int(attention))),
        ]
    )


def _in_short(verdict: str, ids: tuple[str, ...]) -> str:
    if verdict == "correct":
        return SIGNS[verdict]
    if ids:
        return f"{SIGNS[verdict]} {ids[0]}{' …' * (len(ids) > 1)}"
    return f"{SIGNS[verdict]} {VERDICTS[verdict]}"


def verdict_grid(marks: pd.DataFrame, book: pd.DataFrame) -> pd.DataFrame:
    """Aligned marks: students down and questions across, numbered as in `question_results`."""
    numbers = {question: f"Q{at + 1}" for at, question in enumerate(marks.question.unique())}
    cells: dict[str, dict[str, str]] = {}
    fields = marks[["student", "question", "verdict", "explanations", "overruled", "points"]]
    for student, question, verdict, ids, overruled, points in fields.values.tolist():
        text = f"{OVERRULED} {number(points)}" if overruled else _in_short(verdict, ids)
        cells.setdefault(student, {})[numbers[question]] = text
    frame = pd.DataFrame(list(cells.values()), columns=list(numbers.values()))
    frame.insert(0, _("total"), book.iloc[:, -3])
    frame.insert(0, _("student"), list(cells))
    return frame


def legend() -> Paragraph:
    signs = [f"{SIGNS[verdict]} {name}" for verdict, name in VERDICTS.items()]
    return note(" · ".join([*signs, f"{OVERRULED} {_('overruled')}"]))


def question_results(marks: pd.DataFrame) -> Pieces:
    lines = [
        (
            f"Q{at + 1}",
            question,
            rows.expected.iloc[0],
            f"{(rows.verdict == 'correct').sum()} / {len(rows)}",
        )
        for at, (question, rows) in enumerate(marks.groupby("question", sort=False))
    ]
    yield grid(["", _("question"), _("expected"), _("correct")], lines, most_rows=MOST_QUESTIONS)
    if made := marks.attrs["mistakes"]:
        yield Heading(_("Most frequent mistakes"))
        yield grid(
            [_("known mistake"), "", _("Students")], [(title, id, n) for id, title, n in made]
        )


def student_feedback(rows: Sequence[Any]) -> Pieces:
    earned, worth = sum(row.points for row in rows), sum(row.out_of for row in rows)
    if len(identifiers := rows[0].identifiers) > 1:
        yield note(" · ".join(f"{title}: {cell}" for title, cell in identifiers.items()))
    yield Paragraph(_("Total: {points} of {out_of}", points=earned, out_of=worth), "answer")
    yield Paragraph(rows[0].diagnosis)
    lines = (
        (
            row.question,
            row.answer[:LONGEST_SHOWN_ANSWER],
            row.points,
            f"{OVERRULED if row.overruled else SIGNS[row.verdict]} {row.feedback}",
        )
        for row in rows
    )
    yield grid(
        [_("question"), _("answer"), _("points"), _("feedback")], lines, most_rows=MOST_QUESTIONS
    )


def feedback_page(marks: pd.DataFrame) -> str:
    students: dict[str, list[Any]] = {}
    for row in aligned(marks).itertuples():
        students.setdefault(str(row.student), []).append(row)
    rules = note(marks.attrs["conventions"])
    sections = ((name, [*student_feedback(rows), rules]) for name, rows in students.items())
    return page(_("Feedback"), sections, paged=True)


def key_page(keys: Sequence[Key]) -> str:
    sections = ((f"{at}. {key.question.text}", answer_key(key)) for at, key in enumerate(keys, 1))
    return page(_("Answer key"), sections)


def hidden_by(found: Sequence[Coverage]) -> Pieces:
    """For a single question."""
    if lines := [(e.mistake.title, e.suggestion) for e in found if not e.exposed_by]:
        yield Paragraph(_("This question cannot expose every mistake."), "notice")
        yield grid([_("stays hidden"), _("a question that shows it")], lines)


def blind_spots(found: Sequence[Coverage], numbers: Sequence[int]) -> Iterator[Piece]:
    """`numbers` are the questions' places in the assignment, from 1."""
    if not found:
        return
    yield Heading(_("Which question exposes which mistake"))
    for entry in (entry for entry in found if not entry.exposed_by):
        text = _(
            "No question exposes “{mistake}”. This one would: {question}",
            mistake=entry.mistake.title,
            question=entry.suggestion,
        )
        yield Paragraph(text, "notice")
    lines = [
        (
            entry.mistake.title,
            *("✓" if at in entry.exposed_by else "·" for at in range(len(numbers))),
        )
        for entry in found
    ]
    caption = _(
        "A dot means that the mistake gives the right answer to that question, and so stays hidden."
    )
    yield grid([_("known mistake"), *(f"Q{n}" for n in numbers)], lines, caption)
