"""The handout's three questions about a distribution, and the family that the answers suggest."""

import math
import warnings
from dataclasses import dataclass

import numpy as np

from bayesdash.core.families.poisson import is_count
from bayesdash.core.table import Floats, measuring_step
from bayesdash.locale import Text

FEWEST_ROWS = 20
LARGE_SKEWNESS = 0.5
LARGE_KURTOSIS = 2.0
SIGNIFICANCE = 0.01
DIP_SIGNIFICANCE = 0.05
FEW_VALUES = 7
FEW_WHOLE_VALUES = 20
SMALL_COUNT_SD = 3.0
ROWS_PER_VALUE = 3


@dataclass(frozen=True)
class Shape:
    """One class's values in one column. Without a verdict, `reason` says why."""

    rows: int
    distinct: int
    skewness: float = math.nan
    skewness_p: float = math.nan
    dip: float = math.nan
    dip_p: float = math.nan
    asymmetric: bool | None = None
    unimodal: bool | None = None
    discrete: bool | None = None
    reason: Text | None = None


def _two_sided(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))


def _standardised(values: Floats) -> Floats:
    centred = values - values.mean()
    return centred / centred.std()


def skewness(values: Floats) -> tuple[float, float]:
    """m3 / m2^1.5, and its p-value by D'Agostino's transformation."""
    n = len(values)
    z = _standardised(values)
    skew = float((z * z) @ z / n)
    if n < 8:
        return skew, math.nan
    scaled = skew * math.sqrt((n + 1) * (n + 3) / (6 * (n - 2)))
    beta = 3 * (n * n + 27 * n - 70) * (n + 1) * (n + 3) / ((n - 2) * (n + 5) * (n + 7) * (n + 9))
    w2 = math.sqrt(2 * (beta - 1)) - 1
    return skew, _two_sided(
        math.asinh(scaled * math.sqrt((w2 - 1) / 2)) / (math.log(w2) / 2) ** 0.5
    )


def _is_skewed(skew: float, p: float) -> bool:
    return abs(skew) > LARGE_SKEWNESS and p < SIGNIFICANCE


def _is_heavy_tailed(values: Floats) -> bool:
    squares = np.square(_standardised(values))
    excess = float(squares @ squares) / len(values) - 3
    return excess > LARGE_KURTOSIS and _two_sided(excess * (len(values) / 24) ** 0.5) < SIGNIFICANCE


def _dip(distinct: Floats, counts: np.ndarray, step: float) -> tuple[float, float]:
    """Hartigan's test, with tied values spread evenly across the measuring step."""
    from diptest import diptest

    place = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    spread = np.repeat(distinct, counts) + step * ((place + 0.5) / np.repeat(counts, counts) - 0.5)
    with warnings.catch_warnings(action="ignore"):  # past its table it uses the asymptotic values
        dip, p = diptest(spread)
    return float(dip), float(p)


def shapes(groups: list[Floats]) -> list[Shape]:
    """The verdicts for each class's known values of one column."""
    column = np.unique(np.concatenate(groups))
    step = measuring_step(column)
    whole = bool((column == np.floor(column)).all())
    few = len(column) <= (FEW_WHOLE_VALUES if whole else FEW_VALUES)

    def judge(values: Floats) -> Shape:
        distinct, counts = np.unique(values, return_counts=True)
        size = len(values), len(distinct)
        skew = skewness(values) if len(distinct) > 1 else (math.nan, math.nan)
        if len(values) < FEWEST_ROWS:
            return Shape(*size, *skew, reason=Text("fewer than {count} rows", count=FEWEST_ROWS))
        if len(distinct) == 1:
            return Shape(*size, reason=Text("constant in this class"))
        dip, dip_p = _dip(distinct, counts, step)
        coarse = few or (whole and values.std() <= SMALL_COUNT_SD)
        discrete = bool(coarse and len(values) >= ROWS_PER_VALUE * len(distinct))
        return Shape(
            *size, *skew, dip, dip_p, _is_skewed(*skew), dip_p >= DIP_SIGNIFICANCE, discrete
        )

    return [judge(values) for values in groups]


def _fits_poisson(values: Floats) -> bool:
    """Counts whose variance is about their mean."""
    if not is_count(values).all():
        return False
    ratio = values.var(ddof=1) / values.mean()
    return 0.8 < ratio < 1.25 or _two_sided((ratio - 1) * (len(values) / 2) ** 0.5) >= SIGNIFICANCE


def advise(groups: list[Floats], verdicts: list[Shape]) -> str:
    """One family for all classes: a density and a probability cannot be compared."""
    judged = [(v, shape) for v, shape in zip(groups, verdicts, strict=True) if not shape.reason]
    if not judged:
        return "normal"
    column = np.concatenate(groups)
    one_hump = all(shape.unimodal for _, shape in judged)
    if all(shape.discrete for _, shape in judged):
        if one_hump and is_count(column).all() and all(_fits_poisson(v) for v, _ in judged):
            return "poisson"
        if len(np.unique(column)) <= FEW_VALUES:
            return "categorical"
    if not one_hump:
        return "kernel"
    if any(shape.asymmetric for _, shape in judged):
        if column.min() > 0:
            # The logarithm makes a log-normal symmetric, and the cube root a gamma.
            for family, straighten in (("lognormal", np.log), ("gamma", np.cbrt)):
                if not any(_is_skewed(*skewness(straighten(v))) for v, _ in judged):
                    return family
        return "kernel"
    return "kernel" if any(_is_heavy_tailed(values) for values, _ in judged) else "normal"
