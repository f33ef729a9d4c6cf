from bayesdash.ui import controls, shell, widgets
from bayesdash.core.errors import DataError
from bayesdash.locale import _
from bayesdash.ui.show import show
from bayesdash.views import scatter

MOST_COMPONENTS, MOST_PAIRED, POINTS_IN_A_PAIR = 10, 5, 300

desk = shell.begin(
    "scatter", _("Look for classes that form clouds of their own: those are easy to tell apart.")
)
table = desk.table
table.require_numbers()
if len(table.numeric) < 2:
    raise DataError("A scatter plot needs two numeric columns. See Distributions for a single one.")

with controls.row():
    spaces = {"columns": _("Columns"), "components": _("Components")}
    usual = "components" if desk.settings().reduces else "columns"
    axes = None
    if widgets.segments(_("Axes"), "scatter.axes", spaces, usual) == "components":
        axes = desk.bench.components(desk.settings(components=MOST_COMPONENTS))
    names = list(axes.names if axes else table.numeric)
    views = {"2d": "2-D"} | ({"3d": "3-D", "pairs": _("Pairs")} if len(names) > 2 else {})
    view = widgets.segments(_("View"), "scatter.view", views)
    if view == "pairs":
        label = _("Columns")
        chosen = widgets.several(
            label, "scatter.pairs", names, names[:4], max_selections=MOST_PAIRED, width=480
        )
        chosen = chosen if len(chosen) > 1 else names[:2]
    else:
        chosen = [
            widgets.select(axis, f"scatter.{axis}", names, names[at % len(names)], width=180)
            for at, axis in enumerate("xyz"[: int(view[0])])
        ]

columns = [names.index(name) for name in chosen]
if view == "pairs":
    show(scatter.pairs(scatter.Cloud.of(table, axes, POINTS_IN_A_PAIR), columns))
elif view == "3d":
    show(scatter.space(scatter.Cloud.of(table, axes), columns))
else:
    show(scatter.plane(scatter.Cloud.of(table, axes), *columns))
