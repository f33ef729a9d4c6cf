"""Entropy and gain, over all rows or over those that have some nominal values."""

from collections.abc import Iterator

import numpy as np

from bayesdash.core.errors import DataError
from bayesdash.core.settings import TREES
from bayesdash.core.table import MISSING, Block
from bayesdash.core.trees.gains import Search
from bayesdash.core.trees.tree import Parcel
from bayesdash.locale import Text, _
from bayesdash.marking.conventions import ROUNDED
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


def gain(attempt: Attempt, column: str, row: Block | None = None) -> Iterator[Step]:
    choice = _choice(attempt, row)
    at = _attribute(choice, column)
    yield from node_entropy(attempt, row)
    value = round(float(choice.candidates.gain[at, 0]), 14)
    yield Step(f"{_('gain')} ({column})", value, gain_formula(choice, at))


def rounded_gain(attempt: Attempt, column: str, row: Block | None = None) -> Others:
    choice = _choice(attempt, row)
    before = entropy(choice.counts())
    after = before - choice.candidates.gain[_attribute(choice, column), 0]
    return ((ROUNDED, rounded(before) - rounded(after)) for rounded in roundings())


def gain_ratio(attempt: Attempt, column: str, row: Block | None = None) -> Iterator[Step]:
    choice = _choice(attempt, row)
    at = _attribute(choice, column)
    yield from gain(attempt, column, row)
    yield Step(_("split information"), choice.candidates.split_information[at, 0])
    yield Step(_("gain ratio"), choice.candidates.gain_ratio[at, 0])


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
    Quantity(Text("Information gain"), "gain({column})", gain, TREES, rounded_gain),
    Quantity(Text("Gain ratio"), "gain_ratio({column})", gain_ratio, TREES),
    Quantity(Text("Best attribute"), "best_attribute", best, TREES),
    Quantity(Text("Entropy under a branch"), "entropy({row})", node_entropy, TREES),
    Quantity(Text("Gain under a branch"), "gain({column}|{row})", gain, TREES, rounded_gain),
    Quantity(Text("Gain ratio under a branch"), "gain_ratio({column}|{row})", gain_ratio, TREES),
    Quantity(Text("Best attribute under a branch"), "best_attribute({row})", best, TREES),
)
