"""All the nodes of one level of a tree, whose splits are searched for together."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesdash.core.table import Floats, Ints, Mask


class Splits(NamedTuple):
    """Arrays of (attributes, nodes)."""

    gain: Floats  # scaled by the known share, and less the penalty
    penalty: Floats  # for having chosen among many cuts
    split_information: Floats
    admissible: Mask
    threshold: Floats


@dataclass(frozen=True, eq=False)
class Level:
    """The subsets of several nodes, end to end."""

    rows: Ints
    weights: Floats
    labels: Ints
    lengths: Ints

    @cached_property
    def node(self) -> Ints:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    @cached_property
    def starts(self) -> Ints:
        return self.lengths.cumsum() - self.lengths

    @cached_property
    def totals(self) -> Floats:
        return np.add.reduceat(self.weights, self.starts)

    def spread(self, by_node: NDArray[Any]) -> NDArray[Any]:
        return np.repeat(by_node, self.lengths, axis=-1)
