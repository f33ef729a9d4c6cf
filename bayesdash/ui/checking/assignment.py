"""Setting the questions, and what goes with them."""

from functools import partial

import pandas as pd
import streamlit as st

from bayesdash.ui import controls, widgets
from bayesdash.core.errors import DataError
from bayesdash.locale import _
from bayesdash.marking.assignment import Assignment, open_assignment, require_savable, save
from bayesdash.marking.coverage import coverage
from bayesdash.marking.gradebook import MOST_POINTS
from bayesdash.marking.sheets import MOST_QUESTIONS
from bayesdash.teaching.document import Paragraph, grid
from bayesdash.ui.checking import scheme
from bayesdash.ui.show import download, show, show_fault
from bayesdash.ui.visit import Visit
from bayesdash.views import marks
from bayesdash.views.parts import note
from bayesdash.views.spreadsheet import as_csv


def _open(visit: Visit, name: str, content: bytes) -> None:
    saved = open_assignment(content)
    visit.open_loaded(name, saved.data)
    visit.choose(**saved.options, **{f"_{n}": getattr(saved.scheme, n) for n in scheme.RULES})
    scheme.set_questions(visit, list(saved.scheme.points))
    scheme.set_points(visit, dict(saved.scheme.points))


def _edit_questions(visit: Visit) -> None:
    def frame() -> pd.DataFrame:
        points = scheme.scheme(visit, scheme.questions(visit)).points
        return pd.DataFrame(points.items(), columns=["question", "points"])

    columns = {
        "question": st.column_config.TextColumn(_("question")),
        "points": st.column_config.NumberColumn(
            _("points"), min_value=0, max_value=MOST_POINTS, default=1
        ),
    }
    version = visit.choices.get("_edition"), visit.bench, repr(visit.options())
    edited = widgets.editor(
        "questions", version, frame, column_config=columns, hide_index=True, num_rows="dynamic"
    )
    if edited is not None:
        lines = edited.dropna(subset="question").head(MOST_QUESTIONS).astype({"points": float})
        points = {text.strip(): worth for text, worth in lines.values.tolist() if text.strip()}
        visit.choose(_questions=list(points))
        scheme.set_points(visit, points)


def tab(visit: Visit) -> None:
    show(note(_("Edit the questions here, or build one from menus under “One answer”.")))
    _edit_questions(visit)
    marker, asked, keys, lines = scheme.marker(visit), scheme.questions(visit), {}, []
    scheme.plan_controls(visit, asked)
    for number, text in enumerate(asked, 1):
        try:
            keys[number] = marker.key(text)
            lines.append((f"Q{number}", text, keys[number].right.step.shown))
        except DataError as fault:
            show(
                Paragraph(_("“{question}” is not marked. {why}", question=text, why=fault), "fault")
            )
    with controls.row():
        download(
            _("Blank answer sheet"),
            "answers.csv",
            lambda: as_csv(pd.DataFrame(columns=["student", *asked])),
        )
        download(_("Worked answer key"), "key.html", lambda: marks.key_page(list(keys.values())))
        try:
            require_savable(visit.data)
            whole = Assignment(visit.data, visit.options(), scheme.scheme(visit, asked))
            download(_("Save the assignment"), "assignment.json", lambda: save(whole))
        except DataError as fault:
            show_fault(fault)
        if visit.choices.get("_questions"):
            widgets.button(
                _("Back to the ready questions"), lambda: scheme.set_questions(visit, [])
            )
    with st.spinner(_("Working…")):
        found = visit.memo(
            "coverage", (marker, *asked), lambda: coverage(marker, list(keys.values()))
        )
    show(
        grid(["", _("question"), _("expected")], lines, most_rows=MOST_QUESTIONS),
        marks.blind_spots(found, list(keys)),
    )
    widgets.uploader(
        _("Open a saved assignment"), "assignment-file", partial(_open, visit), max_upload_size=20
    )
