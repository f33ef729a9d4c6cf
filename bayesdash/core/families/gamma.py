"""Skewed positive numbers, such as waiting times. Estimated from the mean and the variance."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesdash.core.families.positive import Positive, mean_and_variance
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Summary
from bayesdash.core.table import Floats
from bayesdash.locale import Text, number


@dataclass(frozen=True, eq=False)
class Gamma(Positive):
    shape: Floats
    scale: Floats

    title = Text("gamma")

    @classmethod
    def fit(cls, summary: Summary, column: int, settings: Settings) -> "Gamma":
        mean, variance = mean_and_variance(cls.samples(summary, column), settings.ddof)
        return cls(summary.numeric[column], column, mean**2 / variance, variance / mean)

    def log_density(self, values: NDArray[Any]) -> Floats:
        shape, scaled = self.shape[:, None], values / self.scale[:, None]
        log_gamma = np.array([[math.lgamma(value)] for value in self.shape])
        return shape * np.log(scaled) - scaled - log_gamma - np.log(values)

    def formula(self, value: Any, label: int) -> str:
        x, shape, scale = number(value, 12), number(self.shape[label]), number(self.scale[label])
        return f"{x}^({shape} − 1) × exp(−{x} / {scale}) / (Γ({shape}) × {scale}^{shape})"

    def parameters(self) -> dict[str, Floats]:
        return {"k = μ²/σ²": self.shape, "θ = σ²/μ": self.scale}
