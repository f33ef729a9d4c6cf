"""A tree in words: its rules, one row's path, and the arithmetic at a node."""

from collections.abc import Iterator

import numpy as np

from bayesdash.core.factor import log
from bayesdash.core.scoring import decide, with_costs
from bayesdash.core.table import Block, Floats
from bayesdash.core.trees.entropy import ROUNDING
from bayesdash.core.trees.learning import above_average, merits, subset_at
from bayesdash.core.trees.search import Search
from bayesdash.core.trees.tree import Test, Tree
from bayesdash.locale import _, number
from bayesdash.solutions.document import MOST_ROWS, Heading, Paragraph, Part, grid
from bayesdash.steps.splits import NodeSteps, outcome

NodePath = tuple[int, ...]


def condition(tree: Tree, path: NodePath) -> str:
    tests = [(node.test, branch) for node, branch in zip(tree.along(path), path, strict=False)]
    return " ∧ ".join(f"{test.name} {outcome(test, at)}" for test, at in tests if test) or _(
        "all rows"
    )


def label_at(tree: Tree, path: NodePath) -> int:
    scores = with_costs(log(tree.votes(path))[:, None], tree.settings, tree.summary.table)
    return int(decide(scores)[0])


def tally(tree: Tree, counts: Floats) -> str:
    pairs = zip(tree.summary.table.classes, counts, strict=True)
    return " · ".join(f"{label}: {number(count, 4)}" for label, count in pairs if count) or _(
        "no rows"
    )


def rules(tree: Tree) -> Iterator[str]:
    classes = tree.summary.table.classes
    for path, node in tree.root.walk():
        if node.test is None:
            label = classes[label_at(tree, path)]
            yield f"{condition(tree, path)} → {label}  ({tally(tree, node.counts)})"


def path_steps(tree: Tree, row: Block) -> Iterator[Part]:
    leaves = [(path, float(subset.weights[0])) for path, subset in tree.leaves_reached(row)]
    yield Heading(_("Path"))
    if len(leaves) > 1:
        yield Paragraph(_("An unknown value goes down every branch, in proportion to its rows."))
    counts = [tree.along(path)[-1].counts for path, _weight in leaves]
    yield grid(
        [_("tests passed"), _("weight"), _("training rows at the leaf")],
        (
            [condition(tree, path), weight, tally(tree, at)]
            for (path, weight), at in zip(leaves, counts, strict=True)
        ),
        total_rows=len(leaves),
    )
    if not all(at.any() for at in counts):
        yield Paragraph(_("An empty branch takes its parent's majority."), "note")
    shares = zip(tree.summary.table.classes, tree.posteriors(row)[:, 0], strict=True)
    yield grid([_("class"), _("P(class | row)")], shares)


def node_steps(tree: Tree, path: NodePath) -> Iterator[Part]:
    search = Search(tree.summary, tree.settings)
    subset = subset_at(tree, search, path)
    if not len(subset.rows):
        yield Paragraph(_("An empty branch takes its parent's majority."))
        return
    node = NodeSteps(search, subset)
    counts = node.counts()
    entropy = node.entropy()
    yield Paragraph(f"{condition(tree, path)} — {tally(tree, counts)}")
    text = _("Entropy H = {terms} = {value} bits", terms=entropy.formula, value=entropy.value)
    yield Paragraph(text, "formula")
    if np.count_nonzero(counts) == 1:
        yield Paragraph(_("All rows here have one class, so this is a leaf."), "answer")
        return
    best = node.best().value.best
    yield _gain_grid(node, best)
    test = tree.along(path)[-1].test
    if test is None:
        text = _("No split here is worth making or keeping, so this is a leaf.")
    elif test.name not in best:
        text = _("Pruning raised the test on {name} from a branch below.", name=test.name)
    elif node.gain(node.test(test.name)).value <= ROUNDING:
        text = _(
            "No attribute gains anything, but later tests may. {name} is tested.", name=test.name
        )
    elif len(best) > 1:
        text = _(
            "A tie between {names}. Any is right; the first, {name}, is used.",
            names=best,
            name=test.name,
        )
    else:
        text = _("{name} is best, and is tested here.", name=test.name)
    yield Paragraph(text, "answer")


def _gain_line(node: NodeSteps, test: Test, title: str) -> list[object]:
    gain = node.gain(test)
    line: list[object] = [title, gain.formula, gain.value]
    if node.search.settings.algorithm.uses_gain_ratio:
        line += [node.split_information(test).value, node.gain_ratio(test).shown]
    return line


def _gain_lines(node: NodeSteps, name: str, is_eligible: bool) -> list[list[object]]:
    """The last line is the one that the algorithm weighs."""
    test = node.test(name)
    own = node.own_cut(name)
    lines = [_gain_line(node, test, name)]
    if not node.search.settings.algorithm.uses_gain_ratio:
        return lines
    if own and own.threshold is not None:
        title = _("{test}, for C4.5", test=f"{name} {outcome(own, 0)}")
        lines.append(_gain_line(node.as_c45(), own, title))
    if own is None:
        lines[-1][-1] = _("{ratio} (no admissible split)", ratio=lines[-1][-1])
    elif not is_eligible:
        lines[-1][-1] = _("{ratio} (gain below average)", ratio=lines[-1][-1])
    return lines


def _gain_grid(node: NodeSteps, best: tuple[str, ...]) -> Part:
    search = node.search
    order = np.argsort(-merits(search, node.candidates)[:, 0].round(9), kind="stable").tolist()
    eligible = above_average(search, node.candidates)[:, 0]
    header = [_("attribute"), _("H − Σ share × H(branch)"), _("gain")]
    header += (
        [_("split information"), _("gain ratio")]
        if search.settings.algorithm.uses_gain_ratio
        else []
    )
    lines = list[list[object]]()
    marked = []
    notes = []
    for at in order[:MOST_ROWS]:
        lines += _gain_lines(node, node.names[at], eligible[at])
        if node.names[at] in best:
            marked.append((len(lines) - 1, len(header) - 1))
    if any(test.threshold is not None for test in search.attributes):
        notes.append(
            _(
                "A numeric attribute's gain is that of its best cut. C4.5 allows no cut with too "
                "few rows on a side, charges log₂(cuts tried) / rows, and needs a gain above 0."
            )
        )
    if len(order) > MOST_ROWS:
        notes.append(_("First {shown} of {total} columns.", shown=MOST_ROWS, total=len(order)))
    return grid(header, lines, " ".join(notes), marked, most_rows=len(lines))
