"""Learn and mark Bayesian classification."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bayesdash.api import (
        DataError,
        check,
        check_output,
        check_predictions,
        compare,
        cross_validate,
        diagnose,
        fit,
        gradebook,
        load,
        pca,
    )

__version__ = "1.2.0"
__all__ = [
    "DataError",
    "check",
    "check_output",
    "check_predictions",
    "compare",
    "cross_validate",
    "diagnose",
    "fit",
    "gradebook",
    "load",
    "pca",
]


def __getattr__(name: str) -> object:
    """Imports pandas at first use, so that the command can catch a Ctrl-C while it loads."""
    if name not in __all__:
        raise AttributeError(f"module 'bayesdash' has no attribute '{name}'")
    return getattr(import_module("bayesdash.api"), name)


def __dir__() -> list[str]:
    return __all__
