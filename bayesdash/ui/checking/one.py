"""One student's number."""

from collections.abc import Callable

import numpy as np

from bayesdash.ui import controls, rows, widgets
from bayesdash.core.settings import GAUSSIAN
from bayesdash.locale import _
from bayesdash.marking.asking.coverage import coverage
from bayesdash.marking.asking.quantities import (
    CUTTING,
    OF_A_COLUMN,
    OF_A_GAUSSIAN,
    OF_PCA,
    POSTERIOR,
    QUANTITIES,
    Quantity,
)
from bayesdash.marking.asking.questions import slots_of
from bayesdash.ui.checking import rules
from bayesdash.ui.checking.desk import MarkingDesk
from bayesdash.ui.show import show
from bayesdash.views import marks
from bayesdash.views.parts import note, remarks

MOST_BRANCHES = 500


def _needs_numbers(quantity: Quantity) -> bool:
    return quantity.models == CUTTING or quantity in (*OF_A_COLUMN, *OF_PCA, *OF_A_GAUSSIAN)


def _columns(desk: MarkingDesk, quantity: Quantity) -> list[str]:
    settings, table = desk.settings(), desk.table
    components = desk.bench.components(settings).names if settings.reduces else ()
    return [*components, *(table.numeric if _needs_numbers(quantity) else table.features)]


def _cell(desk: MarkingDesk, quantity: Quantity) -> str:
    column, table = _column(desk, quantity), desk.table
    if column in table.nominal:
        levels = table.levels[table.nominal.index(column)]
        return f"{column}={widgets.select(_('Value'), 'ask.level', levels, width=170)}"
    return f"{column}={_number(desk, column)}"


def _number(desk: MarkingDesk, column: str) -> str:
    return widgets.text(_("Value"), f"ask.value.{column}", desk.row.get(column) or "0", width=130)


def _cut(desk: MarkingDesk, quantity: Quantity) -> str:
    column = _column(desk, quantity)
    return f"{column}<={_number(desk, column)}"


def _column(desk: MarkingDesk, quantity: Quantity) -> str:
    return widgets.select(_("Column"), "ask.column", _columns(desk, quantity), width=190)


def _row(desk: MarkingDesk, quantity: Quantity) -> str:
    if "tree" in quantity.parts:
        columns = zip(desk.table.nominal, desk.table.levels, strict=True)
        tests = [f"{name}={level}" for name, levels in columns for level in levels][:MOST_BRANCHES]
        return ";".join(
            widgets.several(_("Branch"), "ask.branch", tests, tests[:1], width=300) or tests[:1]
        )
    if desk.row_number:
        return f"row {desk.row_number}"
    pairs = [f"{name}={value}" for name, value in desk.row.items() if value] or [
        f"{desk.table.features[0]}=?"
    ]
    return (";" if any("," in pair for pair in pairs) else ",").join(pairs)


SLOTS: dict[str, Callable[[MarkingDesk, Quantity], object]] = {
    "label": lambda desk, _q: widgets.select(
        _("Class"), "ask.label", desk.table.classes, desk.table.classes[-1], width=150
    ),
    "index": lambda _v, _q: widgets.amount(_("Number"), "ask.index", 1, (1, 2000, 1), width=130),
    "column": _column,
    "cell": _cell,
    "cut": _cut,
    "row": _row,
    "x": _row,
}


def _applies(desk: MarkingDesk, quantity: Quantity) -> bool:
    if "tree" in quantity.parts and "row" in slots_of(quantity) and not desk.table.nominal:
        return False
    return bool(desk.table.numeric) or not _needs_numbers(quantity)


def tab(desk: MarkingDesk) -> None:
    quantities = {q.pattern: q for q in QUANTITIES if _applies(desk, q)}
    titles = {pattern: quantity.title for pattern, quantity in quantities.items()}
    usual = "cv_error" if desk.options()["model"] in GAUSSIAN else None
    with controls.row():
        quantity = quantities[widgets.select(_("Quantity"), "ask", titles, usual, width=290)]
        parts = {slot: SLOTS[slot](desk, quantity) for slot in slots_of(quantity)}
    if quantity.validates:
        rules.fold_controls(desk)
    if parts.keys() & {"row", "x"} and "tree" not in quantity.parts:
        rows.form(desk)
    question = quantity.pattern.format(**parts)
    key = desk.marker.key(question)
    several = isinstance(key.right.step.value, np.ndarray)
    with controls.row():
        hint = (
            _("Paste it as MATLAB, Octave, R or numpy prints it")
            if several
            else "0.28 · 1/8 · 12,5 %"
        )
        answer = widgets.text(
            _("The student's answer"),
            "answer",
            desk.marking.typed_answer,
            lambda text: desk.amend(typed_answer=text),
            lines=several,
            placeholder=hint,
            width=450,
        )
        asked = desk.questions
        widgets.button(
            _("Add to the assignment"),
            lambda: desk.set_questions(dict(desk.marking.scheme.of([*asked, question]).points)),
            disabled=question in asked,
        )
    hidden = []
    if quantity is POSTERIOR and key.question.settings.model == "naive-bayes":
        hidden = desk.memo("hidden", key, lambda: coverage(key.marker, [key]))
    show(
        marks.verdict_of(key, answer) if answer.strip() else marks.answer_key(key),
        marks.hidden_by(hidden),
        remarks([*key.question.notices, *key.arbitrary_axes]),
        note(_("In an answer sheet this question is written: {question}", question=question)),
    )
