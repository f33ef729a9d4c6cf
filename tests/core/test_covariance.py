import numpy as np
import pytest
from numpy.testing import assert_allclose

from bayesdash.core.errors import DataError, NoCovariance
from tests.core.tables import drawn, posteriors, query, table_of, trained
from tests.notices import said

TABLE = drawn()
NUMBERS, LABELS = TABLE.cells.numbers, TABLE.labels
OWN = np.array([np.cov(NUMBERS[label == LABELS].T) for label in range(3)])
POOLED = np.average(OWN, axis=0, weights=np.bincount(LABELS) - 1)


def test_divisors():
    assert_allclose(trained(TABLE, "qda").gaussian.covariance, OWN)
    assert_allclose(trained(TABLE, "lda").gaussian.covariance[0], POOLED)


def test_shrinkage_moves_towards_the_pooled_variances():
    expected = 0.75 * OWN + 0.25 * np.diag(np.diag(POOLED))
    assert_allclose(trained(TABLE, "qda", shrinkage=0.25).gaussian.covariance, expected)


@pytest.mark.parametrize(("ddof", "first"), [(1, 0.4849668448125927), (0, 0.57101734428851)])
def test_the_divisor_can_flip_a_label(ddof, first):
    table = table_of([0, 0, 1, 1, 1, 1, 1, 1], [1, 3, 4, 5, 6, 7, 8, 9])
    assert_allclose(trained(table, "lda", ddof=ddof).posteriors(query(3.5))[0], first)


@pytest.mark.parametrize("model", ["qda", "lda"])
@pytest.mark.parametrize(
    ("column", "notice"),
    [(np.full(90, 0.1), "constant: x3"), (NUMBERS @ [1, 2, 0], "combination of other columns: x3")],
)
def test_a_useless_column_is_dropped_by_name(model, column, notice):
    table = table_of(LABELS, np.column_stack([NUMBERS, column]))
    assert notice in said(trained(table, model))
    assert_allclose(posteriors(table, model), posteriors(TABLE, model))


def test_a_column_constant_in_one_class_gets_a_floor():
    numbers = np.column_stack([NUMBERS, np.where(LABELS == 1, 1, np.arange(90) % 4 / 2)])
    model = trained(table_of(LABELS, numbers), "qda")
    assert_allclose(model.gaussian.covariance[1, 3], [0, 0, 0, 0.5**2 / 12])
    assert "within class b" in said(model)


@pytest.mark.parametrize("rows", [1, 3])
def test_a_small_class_is_refused_by_name_and_the_ways_out_work(rows):
    table = table_of([3] * rows + list(LABELS[rows:]), NUMBERS)
    with pytest.raises(NoCovariance, match="Class d"):
        trained(table, "qda")
    assert_allclose(posteriors(table, "lda").sum(axis=1), 1)
    assert_allclose(posteriors(table, "qda", shrinkage=0.1).sum(axis=1), 1)


def test_more_columns_than_rows():
    table = drawn(rows=12, numeric=30)
    with pytest.raises(NoCovariance, match="pooled covariance cannot"):
        trained(table, "lda")
    assert len(trained(table, "lda", shrinkage=0.1).gaussian.columns) == 30


@pytest.mark.parametrize("model", ["qda", "lda"])
def test_an_enormous_outlier_is_named(model):
    numbers = NUMBERS.copy()
    numbers[41] = 1e12
    with pytest.raises(DataError, match="Row 42 "):
        trained(table_of(LABELS, numbers), model)


@pytest.mark.parametrize(
    ("numbers", "message"),
    [([1, 2, np.nan, np.nan], "Class b has no complete row"), ([1] * 4, "Every numeric column")],
)
def test_nothing_to_learn_from(numbers, message):
    with pytest.raises(DataError, match=message):
        trained(table_of([0, 0, 1, 1], numbers), "lda")
