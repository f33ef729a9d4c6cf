import numpy as np

from bayesdash.core.rank import has_full_rank, independent_columns
from tests.core.tables import for_seeds


@for_seeds(40)
def test_a_combination_is_found_in_any_units(seed):
    rng = np.random.default_rng(seed)
    numbers = rng.normal(size=(30, 5))
    units = 10.0 ** rng.integers(-9, 9, 5)
    assert has_full_rank(np.cov((numbers * units).T))
    numbers[:, 3] = numbers[:, :3] @ rng.uniform(0.5, 2, 3)
    covariance = np.cov((numbers * units).T)
    assert not has_full_rank(covariance)
    assert independent_columns(covariance).tolist() == [0, 1, 2, 4]


def test_the_threshold_is_on_the_smallest_correlation_eigenvalue():
    above, below = (np.array([[1, 1 - gap], [1 - gap, 1]]) for gap in (2e-10, 0.5e-10))
    assert has_full_rank(above)
    assert not has_full_rank(below)
