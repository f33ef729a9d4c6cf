import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import entropy

import bayesdash as bd
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Summary
from bayesdash.core.trees.entropy import gain_ratio
from bayesdash.core.trees.learning import merits, subset_at, winners
from bayesdash.core.trees.search import Search
from bayesdash.core.trees.tree import Subset
from tests.core.tables import drawn, for_seeds, table_of


def candidates_at(example, path=()):
    tree = bd.fit(example, "id3").scorer
    search = Search(tree.summary, tree.settings)
    return search, search.candidates([subset_at(tree, search, path)])


def test_tennis_gains_as_weka_gives_them():
    _, found = candidates_at("tennis")
    assert_allclose(found.gain[:, 0], [0.246749820, 0.029222566, 0.151835501, 0.048127030])
    assert_allclose(
        gain_ratio(found.gain, found.split_information)[:, 0],
        [0.156427562, 0.018772646, 0.151835501, 0.048848616],
    )


def test_five_attributes_tie_when_the_restaurant_is_full():
    patrons = bd.fit("restaurant", "id3").scorer.root.test
    search, found = candidates_at("restaurant", (patrons.levels.index("Full"),))
    assert found.gain[winners(merits(search, found))] == pytest.approx([0.251629] * 5, abs=5e-7)


def best_cut(values, labels, weights):
    """The gain and split information of C4.5's cut, found by trying each in turn."""

    def information(side):
        return weights[side].sum() * entropy(np.bincount(labels[side], weights[side]), base=2)

    known, total = ~np.isnan(values), weights.sum()
    required, cuts = np.clip(0.1 * weights[known].sum() / 3, 2, 25) - 1e-6, []
    for value in np.unique(values[known])[:-1]:
        sides = values <= value, values > value
        sizes = [weights[side].sum() for side in (*sides, ~known)]
        if min(sizes[:2]) >= required:
            cuts.append((information(known) - sum(map(information, sides)), entropy(sizes, base=2)))
    gain, split = max(cuts, key=lambda cut: round(cut[0], 9))
    return (gain - np.log2(len(cuts))) / total, split


@for_seeds(8)
def test_numeric_cuts_equal_a_plain_search(seed):
    table = drawn(seed, rows=160, numeric=2, missing=0.1 * (seed % 2))
    numbers = (table.cells.numbers * 3).round()
    table = table_of(table.labels, numbers)
    weights = np.random.default_rng(seed).uniform(0.5, 1, 160) if seed % 3 else np.ones(160)
    subsets = [Subset(rows, weights[rows]) for rows in np.split(np.arange(160), [30])]
    found = Search(Summary(table), Settings("c45")).candidates(subsets)
    for column, node in np.ndindex(2, 2):
        rows = subsets[node].rows
        expected = best_cut(numbers[rows, column], table.labels[rows], weights[rows])
        cell = column, node
        assert_allclose((found.gain[cell], found.split_information[cell]), expected, atol=1e-9)
