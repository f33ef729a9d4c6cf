"""Judging predictions: the confusion matrix, ROC curves, the baseline, and noise across folds."""

import math
from statistics import NormalDist

import numpy as np

from bayesdash.core.folds import Folds
from bayesdash.core.settings import ByClass, Settings
from bayesdash.core.table import MISSING, Floats, Ints, Mask
from bayesdash.core.validation import Validation

NOISE_LIMIT = NormalDist().inv_cdf(0.975)


def confusion(truth: Ints, predicted: Ints, classes: int) -> Ints:
    """(true class, predicted class). The last column counts rows that got no label."""
    known = truth != MISSING
    cells = truth[known].astype(int) * (classes + 1) + predicted[known] % (classes + 1)
    return np.bincount(cells, minlength=classes * (classes + 1)).reshape(classes, -1)


def precision_and_recall(matrix: Ints) -> tuple[Floats, Floats]:
    right = np.diagonal(matrix)
    with np.errstate(invalid="ignore"):
        return right / matrix[:, :-1].sum(axis=0), right / matrix.sum(axis=1)


def roc(positive: Mask, scores: Floats) -> tuple[Floats, Floats, float]:
    """False and true positive rates at each distinct score, and the area under that curve."""
    order = np.argsort(-scores)
    ends = np.append(np.flatnonzero(np.diff(scores[order])), len(order) - 1)
    hits = np.append(0, positive[order].cumsum()[ends])
    alarms = np.append(0, ends + 1) - hits
    false_rate = alarms / alarms[-1]
    true_rate = hits / hits[-1]
    return false_rate, true_rate, float(np.trapezoid(true_rate, false_rate))


def majority_baseline(folds: Folds, cost: ByClass = ()) -> Validation:
    """Every row is given the most frequent class of its fold's training rows."""
    table = folds.table
    classes = len(folds.table.classes)
    fold = folds.of_row[table.labelled]
    labels = table.labels[table.labelled]
    sizes = np.bincount(labels, minlength=classes)
    predicted = np.full(len(table.labels), MISSING, np.int16)
    if folds.one_row_each:
        predicted[table.labelled] = (sizes - np.eye(classes)).argmax(axis=1)[labels]
    else:
        held_out = np.bincount(fold.astype(int) * classes + labels, minlength=folds.count * classes)
        predicted[table.labelled] = (sizes - held_out.reshape(-1, classes)).argmax(axis=1)[fold]
    return Validation(table, Settings(cost=cost), folds.plan, folds.of_row, predicted, None, ())


def within_noise(first: Validation, second: Validation) -> bool:
    """A paired test with Nadeau and Bengio's allowance for overlapping training rows.

    The variance is over rows, as contiguous folds of a sorted file differ by far more than noise.
    """
    rows, truth = first.table.labelled, first.table.labels
    gaps = ((first.predicted != truth).astype(np.int8) - (second.predicted != truth))[rows]
    folds = len(first.fold_sizes)
    spread = math.sqrt(gaps.var(ddof=1) / len(rows) * (1 + folds / (folds - 1)))
    return bool(abs(gaps.mean()) <= NOISE_LIMIT * spread)
