import streamlit as st

from bayesdash.ui import controls, shell, widgets
from bayesdash.core.families.words import Multinomial
from bayesdash.core.models import NAIVE_BAYES
from bayesdash.locale import _
from bayesdash.settings.wording import family_name
from bayesdash.ui.show import plain, progress, show
from bayesdash.views import distributions, validation

CURVES = ("normal", "lognormal", "gamma", "kernel", "poisson")
MOST_BUTTONS = 16

desk = shell.begin(
    "distributions",
    _("For each class, ask: asymmetric? one hump? discrete? The answers suggest a model."),
)
bench = desk.bench
table = desk.table
settings = desk.settings(model=NAIVE_BAYES.name)
view = bench.view(settings)
with st.spinner(_("Working…")):
    advice = bench.advice(settings)

if advice:
    overview = distributions.overview(advice, table.classes, str(desk.study.view.get("column")))
    show(distributions.suggestion(advice), overview)
    with controls.row():
        controls.reduce(desk)
        if settings.family != "auto" and any(entry.family != "normal" for entry in advice):
            label = _("Apply the advice to naive Bayes")
            widgets.button(
                label, lambda: desk.choose(model=NAIVE_BAYES.name, families="auto"), type="primary"
            )
        elif settings.family == "auto":
            widgets.button(_("Back to normal curves"), lambda: desk.choose(families=None))
    if settings.family == "auto":
        with progress() as report:
            before = bench.validation(
                desk.settings(model=NAIVE_BAYES.name, families="normal"), desk.plan
            )
            show(validation.before_and_after(before, bench.validation(settings, desk.plan, report)))

names = [*view.numeric, *table.nominal, *table.texts]
with controls.row():
    if len(names) <= MOST_BUTTONS:
        name = widgets.segments(_("Column"), "column", {name: plain(name) for name in names})
    else:
        name = widgets.select(_("Column"), "column", names, width=220)
    if name in view.numeric:
        column = view.numeric.index(name)
        usual_bins = min(max(round(len(table.labelled) ** 0.5), 5), 40)
        bins = widgets.amount(_("Bins"), "bins", usual_bins, (3, 100, 1), slider=True, width=200)
        titles = {family: family_name(family) for family in CURVES}
        usual = [family for family in CURVES if family in ("normal", advice[column].family)]
        drawn = widgets.several(_("Curves"), f"curves.{name}", titles, usual, width=380)

if name in view.numeric:
    factors = list(distributions.candidates(view, column, settings, drawn))
    left, right = st.columns([3, 2])
    with left:
        show(distributions.histograms(view, column, factors, bins))
    with right:
        show(distributions.quantile_plot(view, column))
    show(distributions.evidence(advice[column], table.classes))
elif name in table.texts:
    counted = Multinomial.fit(view, table.texts.index(name), settings)
    show(distributions.count_chart(counted, table.classes, _("occurrences")))
else:
    show(distributions.bar_chart(view, table.nominal.index(name)))
show(distributions.prior(view, settings))
