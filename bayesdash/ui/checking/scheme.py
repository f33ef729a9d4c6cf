"""The marker, questions and points that the tabs share."""

from functools import partial

import streamlit as st

from bayesdash.ui import controls, widgets
from bayesdash.locale import _
from bayesdash.marking.causes.conventions import CONVENTIONS
from bayesdash.marking.gradebook import Scheme
from bayesdash.marking.key import Marker
from bayesdash.marking.questions import asks_for_validation
from bayesdash.marking.ready import ready_questions
from bayesdash.ui.show import plain, show
from bayesdash.ui.visit import Visit
from bayesdash.views.parts import note

RULES = ("convention_credit", "imprecise_credit", "carried_credit", "digits", "conventions")


def scheme(visit: Visit, questions: list[str]) -> Scheme:
    stored = Scheme(visit.choices.get("_points", {}))
    credits = {name: visit.choices[f"_{name}"] for name in RULES if f"_{name}" in visit.choices}
    return Scheme({question: stored.worth(question) for question in questions}, **credits)


def marker(visit: Visit) -> Marker:
    options, rules = visit.options(), scheme(visit, [])
    inputs = options, rules.digits, rules.conventions
    return visit.memo("marker", repr(inputs), lambda: Marker(visit.bench, *inputs))


def questions(visit: Visit) -> list[str]:
    """The assistant's own, or else the lab's ready set."""
    return visit.choices.get("_questions") or ready_questions(marker(visit))


def set_questions(visit: Visit, texts: list[str]) -> None:
    """From outside the editor, which must then start afresh."""
    visit.choose(
        _questions=list(dict.fromkeys(texts)), _edition=visit.choices.get("_edition", 0) + 1
    )


def set_points(visit: Visit, points: dict[str, float]) -> None:
    usable = {question: value if value >= 0 else 1.0 for question, value in points.items()}
    visit.choose(_points=visit.choices.get("_points", {}) | usable)


def fold_controls(visit: Visit) -> None:
    with controls.row():
        controls.plan(visit)
        controls.log770_protocol(visit)
    left_open = marker(visit).open
    if visit.plan.folds != "loo" and "folds" in left_open:
        text = _("No split is stated, so a student may use any, and E alone proves little.")
        show(note(text))


def plan_controls(visit: Visit, texts: list[str]) -> None:
    if any(map(asks_for_validation, texts)):
        fold_controls(visit)


def convention_controls(visit: Visit) -> None:
    """What a student may do another way and keep the mark."""

    def keep(name: str, is_open: bool) -> None:
        visit.choose(_conventions={**scheme(visit, []).conventions, name: is_open})

    with st.popover(
        _("Left open"), icon=":material/rule:", key="left-open", on_change="rerun"
    ) as box:
        if not box.open:
            return
        show(
            note(_("What is ticked may be done either way. Otherwise only the key's way is right."))
        )
        current = marker(visit)
        for name in current.bearing():
            label = plain(str(CONVENTIONS[name].title))
            widgets.tick(label, f"open.{name}", name in current.open, partial(keep, name))
        if current.conventions:
            widgets.button(_("Follow the settings again"), lambda: visit.forget("_conventions"))


def credit_controls() -> None:
    usual, share = Scheme(), (0.0, 1.0, 0.25)
    widgets.amount(
        _("Credit for another convention"),
        "_convention_credit",
        usual.convention_credit,
        share,
        width=230,
    )
    widgets.amount(
        _("Credit for a carried error"), "_carried_credit", usual.carried_credit, share, width=230
    )
    widgets.amount(
        _("Credit for too few digits"),
        "_imprecise_credit",
        usual.imprecise_credit,
        share,
        width=230,
    )
    widgets.amount(_("Significant digits required"), "_digits", usual.digits, (1, 12, 1), width=230)
