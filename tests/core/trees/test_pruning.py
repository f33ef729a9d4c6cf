import numpy as np
import pytest
from scipy.stats import norm

from bayesdash.core.trees import tree
from bayesdash.core.trees.pruning import Pruner, upper_errors
from tests.core.tables import drawn, for_seeds, table_of, trained


def test_estimated_errors():
    assert upper_errors(6, 0) == pytest.approx(6 * (1 - 0.25 ** (1 / 6)))
    assert upper_errors(6, 0.5) == pytest.approx((upper_errors(6, 0) + upper_errors(6, 1)) / 2)
    # Wilson's bound is the rate from which 3 + ½ errors in 20 lie z standard errors below.
    rate = upper_errors(20, 3) / 20
    assert (rate - 3.5 / 20) / (rate * (1 - rate) / 20) ** 0.5 == pytest.approx(norm.ppf(0.75))


@for_seeds(6)
def test_pruning_shrinks_the_tree_and_loses_no_row(seed):
    table = drawn(seed, rows=300, numeric=1, nominal=4, missing=0.1)
    pruned, full = (
        [node for _, node in trained(table, "c45", prune=prune).root.walk() if not node.children]
        for prune in (True, False)
    )
    assert len(pruned) < len(full)
    assert sum(leaf.counts for leaf in pruned) == pytest.approx(np.bincount(table.labels))


@for_seeds(6)
def test_the_shortcut_for_complete_tables_prunes_alike(seed):
    table = drawn(seed, rows=500, numeric=3, nominal=1)
    # An empty column is never chosen, but makes every row travel again.
    gappy = np.column_stack([table.cells.numbers, np.full(500, np.nan)])
    quick, plain = (
        [(path, node.test) for path, node in trained(given, "c45").root.walk()]
        for given in (table, table_of(table.labels, gappy, table.cells.codes.T))
    )
    assert quick == plain


def test_the_largest_branch_replaces_a_parent_that_adds_nothing():
    table = table_of([0, 1] * 12, np.transpose([range(24), [0, 1] * 12]))

    def split(column, threshold, *children):
        return tree.Node(np.zeros(2), tree.Test(f"x{column}", column, threshold), children)

    leaf = tree.Node(np.zeros(2))
    root = split(0, 3, leaf, split(1, 0, leaf, leaf))
    everything = tree.Subset(np.arange(24), np.ones(24))
    raised, _ = Pruner(table.cells, table.labels, 2).prune(root, everything)
    assert raised.test.name == "x1"
    assert [child.counts.tolist() for child in raised.children] == [[12, 0], [0, 12]]
