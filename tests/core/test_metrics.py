from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import bayesdash as bd
from bayesdash.core.folds import Folds
from bayesdash.core.metrics import (
    confusion,
    majority_baseline,
    precision_and_recall,
    roc,
    within_noise,
)
from bayesdash.core.settings import Plan
from tests.core.tables import table_of


def test_confusion_counts_rows_with_no_label_last():
    matrix = confusion(np.array([0, 0, 0, 1, 1, -1]), np.array([0, 0, -1, 0, 1, 1]), 2)
    assert matrix.tolist() == [[2, 0, 1], [1, 1, 0]]
    assert_allclose(precision_and_recall(matrix), [[2 / 3, 1], [2 / 3, 1 / 2]])


def test_roc_with_tied_scores():
    rng = np.random.default_rng(0)
    positive = rng.random(200) < 0.3
    scores = rng.normal(positive).round(1)
    *curve, area = roc(positive, scores)
    assert_allclose(curve, metrics.roc_curve(positive, scores, drop_intermediate=False)[:2])
    assert area == pytest.approx(metrics.roc_auc_score(positive, scores))


@pytest.mark.parametrize("count", [4, "loo"])
def test_the_baseline_learns_only_from_its_training_rows(count):
    labels = np.array([0, 0, 0, 1, 2, 1, 1, 0, 1, 1, 2, 0])
    folds = Folds(table_of(labels, range(12)), Plan(count, "contiguous"))
    split = PredefinedSplit(folds.of_row)
    expected = cross_val_predict(DummyClassifier(), labels[:, None], labels, cv=split)
    assert majority_baseline(folds).predicted.tolist() == expected.tolist()


@pytest.mark.parametrize(("extra_errors", "is_noise"), [(0, True), (7, True), (8, False)])
def test_noise_ends_at_the_corrected_critical_value(extra_errors, is_noise):
    # With 7 of 100 rows, z = 0.07 / √(0.0658 / 100 × 19/9) = 1.88; with 8 it is 2.02.
    table = SimpleNamespace(labelled=np.arange(100), labels=np.zeros(100))
    worse, perfect = (
        SimpleNamespace(table=table, predicted=np.arange(100) < errors, fold_sizes=[10] * 10)
        for errors in (extra_errors, 0)
    )
    assert within_noise(worse, perfect) == is_noise


def test_the_baseline_on_a_sorted_file_is_not_within_noise():
    table = bd.compare("log770", ["qda"], split="contiguous").set_index("model")
    assert not table.within_noise["baseline"]
