import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from bayesdash.core.errors import DataError
from bayesdash.core.families import FAMILIES
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Summary
from tests.core.tables import query, table_of, trained

GROUPS = np.random.default_rng(0).poisson([[4], [9]], (2, 60)) + 1.0
POINTS = np.array([2.0, 5, 11])


def fitted(family, groups=GROUPS):
    labels = np.repeat(range(len(groups)), list(map(len, groups)))
    return FAMILIES[family].fit(Summary(table_of(labels, np.concatenate(groups))), 0, Settings())


def gamma(x):
    return stats.gamma(x.mean() ** 2 / x.var(ddof=1), scale=x.var(ddof=1) / x.mean())


def grid(x):
    step = np.diff(np.unique(GROUPS)).mean()
    rounded, at = np.rint(x / step) * step, np.rint(POINTS / step) * step
    bell = stats.norm(rounded.mean(), rounded.std(ddof=1))
    return bell.cdf(at + step / 2) - bell.cdf(at - step / 2)


ORACLES = {
    "normal": lambda x: stats.norm.pdf(POINTS, x.mean(), x.std(ddof=1)),
    "lognormal": lambda x: stats.lognorm.pdf(POINTS, np.log(x).std(ddof=1), scale=stats.gmean(x)),
    "gamma": lambda x: gamma(x).pdf(POINTS),
    "poisson": lambda x: stats.poisson.pmf(POINTS, x.mean()),
    "categorical": lambda x: (
        ((x[:, None] == POINTS).sum(axis=0) + 1) / (60 + len(np.unique(GROUPS)))
    ),
    "grid": grid,
}


@pytest.mark.parametrize("family", ORACLES)
def test_agrees_with_scipy(family):
    logs = fitted(family).log_likelihood(table_of([0] * 3, POINTS).cells)
    assert_allclose(np.exp(logs), [ORACLES[family](group) for group in GROUPS], rtol=1e-10)


@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_shows_its_numbers(family):
    factor = fitted(family)
    value = factor.read(query(5))[0]
    assert factor.formula(value, 0) != factor.formula(value, 1)
    assert {len(estimates) for estimates in factor.parameters().values()} == {2}


@pytest.mark.parametrize(
    ("family", "value"),
    [
        *[(family, np.nan) for family in FAMILIES],
        ("lognormal", 0),
        ("gamma", -1),
        ("poisson", 2.5),
        ("poisson", -1),
        ("categorical", 99),
    ],
)
def test_a_value_outside_the_support_favours_no_class(family, value):
    assert not fitted(family).log_likelihood(query(value)).any()


@pytest.mark.parametrize("family", FAMILIES)
def test_a_constant_class_is_likeliest_at_its_value_and_possible_elsewhere(family):
    factor = fitted(family, [np.full(9, 3.0), np.arange(1.0, 10)])
    assert factor.log_likelihood(query(3)).argmax() == 0
    assert np.isfinite(factor.log_likelihood(query(8))).all()


@pytest.mark.parametrize("family", ["lognormal", "gamma", "poisson"])
def test_training_values_outside_the_support_are_refused_by_row(family):
    with pytest.raises(DataError, match="x0 is -2 in row 3"):
        fitted(family, [[1, 2], [-2, 4]])


def test_too_many_values_to_count():
    with pytest.raises(DataError, match="1002 values"):
        fitted("categorical", np.arange(1002).reshape(2, -1))


def test_a_class_of_zero_counts_is_not_ruled_out():
    assert fitted("poisson", [[0, 0], [1, 3]]).rate.tolist() == [0.25, 2]


@pytest.mark.parametrize("family", ["lognormal", "gamma"])
def test_far_from_zero_a_skewed_family_is_normal(family):
    found = fitted(family, GROUPS + 1e9).log_likelihood(query(1e9 + 6))
    assert_allclose(found, fitted("normal").log_likelihood(query(6)), atol=1e-4)


def test_an_unsmoothed_value_that_no_class_has_seen_is_left_out():
    model = trained(table_of([0, 0, 1], codes=[0, 2, 2]), laplace=0)
    assert_allclose(model.posteriors(query(codes=[1]))[:, 0], [2 / 3, 1 / 3])
