"""Entropy, information gain and gain ratio, as the lecture writes them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesdash.core.table import Floats

ROUNDING = 1e-6


def x_log_x(x: NDArray[Any]) -> Floats:
    """x log₂ x, which is 0 at 0."""
    return x * np.log2(np.maximum(x, 1e-300))


def entropy(shares: Floats) -> float:
    """H = −Σ p log₂ p."""
    return max(-float(x_log_x(shares).sum()), 0.0)


def remainder(shares: Floats, entropies: Floats) -> float:
    """Σ share × H(branch). The gain of a split is the node's own H less this."""
    return float(shares @ entropies)


def gain_ratio(gain: Any, split_information: Any) -> Any:
    """0 for a split that leaves all rows together."""
    is_a_split = split_information > ROUNDING
    return np.where(is_a_split, gain, 0) / np.where(is_a_split, split_information, 1)


def information(counts: Floats) -> Floats:
    """n × H = n log₂ n − Σ nᵢ log₂ nᵢ, along the last axis. It needs no division, and it adds up.

    So for a whole level of a tree at once, gain = (information before − Σ information after) / n.
    """
    return x_log_x(counts.sum(axis=-1)) - x_log_x(counts).sum(axis=-1)
