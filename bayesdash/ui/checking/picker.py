"""A student's text, in which the assistant points out an answer."""

from pathlib import Path

import streamlit as st

from bayesdash.ui import internals, widgets
from bayesdash.locale import _
from bayesdash.marking.finding.printed import numbers_in
from bayesdash.marking.picks import Picked, with_picked
from bayesdash.ui.checking.desk import MarkingDesk
from bayesdash.work.packing import fingerprint

MOST_CLICKABLE = 5000

_component = st.components.v2.component(
    "bayesdash_picker",
    html='<section class="bd picker"><div class="output"></div><button></button></section>',
    js=Path(__file__).with_suffix(".js").read_text("utf-8"),
    isolate_styles=False,
)


def keep(desk: MarkingDesk, answers: Picked) -> None:
    desk.amend_answers("marks", picks=with_picked(desk.roster, desk.answers.picks, answers))


def _pieces(text: str, found: tuple[int, int] | None) -> list[tuple[str, str]]:
    """The text cut at each number, and round the answer that was found."""
    spans = [(*number, "number") for number in numbers_in(text)[:MOST_CLICKABLE]]
    if found:
        spans = [span for span in spans if span[1] <= found[0] or span[0] >= found[1]]
        spans = sorted([*spans, (*found, "found")])
    pieces, at = [], 0
    for start, end, kind in spans:
        pieces += [(text[at:start], ""), (text[start:end], kind)]
        at = end
    return [*pieces, (text[at:], "")]


def draw(desk: MarkingDesk, name: str, student: str, question: str) -> None:
    text, place = desk.roster.texts[student], desk.automatic_marks.places[student].get(question)
    found = (place.start, place.end) if place else None
    if (answer := desk.picked.get((student, question))) is not None:
        found = (
            (text.index(answer), text.index(answer) + len(answer))
            if answer and answer in text
            else None
        )
    key = f"{name}-{fingerprint((student, question))[:12]}"

    def picked() -> None:
        keep(desk, {(student, question): str(internals.widget_value(key)["picked"])})

    data = {"pieces": _pieces(text, found), "label": _("Take the selected text")}
    _component(key=key, data=data, on_picked_change=widgets.acting(picked))
