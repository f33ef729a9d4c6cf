"""An outcome of some edits, and a quick way to find those that lie near an answer."""

from functools import cached_property
from typing import Any

import numpy as np

from bayesdash.core.table import Floats
from bayesdash.marking.attempt import Attempt, unavailable
from bayesdash.marking.causes.edit import Edits
from bayesdash.marking.rounding import Span, three_digit_span, two_digit_spans, usual_two_decimals
from bayesdash.steps.graph import Step, exp, redo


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
    def at_two_decimals(self) -> Any:
        with unavailable():
            return redo(self.step, {}, usual_two_decimals).value
        return self.step.value


def _size(step: Step, value: Any) -> float:
    if isinstance(value, float):
        return exp(value) if step.in_logs else abs(value)
    return float(np.abs(value).max())


class Candidates:
    """No sign or order changes an outcome's largest number, so an answer must hold that one."""

    def __init__(self, outcomes: list[Outcome], drift: float) -> None:
        self.outcomes, self._drift = outcomes, drift
        self.edits = {outcome.edits for outcome in outcomes}

    def rounded(self, outcome: Outcome) -> Any:
        """Two decimals are tried for a lone mistake only, as the pairs and slips are so many."""
        is_lone = len(outcome.edits) == 1 and not any(edit.values for edit in outcome.edits)
        return outcome.at_two_decimals if is_lone else outcome.step.value

    @cached_property
    def _sizes(self) -> Floats:
        exact = [_size(found.step, found.step.value) for found in self.outcomes]
        if not self._drift:
            return np.array([exact])[:, None]
        rounded = [_size(found.step, self.rounded(found)) for found in self.outcomes]
        return np.array([exact, rounded])[:, None]

    def near(self, sizes: Floats, margins: Floats) -> list[Outcome]:
        reach = 1.1 * margins + (self._drift + 1e-8) * sizes
        is_near = np.abs(self._sizes - sizes[:, None]) <= reach[:, None]
        return [self.outcomes[at] for at in np.flatnonzero(is_near.any(axis=(0, 1)))]
