from itertools import islice

import streamlit as st

from bayesdash.ui import codes, controls, rows, shell, widgets
from bayesdash.core.models import MODELS, TREES
from bayesdash.locale import _
from bayesdash.settings.wording import conventions
from bayesdash.solutions import tree_steps
from bayesdash.solutions.document import grid
from bayesdash.solutions.explanation import decision
from bayesdash.ui.show import show
from bayesdash.views import trees
from bayesdash.views.parts import note, remarks

MOST_RULES = 200

desk = shell.begin(
    "trees",
    _("Each node tests the attribute that best tells the classes apart. The reason is below."),
)

with controls.row():
    algorithm = controls.of_a_kind(desk, _("Algorithm"), "algorithm", TREES, desk.tree)
    if MODELS[algorithm].prunes:
        controls.setting(desk, "prune")
    controls.reduce(desk)
    controls.prior_and_costs(desk, desk.settings(model=algorithm))
codes.offer_to_count(desk, desk.settings(model=algorithm))

with st.spinner(_("Working…")):
    tree = desk.bench.tree(desk.settings(model=algorithm))
picture = st.container()
nodes = {".".join(map(str, path)): path for path, _node in tree.root.walk()}
path = nodes.get(str(desk.study.view.get("node")), ())
top = trees.top_for(tree, path)
stressed = {path}

view, tab = widgets.tabs(
    "trees.tab", {"node": _("At a node"), "path": _("One row's path"), "rules": _("Rules")}
)
with tab:
    if view == "node":
        near = dict.fromkeys(
            [*(top[:depth] for depth in range(len(top))), *trees.drawn_paths(tree, top)]
        )
        titles = {".".join(map(str, at)): tree_steps.condition(tree, at) for at in near}
        widgets.select(_("Node"), "node", titles)
        show(desk.memo("node", (tree, path), lambda: list(tree_steps.node_steps(tree, path))))
    elif view == "path":
        rows.form(desk)
        row = rows.query(desk).cells
        top = ()
        stressed = trees.passed_by(tree, row)
        show(decision(tree, row), tree_steps.path_steps(tree, row))
    else:
        count = sum(node.test is None for _path, node in tree.root.walk())
        rules = ([rule] for rule in islice(tree_steps.rules(tree), MOST_RULES))
        show(grid([_("Rules")], rules, most_rows=MOST_RULES, total_rows=count))

with picture:
    show(
        trees.picture(tree, top, stressed),
        note(f"{conventions(tree.settings, desk.table)} · {trees.size(tree)}"),
        remarks(tree.notices),
    )
