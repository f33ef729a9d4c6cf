"""An outcome of some edits, and a quick way to find those that lie near an answer."""

from functools import cached_property
from typing import Any

import numpy as np

from bayesdash.core.table import Floats, Mask
from bayesdash.marking.causes.edit import Edits
from bayesdash.marking.judging.attempt import Attempt, unavailable
from bayesdash.marking.judging.rounding import (
    Span,
    three_digit_span,
    two_digit_spans,
    usual_two_decimals,
)
from bayesdash.steps.graph import Step, exp

CLOSE_ENOUGH = 0.005


class Outcome:
    """A question's steps under some edits."""

    def __init__(self, edits: Edits, attempt: Attempt, step: Step) -> None:
        self.edits, self.attempt, self.step = edits, attempt, step

    @cached_property
    def fine_rounding(self) -> Span | None:
        with unavailable():
            return three_digit_span(self.step)
        return None

    @cached_property
    def coarse_rounding(self) -> list[Span]:
        with unavailable():
            return two_digit_spans(self.step, self.fine_rounding)
        return []

    @cached_property
    def at_two_decimals(self) -> list[Span]:
        with unavailable():
            return usual_two_decimals(self.step, {})
        return []


def _size(step: Step, value: Any) -> float:
    if isinstance(value, float):
        return exp(value) if step.in_logs else abs(value)
    return float(np.abs(value).max())


class Candidates:
    """No sign or order changes an outcome's largest number, so an answer must hold that one."""

    def __init__(self, outcomes: list[Outcome], drift: float) -> None:
        self.outcomes, self._drift = outcomes, drift
        self.edits = {outcome.edits for outcome in outcomes}

    def rounded(self, outcome: Outcome) -> list[Span]:
        """Two decimals are tried for a lone mistake only, as the pairs and slips are so many."""
        is_lone = len(outcome.edits) == 1 and not any(edit.values for edit in outcome.edits)
        return outcome.at_two_decimals if is_lone and self._drift else []

    @cached_property
    def _sizes(self) -> tuple[Floats, list[Outcome]]:
        """Each size that an outcome can take, and whose it is."""
        sizes = []
        owners = []
        for outcome in self.outcomes:
            for value in (outcome.step.value, *(span.low for span in self.rounded(outcome))):
                sizes.append(_size(outcome.step, value))
                owners.append(outcome)
        return np.array(sizes), owners

    def holds(self, sizes: Floats) -> Mask:
        """For each of many sizes, whether an outcome has it to three digits or so."""
        known = np.sort(self._sizes[0])
        reach = CLOSE_ENOUGH * sizes
        return np.searchsorted(known, sizes - reach) < np.searchsorted(
            known, sizes + reach, "right"
        )

    def near(self, sizes: Floats, margins: Floats) -> list[Outcome]:
        known, owners = self._sizes
        reach = 1.1 * margins + (self._drift + 1e-8) * sizes
        is_near = np.abs(known - sizes[:, None]) <= reach[:, None]
        return list(dict.fromkeys(owners[at] for at in np.flatnonzero(is_near.any(axis=0))))
