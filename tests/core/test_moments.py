import numpy as np
from numpy.testing import assert_allclose

from bayesdash.core.moments import moments
from tests.core.tables import drawn, for_seeds


@for_seeds(25)
def test_merging_equals_one_pass(seed):
    numbers = drawn(seed, missing=0.1).cells.numbers
    first, second = np.split(np.arange(len(numbers)), [seed % (len(numbers) + 1)])
    joint = moments(numbers, first, True) + moments(numbers, second, True)
    complete = numbers[~np.isnan(numbers).any(axis=1)]
    assert joint.count[0] == len(complete)
    assert_allclose(joint.mean, complete.mean(axis=0), atol=1e-13)
    assert_allclose(joint.variance(1), np.cov(complete.T), atol=1e-13)
    columns = moments(numbers, first, False) + moments(numbers, second, False)
    assert_allclose(columns.mean, np.nanmean(numbers, axis=0), atol=1e-13)
    assert_allclose(columns.variance(0), np.nanvar(numbers, axis=0))


def test_many_blocks_far_from_zero():
    numbers = drawn(rows=20_000).cells.numbers + 1e9
    expected = np.cov((numbers - 1e9).T)
    assert_allclose(moments(numbers, None, True).variance(1), expected, atol=1e-7)
    assert_allclose(moments(numbers, None, False).variance(1), np.diag(expected), atol=1e-7)


def test_a_constant_column_has_no_scatter_at_all():
    numbers = np.full((20_001, 2), 0.1)
    numbers[::7, 1] = np.nan
    for joint in (True, False):
        found = moments(numbers, None, joint)
        assert not found.scatter.any()
        assert found.mean.tolist() == [0.1, 0.1]
