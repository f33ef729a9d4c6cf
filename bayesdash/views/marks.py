"""Marks, feedback and answer keys."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from bayesdash.locale import _, display, number
from bayesdash.marking.coverage import Coverage
from bayesdash.marking.feedback import VERDICTS, feedback, side_by_side, worked
from bayesdash.marking.gradebook import aligned, in_doubt
from bayesdash.marking.key import Key
from bayesdash.marking.mistakes import MISTAKES
from bayesdash.marking.sheets import MOST_QUESTIONS
from bayesdash.marking.verdicts import judge
from bayesdash.teaching.document import Heading, Paragraph, grid
from bayesdash.teaching.presets import conventions
from bayesdash.views.html import page
from bayesdash.views.parts import Figures, Piece, Pieces, note

SIGNS = {
    "correct": "✓",
    "convention": "≈",
    "mistake": "✗",
    "imprecise": "~",
    "unexplained": "?",
    "unreadable": "!",
    "blank": "–",
}
LONGEST_SHOWN_ANSWER = 300


def verdict_of(key: Key, text: str) -> Pieces:
    mark = judge(key, text)
    tone = "answer" if mark.verdict in ("correct", "convention") else "fault"
    yield Paragraph(f"{SIGNS[mark.verdict]} {feedback(key, mark)}", tone)
    outcomes = {o.variant.id: o for o in (*mark.mistakes, *mark.conventions)[::-1]}
    for outcome in reversed(outcomes.values()):
        title = str(outcome.variant.title)
        yield Heading(title[0].upper() + title[1:])
        yield from side_by_side(key.right, outcome)
    if not outcomes:
        yield worked(key.right)


def answer_key(key: Key) -> Pieces:
    question = key.question
    plan = question.plan if question.quantity.validates else None
    yield Figures([(_("Expected"), key.right.answer.shown)])
    yield worked(key.right)
    yield note(conventions(question.settings, key.marker.bench.table, plan))
    gives = dict.fromkeys((str(o.variant.title), o.answer.shown) for o in key.mistakes)
    if gives:
        yield grid([_("known mistake"), _("gives")], gives)


def class_summary(marks: pd.DataFrame) -> Figures:
    students, worth = marks.student.nunique(), marks.groupby("question").out_of.first().sum()
    attention = in_doubt(marks).sum()
    return Figures(
        [
            (_("Students"), display(students)),
            (_("Mean mark"), f"{number(marks.points.sum() / students, 3)} / {number(worth)}"),
            (_("Known mistakes"), display(int((marks.verdict == "mistake").sum()))),
            (_("Answers to look at by hand"), display(int(attention))),
        ]
    )


def _in_short(verdict: str, ids: tuple[str, ...]) -> str:
    if ids:
        return f"{SIGNS[verdict]} {ids[0]}{' …' * (len(ids) > 1)}"
    return SIGNS[verdict] if verdict == "correct" else f"{SIGNS[verdict]} {VERDICTS[verdict]}"


def verdict_grid(marks: pd.DataFrame, book: pd.DataFrame) -> pd.DataFrame:
    """Aligned marks: students down and questions across, numbered as in `question_results`."""
    numbers = {question: f"Q{at + 1}" for at, question in enumerate(marks.question.unique())}
    cells: dict[str, dict[str, str]] = {}
    fields = marks[["student", "question", "verdict", "explanations"]]
    for student, question, verdict, ids in fields.values.tolist():
        cells.setdefault(student, {})[numbers[question]] = _in_short(verdict, ids)
    frame = pd.DataFrame(list(cells.values()), columns=list(numbers.values()))
    frame.insert(0, _("total"), book.iloc[:, -3])
    frame.insert(0, _("student"), list(cells))
    return frame


def legend() -> Paragraph:
    return note(" · ".join(f"{SIGNS[verdict]} {name}" for verdict, name in VERDICTS.items()))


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
    wrong = marks[marks.verdict == "mistake"]
    made = {
        (student, id)
        for student, ids in zip(wrong.student, wrong.explanations, strict=True)
        for id in ids
    }
    titles = {variant.id: variant.title for variant in MISTAKES}
    if counts := Counter(id for _student, id in sorted(made)).most_common():
        yield Heading(_("Most frequent mistakes"))
        yield grid(
            [_("consistent with"), "", _("Students")], [(titles[id], id, n) for id, n in counts]
        )


def student_feedback(rows: Sequence[Any]) -> Pieces:
    earned, worth = sum(row.points for row in rows), sum(row.out_of for row in rows)
    yield Paragraph(_("Total: {points} of {out_of}", points=earned, out_of=worth), "answer")
    lines = (
        (
            row.question,
            row.answer[:LONGEST_SHOWN_ANSWER],
            row.points,
            f"{SIGNS[row.verdict]} {row.feedback}",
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
