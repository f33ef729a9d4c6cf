"""Every attribute's best split, for all the nodes of one level at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayesdash.core.settings import Settings
from bayesdash.core.summary import Summary
from bayesdash.core.table import Floats, Ints, Mask, spans
from bayesdash.core.trees.tree import Subset, Test, binary_test, nominal_tests

SMALLEST_BRANCH = 2
LARGEST_REQUIRED_SIDE = 25
ROUNDING = 1e-6
WORKING_CELLS = 32_768


def x_log_x(weights: NDArray[Any]) -> Floats:
    return weights * np.log2(np.maximum(weights, 1e-300))


def information(counts: Floats) -> Floats:
    """The total weight times the entropy in bits, along the last axis."""
    return x_log_x(counts.sum(axis=-1)) - x_log_x(counts).sum(axis=-1)


class Splits(NamedTuple):
    """Arrays of (attributes, nodes)."""

    gain: Floats  # scaled by the known share, and less the penalty
    penalty: Floats  # for having chosen among many cuts
    split_information: Floats
    admissible: Mask
    threshold: Floats

    @property
    def gain_ratio(self) -> Floats:
        informative = self.split_information > ROUNDING
        return np.where(informative, self.gain, 0) / np.where(
            informative, self.split_information, 1
        )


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


class Search:
    """The training rows, with each numeric column ranked once. Attributes are in table order."""

    def __init__(self, summary: Summary, settings: Settings) -> None:
        table = summary.table
        self.settings, self.classes = settings, len(table.classes)
        self.cells, self.labels = summary.cells(), summary.labels
        self._counted = nominal_tests(table)
        cut: list[Test] = []
        if settings.counted(table) and not settings.measured(table):
            self._counted += [binary_test(name, at) for at, name in enumerate(summary.numeric)]
        else:
            cut = [Test(name, at, 0.0) for at, name in enumerate(summary.numeric)]
        place = {name: at for at, name in enumerate(table.features)}
        unordered = cut + self._counted
        self._order = np.argsort([place.get(test.name, -1) for test in unordered], kind="stable")
        self.attributes = [unordered[at] for at in self._order]
        self._ranks = np.empty((len(cut), len(self.labels)), np.int64)
        self._distinct = np.full(self._ranks.shape, np.nan)  # a missing value ranks last
        for column, values in enumerate(self.cells.numbers.T[: len(cut)]):
            distinct, self._ranks[column] = np.unique(values, return_inverse=True)
            self._distinct[column, : len(distinct)] = distinct
        self._x_log_x_of_count = x_log_x(np.arange(len(self.labels) + 1.0))

    def candidates(self, subsets: list[Subset]) -> Splits:
        rows, weights = Subset.joined(subsets)
        level = Level(rows, weights, self.labels[rows], np.array([len(p.rows) for p in subsets]))
        together = max(WORKING_CELLS // len(rows), 1)
        parts = [self._cuts(level, columns) for columns in spans(len(self._ranks), together)]
        parts += [self._branches(level, test) for test in self._counted]
        return Splits(*(np.vstack(field)[self._order] for field in zip(*parts, strict=True)))

    def test(self, attribute: int, midpoint: float) -> Test:
        """A cut's threshold is the largest training value that is not above its midpoint."""
        test = self.attributes[attribute]
        if test.threshold is None:
            return test
        values = self._distinct[test.column]
        return Test(
            test.name, test.column, float(values[values.searchsorted(midpoint, "right") - 1])
        )

    def _branches(self, level: Level, test: Test) -> Splits:
        # Only the values present at each node are tallied, so that many values cost nothing.
        codes = test.branch(self.cells, level.rows).astype(int) + 1
        stride, nodes = int(codes.max()) + 1, len(level.lengths)
        pairs, branch = np.unique(level.node * stride + codes, return_inverse=True)
        cells = branch * self.classes + level.labels
        counts = np.bincount(cells, level.weights, len(pairs) * self.classes).reshape(
            len(pairs), -1
        )
        node, sizes = pairs // stride, counts.sum(axis=1)
        known = counts * (pairs % stride > 0)[:, None]
        before = information(np.add.reduceat(known, node.searchsorted(np.arange(nodes))))
        gain = (before - np.bincount(node, information(known))) / level.totals
        split = (x_log_x(level.totals) - np.bincount(node, x_log_x(sizes))) / level.totals
        smallest = SMALLEST_BRANCH - ROUNDING if self.settings.model == "c45" else 0
        admissible = np.bincount(node, known.sum(axis=1) > smallest) >= 2
        return Splits(gain, np.zeros(nodes), split, admissible, np.full(nodes, np.nan))

    def _cuts(self, level: Level, columns: slice) -> Splits:
        """Arrays are (columns, places), sorted within each node; a cut follows its place."""
        size, ends = len(level.rows), level.starts + level.lengths - 1
        place_bits, rank_bits = size.bit_length(), len(self.labels).bit_length()
        keys = self._ranks[columns].take(level.rows, axis=1) << place_bits
        keys |= level.node << (place_bits + rank_bits) | np.arange(size)
        keys.sort(axis=1)
        order, ranks = keys & (2**place_bits - 1), keys >> place_bits & (2**rank_bits - 1)
        distinct = self._distinct[columns]
        values = distinct.take(ranks + np.arange(len(ranks))[:, None] * distinct.shape[1])
        labels, known = level.labels.take(order), values == values
        whole = bool((level.weights == 1).all())
        weights = known if whole else level.weights.take(order) * known
        term = self._x_log_x_of_count.take if whole else x_log_x

        def sides(weights: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
            """The weight up to each place, after it, and in each node."""
            left = weights.cumsum(axis=1)
            totals = np.diff(left[:, ends], prepend=0)
            left -= level.spread(left[:, ends] - totals)
            return left, level.spread(totals) - left, totals

        left, right, totals = sides(weights)
        after, before = term(left) + term(right), term(totals)
        for label in range(self.classes):
            class_left, class_right, class_totals = sides(weights * (labels == label))
            after -= term(class_left)
            after -= term(class_right)
            before -= term(class_totals)

        required = np.clip(0.1 * totals / self.classes, SMALLEST_BRANCH, LARGEST_REQUIRED_SIDE)
        allowed = np.minimum(left, right) > level.spread(required - ROUNDING)
        allowed[:, :-1] &= values[:, :-1] + self.settings.smallest_cut_gap < values[:, 1:]
        after[~allowed] = np.inf
        least = np.minimum.reduceat(after, level.starts, axis=1)
        near_best = after <= level.spread(least + ROUNDING * level.totals)
        best = np.minimum.reduceat(np.where(near_best, np.arange(size), size), level.starts, axis=1)
        cuts = np.add.reduceat(allowed, level.starts, axis=1, dtype=int)

        line = np.arange(len(best))[:, None]
        penalty = np.log2(np.maximum(cuts, 1)) / level.totals
        gain = np.where(cuts > 0, before - after[line, best], 0) / level.totals - penalty
        parts = np.stack([left[line, best], right[line, best], level.totals - totals], axis=-1)
        low, high = values[line, best], values[line, np.minimum(best + 1, size - 1)]
        midpoint = low + (high - low) * (0.5 + ROUNDING)  # a value at the middle counts in any unit
        midpoint = np.where(midpoint < high, midpoint, low)
        return Splits(gain, penalty, information(parts) / level.totals, gain > ROUNDING, midpoint)
