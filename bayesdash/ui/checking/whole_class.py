"""A sheet of answers from a whole class."""

from functools import partial

import pandas as pd
import streamlit as st

from bayesdash.ui import controls, widgets
from bayesdash.core.errors import DataError
from bayesdash.locale import _
from bayesdash.marking.gradebook import (
    JUDGED,
    MOST_POINTS,
    aligned,
    gradebook,
    mark_all,
    set_by_hand,
)
from bayesdash.marking.sheets import MEGABYTES, Sheet, entries, guess_roles, read_sheet
from bayesdash.reading.examples import ROOT
from bayesdash.teaching.document import Heading
from bayesdash.ui.checking import scheme
from bayesdash.ui.show import download, plain, show, show_fault, show_frame
from bayesdash.ui.visit import Visit
from bayesdash.views import marks as views
from bayesdash.views.parts import note, remarks
from bayesdash.views.spreadsheet import as_csv

SAMPLE = ROOT / "data" / "tennis-answers.csv"
MOST_MAPPED_COLUMNS = 60
MOST_REVIEWED = 2000


def _take(visit: Visit, name: str, content: bytes, sheet: str | None = None) -> None:
    found = read_sheet(content, sheet)
    # A corrected file keeps its mapping.
    roles = {t: r for t, r in visit.choices.get("_roles", {}).items() if t in found.columns}
    visit.choose(_sheet=(name, content, sheet, found), _roles=roles)


def _try_sample(visit: Visit) -> None:
    visit.open_example("tennis")
    visit.forget("_roles")
    _take(visit, SAMPLE.name, SAMPLE.read_bytes())


def _mapping(visit: Visit, sheet: Sheet) -> None:
    """A form's export has its own titles, so any column can be tied to any question."""
    roles = guess_roles(sheet) | visit.choices["_roles"]
    fixed = {
        "": _("not marked"),
        "student": _("student"),
        "question": _("question"),
        "answer": _("answer"),
    }
    asked = [*scheme.questions(visit), *filter(None, roles.values())]
    options = fixed | {question: question for question in asked if question not in fixed}

    def keep(title: str, role: str) -> None:
        visit.choose(_roles=roles | {title: role or None})

    show(note(_("Say what each column holds. Choose a question of the assignment, or type one.")))
    with controls.row():
        for at, title in enumerate(list(roles)[:MOST_MAPPED_COLUMNS]):
            widgets.select(
                plain(title[:80]),
                f"role.{at}",
                options,
                roles[title] or "",
                partial(keep, title),
                accept_new_options=True,
                width=310,
            )


def _points(visit: Visit, sheet: Sheet, asked: list[str]) -> None:
    with controls.row():
        scheme.credit_controls()
    frame = pd.DataFrame(scheme.scheme(visit, asked).points.items(), columns=["question", "points"])
    columns = {
        "question": st.column_config.TextColumn(_("question"), disabled=True),
        "points": st.column_config.NumberColumn(_("points"), min_value=0, max_value=MOST_POINTS),
    }
    edited = widgets.editor(
        "points", (sheet, *asked), lambda: frame, column_config=columns, hide_index=True
    )
    if edited is not None:
        scheme.set_points(visit, dict(edited.values.tolist()))
    if asked != scheme.questions(visit):
        widgets.button(
            _("Make these the assignment's questions"), lambda: scheme.set_questions(visit, asked)
        )


def _by_hand(visit: Visit, marks: pd.DataFrame) -> pd.DataFrame:
    """The marks with the points that the assistant gives to the answers in doubt."""
    given, fields = visit.choices.get("_by_hand", {}), ["student", "question", "answer"]
    doubtful = marks[marks.review].head(MOST_REVIEWED)
    box = st.expander(_("Answers to look at by hand"), key="by-hand", on_change="rerun")
    if box.open:
        titles = _("student"), _("question"), _("answer"), _("points"), _("feedback")
        columns = dict(zip([*fields, "points", "feedback"], titles, strict=True))
        with box:
            show(note(_("Change the points where the verdict is unfair.")))
            edited = widgets.editor(
                "by-hand",
                id(marks),
                lambda: set_by_hand(doubtful, given)[list(columns)],
                column_config=columns,
                hide_index=True,
                disabled=[*fields, "feedback"],
            )
        if edited is not None:
            entries = map(tuple, doubtful[JUDGED].values.tolist())
            changed = edited.points.where(edited.points != doubtful.points)
            given = given | dict(zip(entries, changed, strict=True))
            visit.choose(_by_hand=given)
    return set_by_hand(marks, given) if given else marks


def tab(visit: Visit) -> None:
    with controls.row():
        label = _("An answer sheet, with a column per question or a row per answer")
        widgets.uploader(label, "sheet-file", partial(_take, visit), max_upload_size=MEGABYTES)
        widgets.button(
            _("Try a sample sheet"),
            lambda: _try_sample(visit),
            help=_("Made-up answers on the tennis table."),
        )
    if "_sheet" not in visit.choices:
        show(note(_("Names and marks are held in memory for you alone, and are never stored.")))
        return
    name, content, chosen, sheet = visit.choices["_sheet"]
    if len(sheet.sheets) > 1:
        widgets.select(
            _("Sheet"),
            "answers.sheet",
            sheet.sheets,
            chosen,
            partial(_take, visit, name, content),
            width=250,
        )
    try:
        found, notices = entries(sheet, visit.choices["_roles"])
    except DataError as fault:
        show_fault(fault)
        _mapping(visit, sheet)
        return
    asked = list(dict.fromkeys(entry.question for entry in found))
    scheme.plan_controls(visit, asked)
    label, mapped = _("Columns of the sheet"), bool(visit.choices["_roles"])
    if (box := st.expander(label, mapped, key=f"mapping.{mapped}", on_change="rerun")).open:
        with box:
            _mapping(visit, sheet)
    summary = st.container()
    if (box := st.expander(_("Points and credit"), key="credit", on_change="rerun")).open:
        with box:
            _points(visit, sheet, asked)
    marker, rules = scheme.marker(visit), scheme.scheme(visit, asked)
    inputs = marker, sheet, repr(visit.choices["_roles"]), repr(rules)
    with summary, st.spinner(_("Working…")):
        marks = visit.memo(
            "marks", inputs, lambda: aligned(mark_all(marker, found, rules, notices))
        )
    marks = _by_hand(visit, marks)
    with summary:
        _summary(name, marks)
    _details(marks)


def _summary(name: str, marks: pd.DataFrame) -> None:
    source = note(f"{_('File: {name}', name=name)} · {marks.attrs['conventions']}")
    show(views.class_summary(marks), source, remarks(marks.attrs["notices"]))
    book = gradebook(marks)
    with controls.row():
        download(_("Gradebook"), "gradebook.csv", lambda: as_csv(book), type="primary")
        download(_("Feedback to print"), "feedback.html", lambda: views.feedback_page(marks))
    show_frame(views.verdict_grid(marks, book), _("Verdicts by student and question"))
    show(views.legend())


def _details(marks: pd.DataFrame) -> None:
    show(views.question_results(marks), Heading(_("One student's feedback")))
    student = widgets.select(_("Student"), "_student", marks.student.unique().tolist(), width=290)
    show(views.student_feedback(list(marks[marks.student == student].itertuples())))
