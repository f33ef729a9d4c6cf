"""A sheet of answers from a whole class."""

from functools import partial

import pandas as pd
import streamlit as st

from bayesdash.core.errors import DataError
from bayesdash.locale import _
from bayesdash.marking.gradebook import MOST_POINTS, gradebook, mark_all
from bayesdash.marking.sheets import MEGABYTES, Sheet, entries, guess_roles, read_sheet
from bayesdash.reading.examples import ROOT
from bayesdash.teaching.document import Heading
from bayesdash.ui import controls, widgets
from bayesdash.ui.checking import scheme
from bayesdash.ui.show import download, plain, show, show_fault, show_frame
from bayesdash.ui.visit import Visit
from bayesdash.views import marks as views
from bayesdash.views.parts import note, remarks
from bayesdash.views.spreadsheet import as_csv

SAMPLE = ROOT / "data" / "tennis-answers.csv"
MOST_MAPPED_COLUMNS = 60


def _take(visit: Visit, name: str, content: bytes, sheet: str | None = None) -> None:
    try:
        visit.choose(_sheet=(name, content, sheet, read_sheet(content, sheet)), _roles={})
    except DataError as fault:
        visit.messages.append(fault)


def _try_sample(visit: Visit) -> None:
    visit.open_example("tennis")
    visit.choose(**{"check.tab": "class"})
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

    def keep(title: str, role: str) -> None:
        visit.choose(_roles=roles | {title: role or None})

    show(note(_("Say what each column holds. Choose a question of the assignment, or type one.")))
    with controls.row():
        for at, title in enumerate(list(roles)[:MOST_MAPPED_COLUMNS]):
            options = {question: question for question in asked} | fixed
            options = {role: options[role] for role in (*fixed, *asked)}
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
    edited = widgets.editor("points", (sheet, *asked), lambda: frame, column_config=columns)
    if edited is not None:
        scheme.set_points(visit, dict(edited.values.tolist()))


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
    results, options = st.container(), st.container()
    with options:
        if (box := st.expander(_("Columns of the sheet"), key="mapping", on_change="rerun")).open:
            with box:
                _mapping(visit, sheet)
        if (box := st.expander(_("Points and credit"), key="credit", on_change="rerun")).open:
            with box:
                _points(visit, sheet, asked)
    marker, rules = scheme.marker(visit), scheme.scheme(visit, asked)
    inputs = marker, sheet, repr(visit.choices["_roles"]), repr(rules)
    with results, st.spinner(_("Working…")):
        marks = visit.memo("marks", inputs, lambda: mark_all(marker, found, rules, notices))
    with results:
        _summary(name, marks)
    _details(marks)


def _summary(name: str, marks: pd.DataFrame) -> None:
    show(
        views.class_summary(marks),
        note(_("File: {name}", name=name)),
        remarks(marks.attrs["notices"]),
    )
    book = gradebook(marks)
    with controls.row():
        download(_("Gradebook"), "gradebook.csv", lambda: as_csv(book), type="primary")
        download(_("Feedback to print"), "feedback.html", lambda: views.feedback_page(marks))
    show_frame(views.verdict_grid(marks, book), _("Verdicts by student and question"))


def _details(marks: pd.DataFrame) -> None:
    show(views.question_results(marks), Heading(_("One student's feedback")))
    student = widgets.select(_("Student"), "_student", marks.student.unique().tolist(), width=290)
    show(views.student_feedback(list(marks[marks.student == student].itertuples())))
