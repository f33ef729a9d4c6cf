from bayesdash.ui import controls, shell, widgets
from bayesdash.locale import _
from bayesdash.ui.show import download, show
from bayesdash.views import pca
from bayesdash.views.spreadsheet import as_csv

visit = shell.begin(
    "pca", _("Look for where the running total first reaches α: that many components are kept.")
)
visit.table.require_numbers()


def keep_alpha(alpha: float) -> None:
    visit.choose(alpha=alpha, pca=alpha if visit.settings().reduces else None, components=None)


with controls.row():
    label = _("α, the share of the variance to keep")
    widgets.amount(
        label, "alpha", visit.alpha, (0.01, 1.0, 0.01), keep_alpha, slider=True, width=330
    )
    help = _("Divide each column by its standard deviation first. LOG770 does not.")
    widgets.toggle(_("Standardise"), "standardize", False, help=help)
    controls.reduce(visit)
    controls.log770_protocol(visit)

data, settings = visit.data, visit.settings(pca=visit.alpha)
found = visit.bench.components(settings)
show(pca.variance(data.table, found, settings), pca.five_steps(data.table, found, settings))
download(_("Z as CSV"), "Z.csv", lambda: as_csv(pca.scores_frame(data, found)))
