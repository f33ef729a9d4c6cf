"""The marker, questions and points that the tabs share."""

from bayesdash.ui import controls, widgets
from bayesdash.locale import _
from bayesdash.marking.gradebook import Scheme
from bayesdash.marking.key import Marker
from bayesdash.marking.questions import asks_for_validation
from bayesdash.marking.ready import ready_questions
from bayesdash.ui.visit import Visit

CREDITS = ("convention_credit", "imprecise_credit", "digits")


def scheme(visit: Visit, questions: list[str]) -> Scheme:
    stored = Scheme(visit.choices.get("_points", {}))
    credits = {name: visit.choices[f"_{name}"] for name in CREDITS if f"_{name}" in visit.choices}
    return Scheme({question: stored.worth(question) for question in questions}, **credits)


def marker(visit: Visit) -> Marker:
    options, digits = visit.options(), scheme(visit, []).digits
    return visit.memo(
        "marker", (repr(options), digits), lambda: Marker(visit.bench, options, digits)
    )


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


def plan_controls(visit: Visit, texts: list[str]) -> None:
    if any(map(asks_for_validation, texts)):
        with controls.row():
            controls.plan(visit)
            controls.log770_protocol(visit)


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
        _("Credit for too few digits"),
        "_imprecise_credit",
        usual.imprecise_credit,
        share,
        width=230,
    )
    widgets.amount(_("Significant digits required"), "_digits", usual.digits, (1, 12, 1), width=230)
