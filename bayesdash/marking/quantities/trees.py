"""Entropy and gain, over all rows or over those that have some nominal values."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from bayesdash.core.errors import DataError
from bayesdash.core.settings import TREES
from bayesdash.core.table import MISSING, Block, Floats
from bayesdash.core.trees.gains import Search, information
from bayesdash.core.trees.tree import Parcel, Test
from bayesdash.locale import Text, _, number
from bayesdash.marking.conventions import CUT_RULES, ROUNDED
from bayesdash.marking.quantities.quantity import Others, Pick, Quantity, Step, roundings
from bayesdash.marking.variants import Attempt
from bayesdash.teaching.tree_steps import Choice, entropy, entropy_formula, gain_formula


def _choice(attempt: Attempt, row: Block | None) -> Choice:
    bench, settings = attempt.bench, attempt.settings
    search = bench.remember(("search", settings), lambda: Search(bench.view(settings), settings))
    reached = np.ones(len(search.labels), bool)
    if row is not None:
        if not np.isnan(row.numbers).all():
            raise DataError("A node is named by nominal values only, such as outlook=sunny.")
        reached = ((search.cells.codes == row.codes) | (row.codes == MISSING)).all(axis=0)
    if not reached.any():
        raise DataError("No row has these values.")
    return Choice.among(search, Parcel(np.flatnonzero(reached), np.ones(reached.sum())))


def _attribute(choice: Choice, column: str) -> int:
    names = [test.name for test in choice.search.attributes]
    if column not in names:
        raise DataError("{column} is not a feature in use.", column=column)
    return names.index(column)


def node_entropy(attempt: Attempt, row: Block | None = None) -> Iterator[Step]:
    counts = _choice(attempt, row).counts()
    yield Step("H", entropy(counts), entropy_formula(counts))


def _best_test(choice: Choice, column: str) -> Test:
    """For a numeric column, the best of all cuts, without C4.5's limits."""
    search, rows = choice.search, choice.parcel.rows
    test = search.attributes[_attribute(choice, column)]
    if test.threshold is None:
        return test
    values = search.cells.numbers[rows, test.column]
    known = ~np.isnan(values)
    cuts, ranks = np.unique(values[known], return_inverse=True)
    counts = np.zeros((len(cuts), search.classes))
    np.add.at(counts, (ranks, search.labels[rows[known]]), 1)
    left = counts.cumsum(axis=0)
    after = information(left) + information(left[-1:] - left)
    return replace(test, threshold=float(cuts[after.argmin()])) if len(cuts) else test


def _gain(choice: Choice, parts: list[Floats], rounded: Callable[[float], float] = float) -> float:
    known = np.sum(parts, axis=0)
    after = sum(part.sum() / known.sum() * rounded(entropy(part)) for part in parts)
    return round((rounded(entropy(known)) - after) * known.sum() / len(choice.parcel.rows), 14)


def _branches(attempt: Attempt, column: str, row: Block | None) -> tuple[Choice, list[Floats]]:
    choice = _choice(attempt, row)
    if not (parts := choice.branches(_best_test(choice, column))):
        raise DataError("No row has these values.")
    return choice, parts


def gain(attempt: Attempt, column: str, row: Block | None = None) -> Iterator[Step]:
    choice, parts = _branches(attempt, column, row)
    yield from node_entropy(attempt, row)
    yield Step(f"{_('gain')} ({column})", _gain(choice, parts), gain_formula(choice, parts))


def other_gains(attempt: Attempt, column: str, row: Block | None = None) -> Others:
    choice, parts = _branches(attempt, column, row)
    before, exact = entropy(choice.counts()), _gain(choice, parts)
    for rounded in roundings():
        yield ROUNDED, _gain(choice, parts, rounded)
        yield ROUNDED, rounded(before) - rounded(before - exact)
    found, at = choice.candidates, _attribute(choice, column)
    if column in attempt.bench.table.numeric or found.penalty[at, 0]:
        yield CUT_RULES, found.gain[at, 0]
        yield CUT_RULES, found.gain[at, 0] + found.penalty[at, 0]


def _gain_and_split(attempt: Attempt, column: str, row: Block | None) -> tuple[float, float]:
    choice, parts = _branches(attempt, column, row)
    sizes = [part.sum() for part in parts]
    return _gain(choice, parts), entropy(np.array([*sizes, len(choice.parcel.rows) - sum(sizes)]))


def gain_ratio(attempt: Attempt, column: str, row: Block | None = None) -> Iterator[Step]:
    value, split = _gain_and_split(attempt, column, row)
    yield from gain(attempt, column, row)
    yield Step(_("split information"), split)
    yield Step(_("gain ratio"), split and value / split, f"{number(value)} / {number(split)}")


def other_ratios(attempt: Attempt, column: str, row: Block | None = None) -> Others:
    value, split = _gain_and_split(attempt, column, row)
    yield from ((ROUNDED, r(value) / r(split)) for r in roundings() if r(split))
    choice = _choice(attempt, row)
    if choice.candidates.penalty[at := _attribute(choice, column), 0]:
        yield CUT_RULES, choice.candidates.gain_ratio[at, 0]


def best(attempt: Attempt, row: Block | None = None) -> Iterator[Step]:
    choice = _choice(attempt, row)
    names = tuple(test.name for test in choice.search.attributes)
    if not choice.best.any():
        raise DataError("No split here is worth making or keeping, so this is a leaf.")
    for name, value in zip(names, choice.candidates.gain[:, 0], strict=True):
        yield Step(f"{_('gain')} ({name})", round(float(value), 14))
    yield Step(_("attribute"), Pick(tuple(np.array(names)[choice.best].tolist()), names))


QUANTITIES = (
    Quantity(Text("Entropy of the class"), "entropy", node_entropy, TREES),
    Quantity(Text("Information gain"), "gain({column})", gain, TREES, other_gains),
    Quantity(Text("Gain ratio"), "gain_ratio({column})", gain_ratio, TREES, other_ratios),
    Quantity(Text("Best attribute"), "best_attribute", best, TREES),
    Quantity(Text("Entropy under a branch"), "entropy({row})", node_entropy, TREES),
    Quantity(Text("Gain under a branch"), "gain({column}|{row})", gain, TREES, other_gains),
    Quantity(
        Text("Gain ratio under a branch"),
        "gain_ratio({column}|{row})",
        gain_ratio,
        TREES,
        other_ratios,
    ),
    Quantity(Text("Best attribute under a branch"), "best_attribute({row})", best, TREES),
)
