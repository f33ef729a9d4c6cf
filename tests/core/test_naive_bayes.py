import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from bayesdash.core.errors import DataError
from bayesdash.core.table import MISSING
from tests.core.tables import drawn, posteriors, query, table_of, trained
from tests.notices import said

SKY_AND_WIND = table_of([1, 1, 1, 1, 0, 0], codes=[[0, 0], [0, 0], [1, 0], [1, 0], [2, 1], [2, 0]])


def test_numbers_agree_with_scikit_learn():
    table = drawn(rows=12_000)
    numbers = table.cells.numbers * [1, 1e4, 1]  # so that its added variance shows
    expected = GaussianNB().fit(numbers, table.labels).predict_proba(numbers)
    found = posteriors(table_of(table.labels, numbers), preset="scikit-learn")
    assert_allclose(found, expected, atol=1e-11)


@pytest.mark.parametrize("laplace", [1, 0.3])
def test_nominal_columns_agree_with_scikit_learn(laplace):
    table = drawn(rows=12_000, numeric=0, nominal=7)
    codes = table.cells.codes.T
    expected = CategoricalNB(alpha=laplace).fit(codes, table.labels).predict_proba(codes)
    assert_allclose(posteriors(table, laplace=laplace), expected)


def test_a_missing_cell_is_left_out_of_the_product():
    table = drawn(numeric=2, nominal=2, missing=0.1)
    fewer = table_of(table.labels, table.cells.numbers[:, 1], table.cells.codes[0])
    found = trained(table).posteriors(query(np.nan, 0.5, codes=[1, MISSING]))
    assert_allclose(found, trained(fewer).posteriors(query(0.5, codes=[1])))


def test_no_label_when_every_class_scores_zero_and_laplace_mends_it():
    row, unsmoothed = query(codes=[0, 1]), trained(SKY_AND_WIND, laplace=0)
    assert unsmoothed.classify(row).tolist() == [MISSING]
    assert np.isnan(unsmoothed.posteriors(row)).all()
    assert_allclose(trained(SKY_AND_WIND).posteriors(row)[:, 0], [7 / 17, 10 / 17])


def test_a_column_constant_in_one_class_gets_a_floor_from_its_step():
    model = trained(table_of([0, 0, 0, 1, 1, 1], [2, 2, 2, 1.5, 2.5, 4]))
    assert_allclose(model.factors[0].variance[0], 0.5**2 / 12)
    assert model.classify(query(2.1)).tolist() == [0]
    assert "within class a" in said(model)


def test_a_constant_column_is_dropped_by_name():
    model = trained(table_of([0, 0, 1], [0.1] * 3))
    assert said(model) == "Dropped, being constant: x0."
    assert_allclose(model.posteriors(query(5))[:, 0], [2 / 3, 1 / 3])


@pytest.mark.parametrize("family", ["normal", "lognormal", "gamma", "kernel", "poisson"])
def test_a_class_with_no_known_value_borrows_those_of_all_rows(family):
    model = trained(table_of([0, 0, 0, 1], [1, 2, 4, np.nan]), families=family)
    assert "Class b has no known value" in said(model)
    assert_allclose(model.posteriors(query(3))[:, 0], [3 / 4, 1 / 4])


def test_families_by_column():
    factors = trained(drawn(nominal=1), families={"x1": "kernel", "n0": "categorical"}).factors
    kinds = {part.name: str(part.title) for factor in factors for part in factor.split()}
    assert kinds == {"n0": "categorical", "x0": "normal", "x1": "kernel density", "x2": "normal"}


@pytest.mark.parametrize("families", [{"x0": "cauchy"}, {"x9": "kernel"}, {"n0": "kernel"}])
def test_a_family_that_cannot_apply_is_refused(families):
    with pytest.raises(DataError, match="families"):
        trained(drawn(nominal=1), families=families)
