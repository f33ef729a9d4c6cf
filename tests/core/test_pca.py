import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

import bayesdash as bd
from bayesdash.core.errors import DataError
from bayesdash.core.pca import components_of
from bayesdash.core.settings import Settings
from tests.core.tables import drawn, table_of


@pytest.mark.parametrize(("rows", "numeric"), [(9000, 6), (12, 40)])
def test_agrees_with_scikit_learn(rows, numeric):
    table = drawn(rows=rows, numeric=numeric)
    found = components_of(table, Settings(pca=0.9))
    peer = PCA(0.9, svd_solver="full").fit(table.cells.numbers)
    assert_allclose(found.eigenvalues[: found.k], peer.explained_variance_)
    assert_allclose(found.cumulative[: found.k], peer.explained_variance_ratio_.cumsum())
    assert_allclose(found.vectors, peer.components_.T, atol=1e-10)
    scores = found.project(table.cells.numbers)
    assert_allclose(scores, peer.transform(table.cells.numbers), atol=1e-10)
    assert_allclose(found.basis * found.eigenvalues @ found.basis.T, found.covariance, atol=1e-10)


@pytest.mark.parametrize(("must_exceed", "k"), [(False, 1), (True, 2)])
def test_a_share_of_exactly_alpha(must_exceed, k):
    table = table_of([0, 0, 1, 1], [[3, 0], [-3, 0], [0, 1], [0, -1]])
    assert components_of(table, Settings(pca=0.9, must_exceed_alpha=must_exceed)).k == k


def test_directions_without_variance_are_never_kept():
    table = drawn(numeric=2)
    numbers = np.column_stack([table.cells.numbers, table.cells.numbers.sum(axis=1), [7] * 90])
    for settings in (Settings(pca=1), Settings(components=4, standardize=True)):
        assert components_of(table_of(table.labels, numbers), settings).k == 2


def test_an_offset_changes_no_score():
    table = drawn()
    numbers = np.round(table.cells.numbers * 256)
    near, far = (
        components_of(table_of(table.labels, cells), Settings()).project(cells)
        for cells in (numbers, numbers + 1e12)
    )
    assert_allclose(far - far[0], near - near[0], atol=1e-8)


def test_incomplete_rows_are_set_aside_and_get_no_scores():
    table = table_of([0, 0, 1, 1], [[1, 2], [np.nan, 9], [3, 1], [5, 3]])
    found = components_of(table, Settings())
    assert (found.count, found.mean.tolist()) == (3, [3, 2])
    assert np.isnan(found.project(table.cells.numbers)[:, 0]).tolist() == [0, 1, 0, 0]


def test_identical_rows_are_refused():
    with pytest.raises(DataError, match="two complete rows that differ"):
        components_of(table_of([0, 1], [0.1, 0.1]), Settings())


def test_axes_that_are_not_unique_are_named():
    square = b"a,b,class\n1,0,u\n-1,0,v\n0,1,u\n0,-1,v\n"
    assert "not unique and other tools may give others: z1, z2" in str(bd.pca(square).notices[-1])
    assert bd.pca("iris").notices == ("The class is taken to be class.",)
