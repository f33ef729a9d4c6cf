"""What holds for every model and table."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from bayesdash.core.errors import DataError
from bayesdash.core.scoring import normalise
from bayesdash.steps.calculation import calculate
from tests.core.tables import BAYESIAN, awkward, drawn, for_seeds, posteriors, table_of, trained

CLASSIFIERS = [
    *[(model, options) for model in BAYESIAN for options in ({}, {"pca": 0.9})],
    *[("naive-bayes", {"preset": preset}) for preset in ("scikit-learn", "r", "weka")],
    *[("naive-bayes", {"families": family}) for family in ("auto", "kernel", "categorical")],
    ("qda", {"shrinkage": 0.3}),
]
MODELS = [*CLASSIFIERS, ("c45", {})]


def mixed(seed):
    return drawn(seed, nominal=2, missing=0.05 * (seed % 2))


def row_of(table, row):
    return table.cells.take(slice(row, row + 1))


@pytest.mark.parametrize(("model", "options"), CLASSIFIERS, ids=str)
@for_seeds(6)
def test_explained_terms_multiply_to_the_prediction(model, options, seed):
    table = mixed(seed)
    scorer = trained(table, model, **options)
    explained = np.array([calculate(scorer, row_of(table, row)).log_scores for row in range(8)])
    assert_allclose(normalise(explained.T), scorer.posteriors(table.cells)[:, :8], atol=1e-11)


@for_seeds(10)
def test_exact_fractions_give_the_prediction(seed):
    table = drawn(seed, numeric=0, nominal=4, missing=0.1)
    scorer = trained(table, laplace=0.1, preset="weka")
    scores = calculate(scorer, row_of(table, 0)).exact_scores
    exact = [float(score / sum(scores)) for score in scores]
    assert_allclose(exact, scorer.posteriors(table.cells)[:, 0], rtol=1e-12)


@pytest.mark.parametrize(("model", "options"), MODELS, ids=str)
@for_seeds(6)
def test_one_row_equals_the_batch(model, options, seed):
    table = mixed(seed)
    scorer = trained(table, model, **options)
    alone = np.hstack([scorer.posteriors(row_of(table, row)) for row in range(8)])
    assert_allclose(alone, scorer.posteriors(table.cells)[:, :8], atol=1e-11)


@pytest.mark.parametrize(("model", "options"), MODELS, ids=str)
@for_seeds(6)
def test_row_order_does_not_matter(model, options, seed):
    table = mixed(seed)
    order = np.random.default_rng(seed).permutation(len(table.labels))
    shuffled = replace(table, cells=table.cells.take(order), labels=table.labels[order])
    expected = posteriors(table, model, **options)[order]
    assert_allclose(posteriors(shuffled, model, **options), expected, atol=1e-10)


@pytest.mark.parametrize(
    ("model", "options"),
    [
        *[(model, {}) for model in (*BAYESIAN, "c45")],
        ("qda", {"shrinkage": 0.3}),
        ("qda", {"pca": 0.9, "standardize": True}),
        ("naive-bayes", {"families": "kernel"}),
    ],
    ids=str,
)
@for_seeds(8)
def test_units_and_offsets_do_not_matter(model, options, seed):
    table = mixed(seed)
    # Multiples of 2⁻¹⁶, so that the offset itself rounds nothing away.
    numbers = np.round(table.cells.numbers * 2**16) / 2**16
    if seed % 3 == 0 and "pca" not in options:
        numbers[table.labels == 0, 1] = 0.5
    plain = table_of(table.labels, numbers, table.cells.codes.T)
    moved = table_of(table.labels, numbers * [1e-9, 1e9, 1] + [0, 0, 1e9], table.cells.codes.T)
    expected = posteriors(plain, model, **options)
    assert_allclose(posteriors(moved, model, **options), expected, atol=2e-5)


@pytest.mark.parametrize("model", ["naive-bayes", "qda"])
def test_rounding_in_pca_scores_never_sets_a_variance(model):
    cross = np.array([[0, -1], [0, 1], [0, 2], [0, -2], *[[-3, 0], [3, 0]] * 2])
    turned = cross @ [[np.cos(0.3), np.sin(0.3)], [-np.sin(0.3), np.cos(0.3)]]
    expected, found = (
        trained(table, model, components=1).log_scores(table.cells)
        for table in (table_of([0] * 4 + [1] * 4, numbers) for numbers in (cross, turned))
    )
    assert_allclose(found, expected)


def test_hundreds_of_factors_do_not_underflow():
    table = drawn(numeric=600, nominal=600)
    scorer = trained(table)
    assert scorer.log_scores(table.cells).max() < -746  # where a plain product reaches 0
    assert_allclose(scorer.posteriors(table.cells).sum(axis=0), 1)
    assert (scorer.classify(table.cells) == table.labels).all()


@pytest.mark.parametrize(("model", "options"), MODELS, ids=str)
def test_awkward_tables_are_answered_or_refused_in_words(model, options):
    answered = 0
    for table in map(awkward, range(40)):
        with suppress(DataError):
            assert_allclose(posteriors(table, model, **options).sum(axis=1), 1)
            answered += 1
    assert answered >= 15
