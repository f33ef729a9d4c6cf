"""Each faster form gives what its plain formula gives, and the plain ones what scipy gives."""

import numpy as np
import pytest
from scipy import stats

from bayesdash.core import shortcuts
from bayesdash.core.families.normal import log_normal_density
from bayesdash.core.gaussian import discriminant, squared_distances
from bayesdash.core.scoring import decide


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def test_normals_multiplied_out(rng):
    mean, variance, x = rng.normal(size=(3, 4)), rng.uniform(1, 3, (3, 4)), rng.normal(size=(9, 4))
    plain = log_normal_density(x, mean[:, None], variance[:, None])
    assert plain == pytest.approx(stats.norm(mean[:, None], variance[:, None] ** 0.5).logpdf(x))
    fast = shortcuts.MultipliedOutNormals(mean, variance)
    assert fast.log_likelihood(x) == pytest.approx(plain.sum(axis=2))
    x[0, 1] = plain[:, 0, 1] = np.nan
    assert fast.log_likelihood(x) == pytest.approx(np.nansum(plain, axis=2))


@pytest.mark.parametrize("matrices", [1, 3])
def test_distances_and_the_linear_form(rng, matrices):
    mean, z = rng.normal(size=(3, 4)), rng.normal(size=(9, 4))
    whitening = rng.normal(size=(matrices, 4, 4))
    plain, covariance = (
        squared_distances(z, mean, whitening),
        np.linalg.inv(whitening[0].T @ whitening[0]),
    )
    g = discriminant(np.linalg.slogdet(covariance)[1], plain[0])
    assert g - 2 * np.log(2 * np.pi) == pytest.approx(
        stats.multivariate_normal(mean[0], covariance).logpdf(z)
    )
    assert shortcuts.StackedDistances(mean, whitening).of(z) == pytest.approx(plain)
    linear = shortcuts.LinearDiscriminant.of(mean, whitening[0]).at(z)
    assert np.diff(linear, axis=0) == pytest.approx(
        np.diff(-squared_distances(z, mean, whitening[:1]) / 2, axis=0)
    )


def test_the_first_best_class(rng):
    scores = rng.choice([-np.inf, 0, 1], (3, 300))
    assert decide(scores).tolist() == [decide(scores[:, [row]])[0] for row in range(300)]


def test_sorting_packed_keys(rng):
    ranks, nodes = rng.integers(0, 9, (2, 40)), np.sort(rng.integers(0, 5, 40))
    order, in_order = shortcuts.sorted_within_nodes(ranks, nodes, 9)
    assert order.tolist() == [np.lexsort((line, nodes)).tolist() for line in ranks]
    assert (in_order == np.take_along_axis(ranks, order, axis=1)).all()
