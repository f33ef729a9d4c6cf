"""One multivariate normal factor across all numeric columns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesdash.core.factor import Factor
from bayesdash.core.rank import correlation
from bayesdash.core.table import Block, Floats, Ints, Mask, has_gaps, spans

LARGEST_SAFE_SEPARATION = 1e6  # squared distance at which the linear form starts to lose digits
WORKING_CELLS = 1_000_000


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
    def _centre(self) -> Floats:
        return self.mean.sum(axis=0) / len(self.mean)

    @cached_property
    def _white_means(self) -> Floats:
        return self.whitening @ (self.mean - self._centre)[:, :, None]

    @cached_property
    def _stacked(self) -> Floats:
        """(classes × d, d + 1)."""
        return np.concatenate([self.whitening, -self._white_means], axis=2).reshape(
            self.mean.size, -1
        )

    @cached_property
    def _linear_form(self) -> tuple[Floats, Floats] | None:
        """With one covariance the quadratic term is the same in every class, and cancels."""
        if not self.is_pooled:
            return None
        means = self._white_means[:, :, 0]
        separations = np.square(means).sum(axis=1, keepdims=True)
        if separations.max() > LARGEST_SAFE_SEPARATION:
            return None
        return means @ self.whitening[0], -separations / 2

    def read(self, block: Block) -> Floats:
        whole = len(self.columns) == block.numbers.shape[1]
        return block.numbers if whole else block.numbers[:, self.columns]

    def _whitened(self, values: Floats) -> Floats:
        """W (z − μ), as (classes, d, rows)."""
        if self.is_pooled:
            return self.whitening @ (values - self._centre).T - self._white_means
        # A last column of ones makes the one product subtract the means as well.
        extended = np.ones((len(values), len(self.columns) + 1))
        np.subtract(values, self._centre, out=extended[:, :-1])
        return (self._stacked @ extended.T).reshape(*self.mean.shape, len(values))

    def terms(self, values: Floats) -> tuple[Floats, Floats]:
        """ln|Σ| and (z − μ)ᵀ Σ⁻¹ (z − μ), each (classes, rows), over each row's known columns."""
        width, white = len(self.columns), self._whitened(values)
        distances = np.ones(width) @ np.square(white, out=white)
        log_determinants = np.full(distances.shape, self.log_determinant[:, None])
        if has_gaps(distances[0]):
            unknown = np.isnan(values)
            gaps = unknown.sum(axis=1)
            for count in np.unique(gaps[gaps > 0]).tolist():
                alike = np.flatnonzero(gaps == count)
                size = max(WORKING_CELLS // (len(self.mean) * width * count), 1)
                for rows in (alike[span] for span in spans(len(alike), size)):
                    marginal = self._marginal_terms(values[rows], unknown[rows], count)
                    log_determinants[:, rows], distances[:, rows] = marginal
        return log_determinants, distances

    def _marginal_terms(self, values: Floats, unknown: Mask, count: int) -> tuple[Floats, Floats]:
        """The marginal distance is the smallest that any filling of the gaps can give."""
        gaps = np.where(unknown, 0, values - self.mean[:, None, :])
        white = (gaps @ self.whitening.mT)[..., None]
        holes = np.nonzero(unknown)[1].reshape(-1, count)
        directions = self.whitening.mT[:, holes]  # (classes, rows, count, d)
        precision = directions @ directions.mT
        white -= directions.mT @ np.linalg.solve(precision, directions @ white)
        log_determinants = self.log_determinant[:, None] + np.linalg.slogdet(precision)[1]
        return log_determinants, np.square(white).sum(axis=(2, 3))

    def log_likelihood(self, block: Block) -> Floats:
        """Up to a term that all classes share."""
        values = self.read(block)
        if self._linear_form:
            slopes, intercepts = self._linear_form
            scores = slopes @ (values - self._centre).T + intercepts
            if not has_gaps(scores[0]):
                return scores
        log_determinants, distances = self.terms(values)
        return -0.5 * (log_determinants + distances)
