import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from bayesdash.core.errors import DataError
from bayesdash.core.folds import Folds
from bayesdash.core.settings import Plan
from bayesdash.settings.declared import SPLITS
from tests.core.tables import drawn, for_seeds, table_of


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        (Plan(3, "contiguous"), [0, 0, -1, 0, 1, 1, 2, 2]),
        (Plan(3, "interleaved"), [0, 1, -1, 2, 0, 1, 2, 0]),
        (Plan("loo"), [0, 1, -1, 2, 3, 4, 5, 6]),
    ],
)
def test_boundaries_skip_a_row_with_no_class(plan, expected):
    assert Folds(table_of([0, 0, -1, 0, 1, 1, 1, 1], range(8)), plan).of_row.tolist() == expected


@for_seeds(15)
def test_stratified_folds_are_even_in_every_class(seed):
    table, count = drawn(seed, rows=301), 2 + seed % 200
    folds = Folds(table, Plan(count, seed=seed))
    sizes = np.array([np.bincount(table.labels[rows], minlength=3) for rows in folds.rows])
    assert sizes.sum() == 301
    assert np.ptp(sizes, axis=0).max() <= 1
    assert np.ptp(sizes.sum(axis=1)) <= 1


@pytest.mark.parametrize("split", ["stratified", "shuffled"])
def test_the_seed_decides_the_shuffle(split):
    first, again, other = (Folds(drawn(), Plan(5, split, seed)).of_row for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert (first != other).any()


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("count", [2, 7])
def test_merged_folds_equal_a_summary_of_the_other_rows(split, count):
    folds = Folds(drawn(nominal=2, missing=0.1), Plan(count, split))
    for fold, merged in zip(range(count), folds.training(), strict=True):
        direct = folds.without(fold)
        assert_array_equal(np.sort(merged.rows), np.flatnonzero(folds.of_row != fold))
        assert_array_equal(merged.sizes, direct.sizes)
        assert_array_equal(merged.tallies, direct.tallies)
        assert_allclose(merged.joint.scatter, direct.joint.scatter)
        assert_allclose(merged.columns.scatter, direct.columns.scatter)


def test_an_outlier_leaves_no_trace_in_the_fold_that_holds_it_out():
    table = table_of([0, 1] * 4, [1e15, 1, 1, 2, 2, 3, 3, 4])
    first = next(Folds(table, Plan(4, "contiguous")).training())
    assert_allclose(first.columns.variance(1), 1)


def test_more_folds_than_rows():
    with pytest.raises(DataError, match="at most 90 folds"):
        Folds(drawn(), Plan(91))
