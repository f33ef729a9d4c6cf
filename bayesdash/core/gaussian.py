"""One multivariate normal factor across all numeric columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesdash.core.factor import Factor
from bayesdash.core.rank import correlation
from bayesdash.core.shortcuts import FEW_ROWS, LinearDiscriminant, StackedDistances
from bayesdash.core.table import Block, Floats, Ints, has_gaps, spans

WORKING_CELLS = 1_000_000


def discriminant(log_determinant: Floats, squared_distance: Floats) -> Floats:
    """The handout's g = −½ ln|Σ| − ½ (z − μ)ᵀ Σ⁻¹ (z − μ), before ln P(C) is added."""
    return -(log_determinant + squared_distance) / 2


def squared_distances(z: Floats, mean: Floats, whitening: Floats) -> Floats:
    """(z − μ)ᵀ Σ⁻¹ (z − μ) by class and row. With Σ⁻¹ = Wᵀ W, that is |W (z − μ)|²."""
    gaps = z - mean[:, None, :]
    return np.square(gaps @ whitening.mT).sum(axis=2)


@dataclass(frozen=True, eq=False)
class Gaussian(Factor):
    names: tuple[str, ...]
    columns: Ints
    mean: Floats  # (classes, d)
    covariance: Floats  # (classes, d, d), or (1, d, d) if pooled
    adjusted: bool = False  # floored or shrunk

    @property
    def is_pooled(self) -> bool:
        return len(self.covariance) == 1

    @cached_property
    def whitening(self) -> Floats:
        """W with Wᵀ W = Σ⁻¹."""
        matrix, sd = correlation(self.covariance)
        return np.linalg.inv(np.linalg.cholesky(matrix)) / sd[:, None, :]

    @cached_property
    def log_determinant(self) -> Floats:
        return -2 * np.log(np.diagonal(self.whitening, axis1=1, axis2=2)).sum(axis=1)

    @cached_property
    def _many_distances(self) -> StackedDistances:
        return StackedDistances(self.mean, self.whitening)

    @cached_property
    def _linear(self) -> LinearDiscriminant | None:
        return LinearDiscriminant.of(self.mean, self.whitening[0]) if self.is_pooled else None

    def read(self, block: Block) -> Floats:
        whole = len(self.columns) == block.numbers.shape[1]
        return block.numbers if whole else block.numbers[:, self.columns]

    def terms(self, values: Floats) -> tuple[Floats, Floats]:
        """ln|Σ| and (z − μ)ᵀ Σ⁻¹ (z − μ), each (classes, rows), over each row's known columns."""
        if len(values) <= FEW_ROWS:
            distances = squared_distances(values, self.mean, self.whitening)
        else:
            distances = self._many_distances.of(values)
        log_determinants = np.full(distances.shape, self.log_determinant[:, None])
        if has_gaps(distances[0]):
            for rows in self._incomplete_rows(values):
                log_determinants[:, rows], distances[:, rows] = self._marginal_terms(values[rows])
        return log_determinants, distances

    def _incomplete_rows(self, values: Floats) -> Iterator[Ints]:
        """In batches whose rows lack the same number of values."""
        lacking = np.isnan(values).sum(axis=1)
        for count in np.unique(lacking[lacking > 0]).tolist():
            alike = np.flatnonzero(lacking == count)
            size = max(WORKING_CELLS // (self.mean.size * count), 1)
            yield from (alike[span] for span in spans(len(alike), size))

    def _marginal_terms(self, values: Floats) -> tuple[Floats, Floats]:
        """The marginal distance is the smallest that any filling of the gaps can give."""
        unknown = np.isnan(values)
        gaps = np.where(unknown, 0, values - self.mean[:, None, :])
        white = (gaps @ self.whitening.mT)[..., None]
        holes = np.nonzero(unknown)[1].reshape(len(values), -1)
        directions = self.whitening.mT[:, holes]  # (classes, rows, count, d)
        precision = directions @ directions.mT
        white -= directions.mT @ np.linalg.solve(precision, directions @ white)
        log_determinants = self.log_determinant[:, None] + np.linalg.slogdet(precision)[1]
        return log_determinants, np.square(white).sum(axis=(2, 3))

    def log_likelihood(self, block: Block) -> Floats:
        """Up to a term that all classes share."""
        values = self.read(block)
        if self._linear:
            scores = self._linear.at(values)
            if not has_gaps(scores[0]):
                return scores
        return discriminant(*self.terms(values))
