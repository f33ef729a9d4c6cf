"""One question's answer key: the right value, and what each mistake and convention gives."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from bayesdash.core.errors import DataError
from bayesdash.core.settings import Plan, Settings, require_between
from bayesdash.marking.conventions import CONVENTIONS, ROUNDED
from bayesdash.marking.matching import agree
from bayesdash.marking.mistakes import MISTAKES
from bayesdash.marking.quantities import validation
from bayesdash.marking.quantities.quantity import Step
from bayesdash.marking.questions import Question, parse
from bayesdash.marking.variants import AS_SET, Attempt, Variant
from bayesdash.teaching.presets import settings_and_plan
from bayesdash.teaching.workbench import Workbench

DEFAULT_DIGITS = 2
MOST_KEYS = 500
LARGEST_ROUNDING_DRIFT = 0.02


class Outcome(NamedTuple):
    variant: Variant
    steps: list[Step]

    @property
    def answer(self) -> Step:
        return self.steps[-1]


class Marker:
    """Holds one table and one set of options. Each variant is run once, for all students."""

    def __init__(
        self, bench: Workbench, options: Mapping[str, Any], digits: int = DEFAULT_DIGITS
    ) -> None:
        require_between("digits", digits, 1, 12, whole=True)
        self.bench, self.options, self.digits = bench, options, digits
        self.settings, self.plan = settings_and_plan(**options)
        self._attempts: dict[tuple[Settings, Plan, Variant], Attempt] = {}
        self._keys: dict[str, Key] = {}

    def key(self, text: str) -> "Key":
        if len(self._keys) > MOST_KEYS:
            self._keys.clear()
            self._attempts.clear()
        if text not in self._keys:
            self._keys[text] = Key(self, parse(text, self.bench.data, self.options))
        return self._keys[text]

    def attempt(self, settings: Settings, plan: Plan, variant: Variant) -> Attempt:
        if (settings, plan, variant) not in self._attempts:
            self._attempts[settings, plan, variant] = Attempt(self.bench, settings, plan, variant)
        return self._attempts[settings, plan, variant]


def unavailable() -> suppress:
    """A variant whose model cannot be fitted explains nothing."""
    return suppress(DataError, np.linalg.LinAlgError)


class Key:
    def __init__(self, marker: Marker, question: Question) -> None:
        self.marker, self.question = marker, question
        self.right = self._outcome(AS_SET)

    def _attempt(self, variant: Variant) -> Attempt:
        return self.marker.attempt(self.question.settings, self.question.plan, variant)

    def _outcome(self, variant: Variant) -> Outcome:
        with np.errstate(all="ignore"):
            steps = self.question.quantity.solve(self._attempt(variant), *self.question.arguments)
            return Outcome(variant, list(steps))

    def _other_reports(self, outcome: Outcome) -> list[Outcome]:
        """The same calculation, rounded on the way or reported in another form."""
        *steps, last = outcome.steps
        with np.errstate(all="ignore"):
            attempt = self._attempt(outcome.variant)
            others = self.question.quantity.others(attempt, *self.question.arguments)
            return [Outcome(variant, [*steps, Step(last.label, v)]) for variant, v in others]

    @cached_property
    def _own_reports(self) -> list[Outcome]:
        return self._other_reports(self.right)

    def differing(self, variants: Iterable[Variant]) -> Iterator[Outcome]:
        for variant in variants:
            with unavailable():
                if not agree((outcome := self._outcome(variant)).answer, self.right.answer):
                    yield outcome

    @cached_property
    def mistakes(self) -> list[Outcome]:
        return list(self.differing(MISTAKES))

    @cached_property
    def conventions(self) -> list[Outcome]:
        found = list(self.differing(filter(self._is_allowed, CONVENTIONS)))
        return found + [o for o in self._own_reports if o.variant is not ROUNDED]

    @cached_property
    def two_conventions(self) -> list[Outcome]:
        """Another convention's result in another form, listed once under each of the two."""
        return [
            Outcome(variant, other.steps)
            for outcome in self.conventions
            if outcome.variant in CONVENTIONS
            for other in self._other_reports(outcome)
            if other.variant is not ROUNDED
            for variant in (outcome.variant, other.variant)
        ]

    @cached_property
    def roundings(self) -> list[Outcome]:
        near = (other for other in self._own_reports if other.variant is ROUNDED)
        return [o for o in near if agree(o.answer, self.right.answer, LARGEST_ROUNDING_DRIFT)]

    def _is_allowed(self, convention: Variant) -> bool:
        """What a question states is no longer a matter of convention."""
        attempt, question = self._attempt(convention), self.question
        stated = vars(question.settings) | vars(question.plan)
        chosen = vars(attempt.settings) | vars(attempt.plan)
        if "preset" in question.pinned and attempt.settings != question.settings:
            return False
        fixed = ("family" if name == "families" else name for name in question.pinned)
        return chosen != stated and all(chosen.get(name) == stated.get(name) for name in fixed)

    @cached_property
    def shuffled(self) -> list[tuple[float, float]]:
        """The values of E that shuffled folds can give, if they are allowed."""
        question = self.question
        fixed = "split" in question.pinned and question.plan.split in ("contiguous", "interleaved")
        if question.quantity is validation.CV_ERROR and not (fixed or "seed" in question.pinned):
            with unavailable():
                return validation.shuffled_errors(self._attempt(AS_SET))
        return []
