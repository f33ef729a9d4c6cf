import streamlit as st

from bayesdash.ui import controls, rows, shell, widgets
from bayesdash.analysis.probing import counted_rows
from bayesdash.core.bayes import Classifier
from bayesdash.locale import _
from bayesdash.settings.wording import conventions
from bayesdash.solutions import explanation
from bayesdash.steps.calculation import calculate
from bayesdash.steps.terms import AbsentWords
from bayesdash.ui.show import show
from bayesdash.views import prediction
from bayesdash.views.data import rows_grid
from bayesdash.views.parts import note, remarks

desk = shell.begin(
    "predict",
    _("Describe one row. A field may be left unknown (?), or given a value that the table lacks."),
)
table = desk.table
table.require_classes()

controls.classifier(desk)
rows.form(desk)

with st.spinner(_("Working…")):
    model = desk.bench.model(desk.settings())
query = rows.query(desk)
show(
    prediction.answer(model, query.cells),
    note(conventions(model.settings, table)),
    remarks([*model.notices, *query.notices]),
)

calculation = calculate(model, query.cells) if isinstance(model, Classifier) else None
used = dict.fromkeys(calculation.used if calculation else ())
terms = [term for term in used if not isinstance(term, AbsentWords)]
views = {"steps": _("Steps"), "evidence": _("Evidence")}
views |= {"counted": _("Rows counted")} if terms else {}
view, tab = widgets.tabs(
    "predict.tab", views | {"presets": _("Other tools"), "many": _("Many rows")}
)
with tab:
    if view == "steps":
        show(explanation.steps(model, query))
    elif view == "evidence":
        show(prediction.evidence(model, query.cells), prediction.what_if(model, query.cells))
    elif view == "counted":
        assert calculation
        with controls.row():
            titles = {at: term.title for at, term in enumerate(terms)}
            term = terms[widgets.select(_("Factor"), "factor", titles, width=280)]
            label = widgets.select(
                _("Class"), "factor.class", dict(enumerate(table.classes)), width=180
            )
        factor = calculation.estimates.factor(term, label)
        counted = counted_rows(calculation.model, term, label)
        show(rows_grid(desk.data, counted, term.factor.name, f"{factor.label} = {factor.written}"))
    elif view == "presets":
        show(prediction.under_presets(desk.bench, model.settings, query.cells))
    else:
        rows.many(desk, model)
