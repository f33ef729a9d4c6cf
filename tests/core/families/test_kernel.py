import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from tests.core.tables import query, table_of, trained

VALUES = np.random.default_rng(0).normal([-2, 3] * 200)
LABELS = np.arange(400) // 200


def kernel_of(values):
    return trained(table_of(LABELS, values), families="kernel").factors[0]


@pytest.mark.parametrize("last", [0, 1e9])
def test_agrees_with_a_bell_on_every_value_even_beside_an_outlier(last):
    values, points = np.append(VALUES[:-1], last), np.linspace(-4, 5, 50)
    kernel = kernel_of(values)
    for label, found in enumerate(np.exp(kernel.log_density(points))):
        own = values[label == LABELS]
        width = 0.9 * min(own.std(), stats.iqr(own) / 1.34) * 200**-0.2
        bells = stats.norm.pdf(points, own[:, None], width).sum(axis=0)
        expected = (bells + stats.cauchy.pdf(points, values.mean(), values.std())) / 201
        assert kernel.widths[label] == pytest.approx(width)
        assert_allclose(found, expected, rtol=0.02)


def test_the_area_is_one_and_no_tail_is_zero():
    kernel, points = kernel_of(VALUES), np.linspace(-20, 20, 4001)
    assert_allclose(np.trapezoid(np.exp(kernel.log_density(points)), points), 1, atol=1e-3)
    assert np.isfinite(kernel.log_density(np.array([-1e6, 1e6]))).all()


def test_a_far_value_leaves_the_decision_to_the_other_columns():
    model = trained(table_of(LABELS, np.transpose([VALUES, VALUES + LABELS])), families="kernel")
    assert_allclose(model.posteriors(query(1e12, 4)), model.posteriors(query(np.nan, 4)))


def test_the_width_is_at_least_half_the_measuring_step():
    assert kernel_of(VALUES > 0).widths.tolist() == [0.5, 0.5]
