from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import t as student
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict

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


def test_noise_ends_at_the_corrected_critical_value():
    wobble = np.tile([0.01, -0.01], 5)
    critical = student.ppf(0.975, 9) * wobble.std(ddof=1) * (1 / 10 + 1 / 9) ** 0.5

    def is_noise(gaps):
        return within_noise(SimpleNamespace(fold_rates=gaps), SimpleNamespace(fold_rates=0))

    assert is_noise(wobble + 0.99 * critical)
    assert not is_noise(wobble + 1.01 * critical)
    assert is_noise(np.zeros(10))
    assert not is_noise(np.full(10, 0.25))
