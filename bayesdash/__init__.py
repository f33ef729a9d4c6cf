"""Learn and mark Bayesian classification."""

from bayesdash.api import compare, cross_validate, diagnose, fit, pca
from bayesdash.core.errors import DataError
from bayesdash.reading.dataset import load

__all__ = ["DataError", "check", "compare", "cross_validate", "diagnose", "fit", "load", "pca"]
