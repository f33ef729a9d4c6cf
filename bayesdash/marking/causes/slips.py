"""Slips: one count or one cell misread, with everything else done rightly."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from bayesdash.core.families.categorical import Categorical
from bayesdash.locale import Text
from bayesdash.marking.causes.edit import Edit
from bayesdash.steps.estimates import Estimates
from bayesdash.steps.graph import Step, StepId

SOME_SLIP = 3.5  # its cost, before the odds against its being at any one place
MOST_OTHER_CELLS = 12
ROOT_COUNTS, PLACES_AT_THE_ROOT = ("count", "classes", frozenset[Any]()), 3

SLIPS = {
    "miscount": (Text("a count off by one"), Text("Count those rows again.")),
    "wrong-cell": (
        Text("the factor of another value or class"),
        Text("Read each factor from this row's value and this class."),
    ),
    "value-unmatched": (
        Text("a value that never matched"),
        Text("Look for a space, a capital or another spelling in that value."),
    ),
}


class Slip(NamedTuple):
    id: str
    where: str | Text
    values: dict[StepId, Any]

    @property
    def name(self) -> str:
        """The same wherever this slip shows."""
        return repr((self.id, self.values))

    def as_edit(self, places: int) -> Edit:
        kind, advice = SLIPS[self.id]
        title = Text("{slip}, at {step}", slip=kind, step=self.where)
        cost = SOME_SLIP + math.log(PLACES_AT_THE_ROOT if ROOT_COUNTS in self.values else places)
        return Edit(self.id, title, advice, group=self.name, cost=cost, values=self.values)


def _off_by_one(counts: Any) -> Iterator[Any]:
    if isinstance(counts, float):
        yield from (counts - 1, counts + 1)
        return
    units = np.eye(counts.size)[:MOST_OTHER_CELLS]
    for at, unit in enumerate(units):
        yield from (counts - unit, counts + unit)
        yield from (counts - unit + other for other in np.delete(units, at, axis=0))


def _miscounts(step: Step) -> Iterator[Slip]:
    count = step.inputs[0]
    for other in _off_by_one(count.value):
        if np.min(other) >= 0:
            yield Slip("miscount", step.label, {count.id: other})


def _misreadings(step: Step, estimates: Estimates) -> Iterator[Slip]:
    _kind, column, value, label = step.id
    assert isinstance(label, int)
    factor = estimates.factors[str(column)]
    classes = range(len(estimates.classes))
    if not isinstance(factor, Categorical):
        for log in np.delete(factor.log_density(np.array([value]))[:, 0], label).tolist():
            yield Slip("wrong-cell", step.label, {step.id: log})
        return
    assert isinstance(value, int)
    count, total = step.inputs
    cells = [(other, value) for other in classes if other != label]
    cells += [
        (label, other)
        for other in range(len(factor.levels))[: MOST_OTHER_CELLS + 1]
        if other != value
    ]
    for cell in cells[:MOST_OTHER_CELLS]:
        values = {count.id: float(factor.counts[cell]), total.id: float(factor.totals[cell])}
        yield Slip("wrong-cell", step.label, values)
    zeros: dict[StepId, Any] = {(*count.id[:-1], other): 0.0 for other in classes}
    yield Slip("value-unmatched", f"{column} = {factor.levels[value]}", zeros)


def slips_in(last: Step, estimates: Estimates | None) -> Iterator[Slip]:
    for step in (*last.earlier.values(), last):
        if step.inputs and step.inputs[0].kind == "count":
            yield from _miscounts(step)
        if step.kind == "factor" and estimates:
            yield from _misreadings(step, estimates)
