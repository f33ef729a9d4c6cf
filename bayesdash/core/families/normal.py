"""The normal density, for one column and for many at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesdash.core.factor import ColumnFactor, Factor
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Summary
from bayesdash.core.table import Block, Floats, Ints, Mask, has_gaps, measuring_step
from bayesdash.locale import Text, number, signed

LAST_Z_BEFORE_UNDERFLOW = 38.5675
LARGEST_SAFE_SEPARATION = 500  # Σ (μ − centre)²/σ² at which multiplying out could hide a tie


def log_normal_density(values: Floats, mean: Floats, variance: Floats) -> Floats:
    """(classes, rows), summed over the known columns of `values` (rows, columns)."""
    values = np.ascontiguousarray(values.T)
    squares = values - mean[:, :, None]
    np.square(squares, out=squares)
    log_widths = np.log(2 * np.pi * variance)
    if has_gaps(values):
        np.fmax(squares, 0, out=squares)
        widths = log_widths @ (values == values).astype(float)
    else:
        widths = log_widths.sum(axis=1, keepdims=True)
    return (-0.5 / variance[:, None, :] @ squares)[:, 0] - widths / 2


def normal_formula(x: float, mean: float, sd: float) -> str:
    exponent = f"−({number(x, 12)} − {signed(mean, 8)})² / (2 × {number(sd)}²)"
    return f"exp({exponent}) / ({number(sd)} × √(2π))"


def variance_floor(values: Floats) -> float:
    """The variance of rounding to the column's measuring step. With no step, any will do."""
    return (measuring_step(values) or 1) ** 2 / 12


@dataclass(frozen=True, eq=False)
class Normal(ColumnFactor):
    mean: Floats
    variance: Floats
    zero_stand_in: float = 0

    title = Text("normal")

    @classmethod
    def fit(cls, summary: Summary, column: int, settings: Settings) -> "Normal":
        return NormalColumns.fit(summary, np.array([column]), settings).split()[0]

    def log_density(self, values: NDArray[Any]) -> Floats:
        logs = log_normal_density(values[:, None], self.mean[:, None], self.variance[:, None])
        if self.zero_stand_in:
            logs[self._underflows(values)] = np.log(self.zero_stand_in)
        return logs

    def _underflows(self, values: Floats) -> Mask:
        sd = np.sqrt(self.variance)[:, None]
        z = np.abs(values - self.mean[:, None]) / sd
        return (z > LAST_Z_BEFORE_UNDERFLOW) | (np.exp(-z * z / 2) / sd / np.sqrt(2 * np.pi) == 0)

    def formula(self, value: Any, label: int) -> str:
        density = normal_formula(value, self.mean[label], self.variance[label] ** 0.5)
        if self.zero_stand_in and self._underflows(np.array([value]))[label, 0]:
            return f"{density} ≈ 0 → {number(self.zero_stand_in)}"
        return density

    def parameters(self) -> dict[str, Floats]:
        return {"μ": self.mean, "σ": np.sqrt(self.variance)}


@dataclass(frozen=True, eq=False)
class NormalColumns(Factor):
    """Many Normal factors scored in one product. Arrays are (classes, columns)."""

    names: tuple[str, ...]
    columns: Ints
    mean: Floats
    variance: Floats
    floored: Mask
    zero_stand_in: float

    @classmethod
    def fit(cls, summary: Summary, columns: Ints, settings: Settings) -> "NormalColumns":
        known = summary.columns
        mean, variance = known.mean, known.variance(settings.ddof)
        if not known.count.all():
            total = known.total()
            mean = np.where(known.count > 0, mean, total.mean)
            variance = np.where(known.count > 0, variance, total.variance(settings.ddof))
        if settings.variance_boost:
            variance = variance + settings.variance_boost * known.total().variance(0).max()
        mean, variance = mean.take(columns, axis=1), variance.take(columns, axis=1)
        floored = variance == 0
        for position in np.flatnonzero(floored.any(axis=0)):
            floor = settings.zero_stand_in**2 or variance_floor(summary.values(columns[position]))
            variance[floored[:, position], position] = floor
        numeric = summary.numeric
        names = tuple(numeric[column] for column in columns.tolist())
        return cls(names, columns, mean, variance, floored, settings.zero_stand_in)

    def read(self, block: Block) -> Floats:
        whole = len(self.columns) == block.numbers.shape[1]
        return block.numbers if whole else block.numbers[:, self.columns]

    @cached_property
    def _polynomial(self) -> tuple[Floats, Floats, Floats, Floats] | None:
        """The log density multiplied out about a centre, to spare a pass for each class."""
        centre = self.mean.sum(axis=0) / len(self.mean)
        gaps = self.mean - centre
        slopes = gaps / self.variance
        separations = np.vecdot(gaps, slopes)
        if separations.max() > LARGEST_SAFE_SEPARATION:
            return None
        constants = separations + np.log(2 * np.pi * self.variance).sum(axis=1)
        return centre, -0.5 / self.variance, slopes, -0.5 * constants[:, None]

    def log_likelihood(self, block: Block) -> Floats:
        if self.zero_stand_in:
            return np.sum([factor.log_likelihood(block) for factor in self.split()], axis=0)
        values = self.read(block)
        if self._polynomial and not has_gaps(values):
            centre, curvatures, slopes, constants = self._polynomial
            centred = (values - centre).T
            scores = slopes @ centred + constants
            scores += curvatures @ np.square(centred, out=centred)
            return scores
        return log_normal_density(values, self.mean, self.variance)

    def split(self) -> list[Normal]:
        parts = zip(self.names, self.columns.tolist(), self.mean.T, self.variance.T, strict=True)
        return [Normal(*part, self.zero_stand_in) for part in parts]
