"""Other legitimate ways to do the labs."""

from dataclasses import replace
from functools import partial
from typing import Any

from bayesdash.core.pca import Components
from bayesdash.core.settings import Settings
from bayesdash.locale import Text
from bayesdash.marking.variants import Variant
from bayesdash.teaching.presets import PRESETS, with_preset


def _settings(id: str, title: Text, **changes: Any) -> Variant:
    return Variant(id, title, settings=lambda settings: replace(settings, **changes))


def _plan(title: Text, **change: Any) -> Variant:
    ((name, value),) = change.items()
    return Variant(f"{name}={value}", title, plan=lambda plan: replace(plan, **change))


def _scaled_by_n(axes: Components, settings: Settings) -> Components:
    """scikit-learn's scaler divides by N, and its PCA then by N − 1."""
    ratio = axes.count / (axes.count - settings.pca_ddof)
    return replace(
        axes,
        scale=axes.scale / ratio**0.5,
        covariance=axes.covariance * ratio,
        eigenvalues=axes.eigenvalues * ratio,
    )


STANDARDIZE = Text("the other choice on standardising before PCA")
CONVENTIONS = (
    _settings("ddof=0", Text("dividing by N instead of N − 1"), ddof=0, pca_ddof=0),
    _settings("ddof=1", Text("dividing by N − 1 instead of N"), ddof=1, pca_ddof=1),
    *(
        Variant(name, Text("the {name} preset", name=name), partial(with_preset, preset=name))
        for name in PRESETS
    ),
    Variant("standardize", STANDARDIZE, lambda s: replace(s, standardize=not s.standardize)),
    _settings("standardize", STANDARDIZE, standardize=True, pca_ddof=0),
    Variant("standardize", STANDARDIZE, lambda s: replace(s, standardize=True), axes=_scaled_by_n),
    _plan(Text("PCA fitted once on all rows"), pca_fit="all"),
    _plan(Text("PCA refitted in each fold"), pca_fit="fold"),
    _plan(Text("contiguous folds"), split="contiguous"),
    _plan(Text("interleaved folds"), split="interleaved"),
)

# These change how a result is reported, and so belong to a quantity and not to the pipeline.
ROUNDED = Variant("rounded", Text("rounding to three or four digits on the way"))
POOLED_ERROR = Variant("pooled-error", Text("all errors over all rows, not the mean of the folds"))
ERROR_COUNT = Variant("error-count", Text("a count of errors instead of a rate"))
PERCENT = Variant("percent", Text("a percentage without its sign"))
TRUNCATED = Variant("truncated", Text("digits cut off, not rounded"))
CUT_RULES = Variant("cut-rules", Text("C4.5's limits and penalty on a numeric cut"))
WITH_2PI = Variant("with-2pi", Text("the constant −½ d ln 2π kept in g"))
SHUFFLED = Variant(
    "split=shuffled", Text("shuffled folds (in their range; no exact match is possible)")
)
