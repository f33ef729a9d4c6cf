"""Whether a covariance can be inverted, judged on the correlation scale so units never matter."""

import numpy as np

from bayesdash.core.table import Floats, Ints

SMALLEST_EIGENVALUE = 1e-10


def correlation(covariance: Floats) -> tuple[Floats, Floats]:
    """The correlation matrix and the standard deviations. A constant column gives zeros."""
    sd = np.sqrt(np.diagonal(covariance, axis1=-2, axis2=-1))
    scale = np.where(sd > 0, sd, 1)
    return covariance / scale[..., :, None] / scale[..., None, :], sd


def has_full_rank(covariance: Floats) -> bool:
    """For a stack of matrices, whether all have."""
    lowered = correlation(covariance)[0] - SMALLEST_EIGENVALUE * np.eye(covariance.shape[-1])
    try:
        np.linalg.cholesky(lowered)  # succeeds just when every eigenvalue is above the threshold
    except np.linalg.LinAlgError:
        return False
    return True


def independent_columns(covariance: Floats) -> Ints:
    """From left to right, the columns that keep the smallest eigenvalue above the threshold."""
    if has_full_rank(covariance):
        return np.arange(len(covariance))
    rest = correlation(covariance)[0] - SMALLEST_EIGENVALUE * np.eye(len(covariance))
    root = np.zeros_like(rest)
    kept = list[int]()
    # The same Cholesky test, a column at a time, passing over those that would make it fail.
    for column in range(len(rest)):
        done = root[column:, : len(kept)]
        pivots = rest[column:, column] - done @ done[0]
        if pivots[0] > 0:
            root[column:, len(kept)] = pivots / np.sqrt(pivots[0])
            kept.append(column)
    return np.array(kept, int)
