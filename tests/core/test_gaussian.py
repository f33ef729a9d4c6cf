import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.pipeline import make_pipeline

from tests.core.tables import drawn, posteriors, query, table_of, trained

PEERS = {"qda": QuadraticDiscriminantAnalysis, "lda": LinearDiscriminantAnalysis}


@pytest.mark.parametrize("model", PEERS)
@pytest.mark.parametrize("pca", [None, 0.9])
def test_agrees_with_scikit_learn(model, pca):
    table = drawn(rows=12_000, numeric=6)
    peer = make_pipeline(pca and PCA(pca, svd_solver="full"), PEERS[model]())
    expected = peer.fit(table.cells.numbers, table.labels).predict_proba(table.cells.numbers)
    assert_allclose(posteriors(table, model, preset="scikit-learn", pca=pca), expected, atol=1e-11)


@pytest.mark.parametrize("model", PEERS)
def test_a_missing_value_is_marginalised(model):
    table = drawn(rows=200, numeric=4, missing=0.25)
    scorer = trained(table, model)
    complete = ~np.isnan(table.cells.numbers).any(axis=1)
    means, covariances = (
        scorer.gaussian.mean,
        np.broadcast_to(scorer.gaussian.covariance, (3, 4, 4)),
    )
    prior = np.bincount(table.labels[complete]) / complete.sum()
    for row, found in zip(table.cells.numbers[:25], scorer.posteriors(table.cells).T, strict=False):
        known = ~np.isnan(row)
        logs = [
            multivariate_normal.logpdf(row[known], mean[known], covariance[known][:, known])
            for mean, covariance in zip(means, covariances, strict=True)
        ]
        assert_allclose(found, softmax(logs + np.log(prior)), atol=1e-12)
    assert_allclose(scorer.posteriors(query(*[np.nan] * 4))[:, 0], prior)


@pytest.mark.parametrize("model", PEERS)
def test_keeping_every_component_changes_nothing_even_with_gaps(model):
    table = drawn(rows=200, missing=0.1)
    assert_allclose(posteriors(table, model, pca=1.0), posteriors(table, model), atol=1e-10)


def test_with_a_gap_the_dropped_components_have_one_distribution_for_all_classes():
    table = drawn(numeric=4)
    scorer = trained(table, "qda", components=2)
    axes, own = scorer.components.vectors, scorer.gaussian
    rest = np.eye(4) - axes @ axes.T
    shared = rest @ np.cov(table.cells.numbers.T) @ rest
    assert_allclose(scorer.unprojected.covariance, axes @ own.covariance @ axes.T + shared)
    assert_allclose(scorer.unprojected.mean, table.cells.numbers.mean(axis=0) + own.mean @ axes.T)


@pytest.mark.parametrize("model", ["naive-bayes", *PEERS])
def test_pca_with_gaps_in_columns_of_very_unequal_units(model):
    for seed in range(10):
        table = drawn(seed, numeric=4, missing=0.05)
        table = table_of(table.labels, table.cells.numbers * [1e-8, 1e-6, 1e8, 1])
        assert_allclose(posteriors(table, model, pca=0.9).sum(axis=1), 1)


@pytest.mark.parametrize("model", ["naive-bayes", *PEERS])
def test_a_distant_class_costs_the_near_ones_no_digits(model):
    table = drawn()
    near, far = (
        posteriors(
            table_of(table.labels, table.cells.numbers + (table.labels == 2)[:, None] * gap), model
        )
        for gap in (100, 1e7)
    )
    assert_allclose(far, near, atol=1e-7)
