from bayesdash.ui import codes, controls, shell, widgets
from bayesdash.locale import _
from bayesdash.ui.checking import assignment, labels, one, scheme, whole_class

visit = shell.begin(
    "check",
    _("Set the model as the assignment does, then see what gives a student's number."),
)
visit.table.require_classes()

TABS = {
    "one": (_("One answer"), one.tab),
    "class": (_("A class"), whole_class.tab),
    "labels": (_("Predicted labels"), labels.tab),
    "assignment": (_("Assignment"), assignment.tab),
}

with controls.classifier(visit):
    scheme.convention_controls(visit)
codes.offer_to_count(visit, visit.settings())

view, tab = widgets.tabs("check.tab", {name: title for name, (title, _fill) in TABS.items()})
with tab:
    TABS[view][1](visit)
