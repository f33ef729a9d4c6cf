"""What the families for positive numbers share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesdash.core.errors import DataError
from bayesdash.core.factor import ColumnFactor, samples
from bayesdash.core.families.normal import variance_floor
from bayesdash.core.summary import Summary
from bayesdash.core.table import Floats, Mask


class Positive(ColumnFactor):
    def covers(self, values: NDArray[Any]) -> Mask:
        return values > 0

    @classmethod
    def samples(cls, summary: Summary, column: int) -> list[Floats]:
        values = summary.values(column)
        if (values <= 0).any():
            raise DataError(
                "The {family} family needs values above 0, and {column} is {value} in row {row}. "
                "Choose the kernel family.",
                family=cls.title,
                column=summary.numeric[column],
                value=float(np.nanmin(values)),
                row=int(summary.rows[np.nanargmin(values)]) + 1,
            )
        return samples(summary, column)


def mean_and_variance(groups: list[Floats], ddof: int) -> tuple[Floats, Floats]:
    """By class, with the floor for a class that is constant."""
    variance = np.array([group.var(ddof=ddof) if np.ptp(group) else 0.0 for group in groups])
    if not variance.all():
        variance[variance == 0] = variance_floor(np.concatenate(groups))
    return np.array([group.mean() for group in groups]), variance
