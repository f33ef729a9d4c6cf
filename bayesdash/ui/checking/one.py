"""One student's number."""

from collections.abc import Callable

import numpy as np

from bayesdash.ui import controls, rows, widgets
from bayesdash.core.settings import GAUSSIAN, TREES
from bayesdash.locale import _
from bayesdash.marking.coverage import coverage
from bayesdash.marking.quantities import QUANTITIES, gaussian
from bayesdash.marking.quantities.bayes import POSTERIOR
from bayesdash.marking.quantities.quantity import Quantity
from bayesdash.marking.questions import slots_of
from bayesdash.ui.checking import scheme
from bayesdash.ui.show import show
from bayesdash.ui.visit import Visit
from bayesdash.views import marks
from bayesdash.views.parts import note, remarks

MOST_BRANCHES = 500


def _columns(visit: Visit, quantity: Quantity) -> list[str]:
    settings, table = visit.settings(), visit.table
    components = visit.bench.components(settings).names if settings.reduces else ()
    with_nominal = quantity.models == TREES or "cell" in slots_of(quantity)
    return [*components, *(table.features if with_nominal else table.numeric)]


def _cell(visit: Visit, quantity: Quantity) -> str:
    column, table = _column(visit, quantity), visit.table
    if column in table.nominal:
        levels = table.levels[table.nominal.index(column)]
        return f"{column}={widgets.select(_('Value'), 'ask.level', levels, width=170)}"
    value = widgets.text(_("Value"), f"ask.value.{column}", visit.row.get(column) or "0", width=130)
    return f"{column}={value}"


def _column(visit: Visit, quantity: Quantity) -> str:
    return widgets.select(_("Column"), "ask.column", _columns(visit, quantity), width=190)


def _row(visit: Visit, quantity: Quantity) -> str:
    if quantity.models == TREES:
        columns = zip(visit.table.nominal, visit.table.levels, strict=True)
        tests = [f"{name}={level}" for name, levels in columns for level in levels][:MOST_BRANCHES]
        return ";".join(
            widgets.several(_("Branch"), "ask.branch", tests, tests[:1], width=300) or tests[:1]
        )
    if visit.row_number:
        return f"row {visit.row_number}"
    pairs = [f"{name}={value}" for name, value in visit.row.items() if value] or [
        f"{visit.table.features[0]}=?"
    ]
    return (";" if any("," in pair for pair in pairs) else ",").join(pairs)


SLOTS: dict[str, Callable[[Visit, Quantity], object]] = {
    "label": lambda visit, _q: widgets.select(
        _("Class"), "ask.label", visit.table.classes, visit.table.classes[-1], width=150
    ),
    "index": lambda _v, _q: widgets.amount(_("Number"), "ask.index", 1, (1, 2000, 1), width=130),
    "column": _column,
    "cell": _cell,
    "row": _row,
}


def _applies(visit: Visit, quantity: Quantity) -> bool:
    if quantity.models == TREES:
        return bool(visit.table.nominal) or "row" not in slots_of(quantity)
    needs_numbers = quantity in gaussian.QUANTITIES or "column" in slots_of(quantity)
    return bool(visit.table.numeric) or not needs_numbers


def tab(visit: Visit) -> None:
    quantities = {q.pattern: q for q in QUANTITIES if _applies(visit, q)}
    titles = {pattern: quantity.title for pattern, quantity in quantities.items()}
    usual = "cv_error" if visit.options()["model"] in GAUSSIAN else None
    with controls.row():
        quantity = quantities[widgets.select(_("Quantity"), "ask", titles, usual, width=290)]
        parts = {slot: SLOTS[slot](visit, quantity) for slot in slots_of(quantity)}
        if quantity.validates:
            controls.plan(visit)
    if "row" in parts and quantity.models != TREES:
        rows.form(visit)
    question = quantity.pattern.format(**parts)
    key = scheme.marker(visit).key(question)
    several = isinstance(key.right.answer.value, np.ndarray)
    with controls.row():
        hint = (
            _("Paste it as MATLAB, Octave, R or numpy prints it")
            if several
            else "0.28 · 1/8 · 12,5 %"
        )
        answer = widgets.text(
            _("The student's answer"), "_answer", lines=several, placeholder=hint, width=450
        )
        asked = scheme.questions(visit)
        widgets.button(
            _("Add to the assignment"),
            lambda: scheme.set_questions(visit, [*asked, question]),
            disabled=question in asked,
        )
    hidden = []
    if quantity is POSTERIOR and key.question.settings.model == "naive-bayes":
        hidden = visit.memo("hidden", key, lambda: coverage(key.marker, [key]))
    show(
        marks.verdict_of(key, answer) if answer.strip() else marks.answer_key(key),
        marks.hidden_by(hidden),
        remarks(key.question.notices),
        note(_("In an answer sheet this question is written: {question}", question=question)),
    )
