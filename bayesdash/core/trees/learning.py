"""Growing a tree level by level."""

import numpy as np

from bayesdash.core.errors import DataError, Notice
from bayesdash.core.naive_bayes import counted_notices
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Summary
from bayesdash.core.table import Floats, Mask, Table, weighed
from bayesdash.core.trees.entropy import ROUNDING, gain_ratio
from bayesdash.core.trees.level import Splits
from bayesdash.core.trees.pruning import Pruner, collapse
from bayesdash.core.trees.search import Search
from bayesdash.core.trees.tree import Node, Subset, Tree

MOST_CELLS = 2_000_000
MOST_DEPTH = 200
AVERAGE_GAIN_SLACK = 1e-3
MANY_VALUES_PER_ROW = 0.3


def fit_tree(summary: Summary, settings: Settings) -> Tree:
    notices = counted_notices(settings.counted(summary.table))
    search = Search(summary, settings)
    everything = Subset(np.arange(len(search.labels)), np.ones(len(search.labels)))
    root = Node(summary.sizes.astype(float))
    level = [(root, everything)]
    for _depth in range(MOST_DEPTH):
        level = _split_level(
            search, [pair for pair in level if may_split(pair[0].counts, settings)]
        )
        if not level:
            break
    else:
        notices.append(Notice("The tree was stopped at depth {depth}.", depth=MOST_DEPTH))
    if settings.algorithm.prunes:
        collapse(root)
        if settings.prune:
            root = Pruner(search.cells, search.labels, search.classes).prune(root, everything)[0]
    return Tree(summary, settings, root, tuple(notices))


def require_suitable(table: Table, settings: Settings) -> None:
    if not (table.numeric or table.nominal):
        raise DataError("A tree cannot read text. Use naive Bayes.")
    if not settings.algorithm.takes_numbers and settings.measured(table):
        raise DataError(
            "ID3 takes nominal attributes only, and these are numeric: {columns}. "
            "Use C4.5 (c45), which tests x ≤ v.",
            columns=settings.measured(table),
        )
    cells = len(table.labels) * len(table.features)
    if cells > MOST_CELLS:
        raise DataError(
            "A tree takes at most {limit} cells, and this table has {cells}. "
            "Use fewer rows or features.",
            limit=MOST_CELLS,
            cells=cells,
        )


def may_split(weights: Floats, settings: Settings) -> bool:
    counts = weights.tolist()
    heavy = sum(counts) > 2 * settings.algorithm.smallest_branch - ROUNDING
    return heavy and sum(counts) - max(counts) > ROUNDING


def merits(search: Search, candidates: Splits) -> Floats:
    """What the algorithm maximises, (attributes, nodes). −∞ for one that it may not choose."""
    if not search.settings.algorithm.uses_gain_ratio:
        return gain_merits(candidates.gain, candidates.admissible, search.settings)
    ratio = gain_ratio(candidates.gain, candidates.split_information)
    return np.where(above_average(search, candidates) & (ratio > ROUNDING), ratio, -np.inf)


def gain_merits(gain: Floats, admissible: Mask, settings: Settings) -> Floats:
    """A split that gains nothing may still lead to ones that do, as in XOR."""
    is_worth_it = (gain > ROUNDING) | settings.splits_at_zero_gain
    return np.where(admissible & is_worth_it, gain, -np.inf)


def above_average(search: Search, candidates: Splits) -> Mask:
    """C4.5's filter. Attributes with very many values stay out of the average, unless all have."""
    many = MANY_VALUES_PER_ROW * len(search.labels) - ROUNDING
    ordinary = np.array([len(test.levels) < many for test in search.attributes])
    counted = candidates.admissible & (ordinary | ~ordinary.any())[:, None]
    average = (candidates.gain * counted).sum(axis=0) / np.maximum(counted.sum(axis=0), 1)
    good = candidates.gain >= average - AVERAGE_GAIN_SLACK
    return candidates.admissible & good & counted.any(axis=0)


def winners(merit: Floats) -> Mask:
    """All that tie for the best. The tree takes the first."""
    return np.isfinite(merit) & (merit >= merit.max(axis=0) - ROUNDING)


def _split_level(search: Search, level: list[tuple[Node, Subset]]) -> list[tuple[Node, Subset]]:
    if not level:
        return []
    candidates = search.candidates([subset for _node, subset in level])
    best = winners(merits(search, candidates))
    below: list[tuple[Node, Subset]] = []
    for at in np.flatnonzero(best.any(axis=0)).tolist():
        (node, subset), attribute = level[at], int(best[:, at].argmax())
        node.test = search.test(attribute, candidates.threshold[attribute, at])
        subsets = node.test.share_out(search.cells, subset)
        node.children = tuple(
            Node(weighed(search.labels[rows], weights, search.classes)) for rows, weights in subsets
        )
        below += zip(node.children, subsets, strict=True)
    return below


def subset_at(tree: Tree, search: Search, path: tuple[int, ...]) -> Subset:
    """The training rows that reach a node."""
    subset = Subset(np.arange(len(search.labels)), np.ones(len(search.labels)))
    for node, index in zip(tree.along(path), path, strict=False):
        assert node.test
        subset = node.test.share_out(search.cells, subset)[index]
    return subset
