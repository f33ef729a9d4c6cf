"""One student's number."""

from collections.abc import Callable

import numpy as np

from bayesdash.ui import controls, rows, widgets
from bayesdash.core.settings import GAUSSIAN
from bayesdash.locale import _
from bayesdash.marking.coverage import coverage
from bayesdash.marking.quantities import (
    CUTTING,
    OF_A_COLUMN,
    OF_A_GAUSSIAN,
    OF_PCA,
    POSTERIOR,
    QUANTITIES,
    Quantity,
)
from bayesdash.marking.questions import slots_of
from bayesdash.ui.checking import scheme
from bayesdash.ui.show import show
from bayesdash.ui.visit import Visit
from bayesdash.views import marks
from bayesdash.views.parts import note, remarks

MOST_BRANCHES = 500


def _needs_numbers(quantity: Quantity) -> bool:
    return quantity.models == CUTTING or quantity in (*OF_A_COLUMN, *OF_PCA, *OF_A_GAUSSIAN)


def _columns(visit: Visit, quantity: Quantity) -> list[str]:
    settings, table = visit.settings(), visit.table
    components = visit.bench.components(settings).names if settings.reduces else ()
    return [*components, *(table.numeric if _needs_numbers(quantity) else table.features)]


def _cell(visit: Visit, quantity: Quantity) -> str:
    column, table = _column(visit, quantity), visit.table
    if column in table.nominal:
        levels = table.levels[table.nominal.index(column)]
        return f"{column}={widgets.select(_('Value'), 'ask.level', levels, width=170)}"
    return f"{column}={_number(visit, column)}"


def _number(visit: Visit, column: str) -> str:
    return widgets.text(_("Value"), f"ask.value.{column}", visit.row.get(column) or "0", width=130)


def _cut(visit: Visit, quantity: Quantity) -> str:
    column = _column(visit, quantity)
    return f"{column}<={_number(visit, column)}"


def _column(visit: Visit, quantity: Quantity) -> str:
    return widgets.select(_("Column"), "ask.column", _columns(visit, quantity), width=190)


def _row(visit: Visit, quantity: Quantity) -> str:
    if "tree" in quantity.parts:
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
    "cut": _cut,
    "row": _row,
    "x": _row,
}


def _applies(visit: Visit, quantity: Quantity) -> bool:
    if "tree" in quantity.parts and "row" in slots_of(quantity) and not visit.table.nominal:
        return False
    return bool(visit.table.numeric) or not _needs_numbers(quantity)


def tab(visit: Visit) -> None:
    quantities = {q.pattern: q for q in QUANTITIES if _applies(visit, q)}
    titles = {pattern: quantity.title for pattern, quantity in quantities.items()}
    usual = "cv_error" if visit.options()["model"] in GAUSSIAN else None
    with controls.row():
        quantity = quantities[widgets.select(_("Quantity"), "ask", titles, usual, width=290)]
        parts = {slot: SLOTS[slot](visit, quantity) for slot in slots_of(quantity)}
    if quantity.validates:
        scheme.fold_controls(visit)
    if parts.keys() & {"row", "x"} and "tree" not in quantity.parts:
        rows.form(visit)
    question = quantity.pattern.format(**parts)
    key = scheme.marker(visit).key(question)
    several = isinstance(key.right.step.value, np.ndarray)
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
        remarks([*key.question.notices, *key.arbitrary_axes]),
        note(_("In an answer sheet this question is written: {question}", question=question)),
    )
