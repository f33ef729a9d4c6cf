"""Validation errors."""

import math
from collections.abc import Iterator
from dataclasses import replace

from bayesdash.core.folds import Folds
from bayesdash.core.settings import TREES, require_between
from bayesdash.core.validation import validate
from bayesdash.locale import Text, _
from bayesdash.marking.conventions import ERROR_COUNT, PERCENT, POOLED_ERROR
from bayesdash.marking.quantities.quantity import Others, Quantity, Step
from bayesdash.marking.variants import Attempt

FEWEST_SHUFFLES, MOST_SHUFFLES = 4, 40
SHUFFLED_CELLS = 20_000_000
TREE_COST = 200


def _errors_by_fold(attempt: Attempt) -> Iterator[Step]:
    yield Step(_("rows in each fold"), attempt.validation.fold_sizes[None].astype(float))
    yield Step(_("errors in each fold"), attempt.validation.fold_errors[None].astype(float))


def error(attempt: Attempt) -> Iterator[Step]:
    yield from _errors_by_fold(attempt)
    yield Step("E", attempt.validation.error, _("mean of the fold rates"))


def other_reports(attempt: Attempt) -> Others:
    result = attempt.validation
    yield POOLED_ERROR, result.pooled_error
    yield ERROR_COUNT, float(result.fold_errors.mean())
    yield ERROR_COUNT, float(result.fold_errors.sum())
    yield PERCENT, 100 * result.error


def fold_errors(attempt: Attempt, index: int) -> Iterator[Step]:
    errors = attempt.validation.fold_errors
    require_between("i", index, 1, len(errors))
    yield from _errors_by_fold(attempt)
    yield Step(_("errors in fold {fold}", fold=index), float(errors[index - 1]))


def shuffled_errors(attempt: Attempt) -> list[tuple[float, float]]:
    """For each count of errors that shuffles give, the interval in which its E must lie."""
    table, plan, settings = attempt.bench.table, attempt.plan, attempt.settings
    sizes = attempt.validation.fold_sizes
    if sizes.max() == 1:
        return []
    slow = settings.model in TREES or settings.family == "auto"
    cost = len(table.labels) * len(table.features) * (TREE_COST if slow else 1)
    shuffles = min(
        max(SHUFFLED_CELLS // (cost * math.ceil(len(sizes) / 10) ** 2), FEWEST_SHUFFLES),
        MOST_SHUFFLES,
    )
    plans = (
        replace(plan, split=("shuffled", "stratified")[seed % 2], seed=seed)
        for seed in range(shuffles)
    )
    counts = [int(validate(Folds(table, other), settings).fold_errors.sum()) for other in plans]
    # One error wider on each side, as a sample of shuffles misses the extremes.
    return [
        (count / len(sizes) / sizes.max(), count / len(sizes) / sizes.min())
        for count in range(max(min(counts) - 1, 0), max(counts) + 2)
    ]


CV_ERROR = Quantity(
    Text("Validation error E"), "cv_error", error, others=other_reports, validates=True
)
FOLD_ERRORS = Quantity(
    Text("Errors in one fold"), "fold_errors({index})", fold_errors, whole=True, validates=True
)
QUANTITIES = (CV_ERROR, FOLD_ERRORS)
