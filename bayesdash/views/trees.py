"""A drawn tree."""

from bayesdash.core.table import Block
from bayesdash.core.trees.tree import Node, Tree
from bayesdash.locale import _
from bayesdash.solutions.tree_steps import NodePath, label_at, tally
from bayesdash.steps.splits import outcome
from bayesdash.views import charts
from bayesdash.views.parts import Branch, Chart, Pieces, note

MOST_DRAWN_NODES = 45
MOST_BRANCHES = 30


def _depth_that_fits(top: Node) -> int:
    level = [top]
    drawn = 1
    depth = 0
    while level := [child for node in level for child in node.children[:MOST_BRANCHES]]:
        drawn += len(level)
        if depth and drawn > MOST_DRAWN_NODES:
            break
        depth += 1
    return depth


def drawn_paths(tree: Tree, top: NodePath) -> list[NodePath]:
    """The nodes that the picture holds when it starts at `top`."""

    def below(path: NodePath, node: Node, depth: int) -> list[NodePath]:
        children = enumerate(node.children[:MOST_BRANCHES] if depth else ())
        return [path, *(p for at, child in children for p in below((*path, at), child, depth - 1))]

    node = tree.along(top)[-1]
    return below(top, node, _depth_that_fits(node))


def top_for(tree: Tree, chosen: NodePath) -> NodePath:
    """The highest start from which the chosen node and its branches are in the picture."""
    wanted = (*chosen, 0) if tree.along(chosen)[-1].children else chosen
    tops = (chosen[:depth] for depth in range(len(chosen) + 1))
    return next((top for top in tops if wanted in drawn_paths(tree, top)), chosen)


def size(tree: Tree) -> str:
    depths = [len(path) for path, node in tree.root.walk() if node.test is None]
    return _("leaves: {leaves}, depth: {depth}", leaves=len(depths), depth=max(depths))


def passed_by(tree: Tree, row: Block) -> set[NodePath]:
    leaves = (path for path, _subset in tree.leaves_reached(row))
    return {path[:depth] for path in leaves for depth in range(len(path) + 1)}


def picture(
    tree: Tree, top: NodePath = (), stressed: frozenset[NodePath] | set[NodePath] = frozenset()
) -> Pieces:
    drawn = set(drawn_paths(tree, top))
    cut = []

    def branch(path: NodePath) -> Branch:
        *above, node = tree.along(path)
        edge = outcome(above[-1].test, path[-1]) if above and above[-1].test else ""
        counts = tally(tree, node.counts)
        if node.test is None:
            label = label_at(tree, path)
            name = tree.summary.table.classes[label]
            return Branch(edge, name, counts, charts.colour(label), path in stressed, ())
        paths = [below for at in range(len(node.children)) if (below := (*path, at)) in drawn]
        cut.append(len(paths) < len(node.children))
        title = f"{node.test.name} …" if cut[-1] else node.test.name
        return Branch(edge, title, counts, "", path in stressed, list(map(branch, paths)))

    yield branch(top)
    if any(cut) or top:
        yield note(_("Only part of the tree is drawn. Choose a node marked … to see below it."))


def icicle(root: Branch) -> Chart:
    """A drawn tree as a chart, for a notebook."""
    nodes = [root]
    parents = [""]
    for at, node in enumerate(nodes):
        nodes += node.children
        parents += [str(at)] * len(node.children)
    trace = {
        "type": "icicle",
        "ids": list(map(str, range(len(nodes)))),
        "parents": parents,
        "labels": [
            "<br>".join(map(charts.literal, filter(None, (n.edge, n.title, n.detail))))
            for n in nodes
        ],
        "marker": {"colors": [node.colour or charts.NEUTRAL for node in nodes]},
        "tiling": {"orientation": "v"},
        "textposition": "middle center",
    }
    return charts.chart(_("The whole tree"), [trace], {}, {})
