"""Learn and mark Bayesian classification."""

from bayesdash.api import check, check_predictions, compare, cross_validate, diagnose, fit, pca
from bayesdash.core.errors import DataError
from bayesdash.marking.gradebook import gradebook
from bayesdash.reading.dataset import load

__all__ = [
    "DataError",
    "check",
    "check_predictions",
    "compare",
    "cross_validate",
    "diagnose",
    "fit",
    "gradebook",
    "load",
    "pca",
]
