from bayesdash.ui import controls, shell, widgets
from bayesdash.core.models import GAUSSIAN
from bayesdash.core.training import set_aside
from bayesdash.locale import _
from bayesdash.settings.wording import conventions
from bayesdash.ui.show import show
from bayesdash.views import gaussian
from bayesdash.views.parts import note, remarks

desk = shell.begin(
    "gaussian",
    _("Each class is a Gaussian. Look at the border, where the decision changes."),
)
bench = desk.bench
desk.table.require_numbers()

with controls.row():
    kind = controls.of_a_kind(
        desk, _("Covariance"), "model", GAUSSIAN, desk.study.options.get("model")
    )
    settings = desk.settings(model=kind)
    pickers = controls.row(width="content")
    controls.reduce(desk)
    controls.prior_and_costs(desk, settings)

model = bench.classifier(settings)
assert model.gaussian
names = list(model.gaussian.names)
shown = names[:2]
if len(names) > 2:
    with pickers:
        x = widgets.select("x", "gaussian.x", names, width=180)
        shown = [x, widgets.select("y", "gaussian.y", [n for n in names if n != x], width=180)]

predicted = bench.remember(("predicted", settings), lambda: model.classify(bench.table.cells))
show(
    gaussian.regions(model, predicted, [names.index(name) for name in shown]),
    note(conventions(settings, bench.table)),
    remarks([*set_aside(bench.summary, settings), *model.notices]),
    gaussian.parameters(model),
)
