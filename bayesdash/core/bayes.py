"""The Bayes classifier: a prior and a list of factors, with optional PCA in front."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesdash.core.covariance import in_original_columns
from bayesdash.core.errors import Notice
from bayesdash.core.factor import Factor, log
from bayesdash.core.families.normal import NormalColumns
from bayesdash.core.gaussian import Gaussian
from bayesdash.core.scoring import Scorer
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Projected, Summary
from bayesdash.core.table import Block, Floats


@dataclass(frozen=True, eq=False)
class Prior:
    counts: Floats
    added: float = 0
    given: Floats | None = None  # shares that stand in for the counts

    @property
    def weights(self) -> Floats:
        """A class with no training rows cannot be predicted, whatever share it was given."""
        if self.given is None:
            return self.counts + self.added
        return np.where(self.counts > 0, self.given, 0)

    @property
    def probabilities(self) -> Floats:
        weights = self.weights
        return weights / weights.sum()


@dataclass(frozen=True, eq=False)
class Classifier(Scorer):
    summary: Summary
    settings: Settings
    prior: Prior
    factors: tuple[Factor, ...]
    notices: tuple[Notice, ...]

    @property
    def gaussian(self) -> Gaussian | None:
        return next((factor for factor in self.factors if isinstance(factor, Gaussian)), None)

    @cached_property
    def log_prior(self) -> Floats:
        return log(self.prior.probabilities)[:, None]

    @cached_property
    def unprojected(self) -> Gaussian:
        """For a row with a missing number, which PCA cannot project."""
        assert isinstance(self.summary, Projected)
        components = self.summary.components
        # Without a Gaussian factor on every component, they count as independent normals.
        normal = NormalColumns.fit(self.summary, np.arange(components.k), self.settings)
        mean = normal.mean
        covariance = normal.variance[:, :, None] * np.eye(components.k)
        if self.gaussian and len(self.gaussian.columns) == components.k:
            mean, covariance = self.gaussian.mean, self.gaussian.covariance
        return in_original_columns(components, self.summary.table.numeric, mean, covariance)

    def log_scores(self, block: Block) -> Floats:
        """ln P(class) + Σ ln factor: the handout's g, up to a term that all classes share."""
        seen = self.projected(block)
        terms = (factor.log_likelihood(seen) for factor in self.factors)
        scores = next(terms) if self.factors else np.zeros((len(self.log_prior), block.size))
        for term in terms:
            scores += term
        scores = np.add(scores, self.log_prior, order="C")
        if self.components and len(incomplete := np.flatnonzero(np.isnan(seen.numbers[:, 0]))):
            scores[:, incomplete] += self.unprojected.log_likelihood(block.take(incomplete))
        return scores
