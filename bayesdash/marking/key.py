"""One question's answer key: the right value, what each variant gives, and the verdicts."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from bayesdash.core.errors import DataError
from bayesdash.core.settings import Plan, Settings, require_between
from bayesdash.marking.answers import Written, after_equals, read_names, read_numbers
from bayesdash.marking.conventions import CONVENTIONS, ROUNDED, SHUFFLED
from bayesdash.marking.matching import Answer, agree, fits, is_exact, read_pick
from bayesdash.marking.mistakes import MISTAKES
from bayesdash.marking.quantities import validation
from bayesdash.marking.quantities.quantity import Pick, Step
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


@dataclass(frozen=True, eq=False)
class Mark:
    verdict: str
    conventions: tuple[Outcome, ...] = ()  # rounding included
    mistakes: tuple[Outcome, ...] = ()

    @property
    def explanations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(o.variant.id for o in (*self.conventions, *self.mistakes)))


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
        self.right = self.outcome(AS_SET)
        self._marks: dict[str, Mark] = {}

    def _attempt(self, variant: Variant) -> Attempt:
        return self.marker.attempt(self.question.settings, self.question.plan, variant)

    def outcome(self, variant: Variant) -> Outcome:
        with np.errstate(all="ignore"):
            steps = self.question.quantity.solve(self._attempt(variant), *self.question.arguments)
            return Outcome(variant, list(steps))

    def differing(self, variants: Iterable[Variant]) -> Iterator[Outcome]:
        for variant in variants:
            with unavailable():
                if not agree((outcome := self.outcome(variant)).answer, self.right.answer):
                    yield outcome

    @cached_property
    def mistakes(self) -> list[Outcome]:
        return list(self.differing(MISTAKES))

    @cached_property
    def conventions(self) -> list[Outcome]:
        found = list(self.differing(filter(self._is_allowed, CONVENTIONS)))
        return found + [other for other in self._others if other.variant is not ROUNDED]

    @cached_property
    def roundings(self) -> list[Outcome]:
        near = (other for other in self._others if other.variant is ROUNDED)
        return [o for o in near if agree(o.answer, self.right.answer, LARGEST_ROUNDING_DRIFT)]

    @cached_property
    def _others(self) -> list[Outcome]:
        *steps, last = self.right.steps
        with np.errstate(all="ignore"):
            others = self.question.quantity.others(self._attempt(AS_SET), *self.question.arguments)
            return [Outcome(variant, [*steps, Step(last.label, v)]) for variant, v in others]

    def _is_allowed(self, convention: Variant) -> bool:
        """What a question states is no longer a matter of convention."""
        attempt, question = self._attempt(convention), self.question
        stated = vars(question.settings) | vars(question.plan)
        chosen = vars(attempt.settings) | vars(attempt.plan)
        if "preset" in question.pinned and attempt.settings != question.settings:
            return False
        return chosen != stated and all(chosen.get(n) == stated.get(n) for n in question.pinned)

    @cached_property
    def shuffled(self) -> list[tuple[float, float]]:
        """The values of E that shuffled folds can give, if they are allowed."""
        question = self.question
        fixed = "split" in question.pinned and question.plan.split in ("contiguous", "interleaved")
        if question.quantity is validation.CV_ERROR and not fixed:
            with unavailable():
                return validation.shuffled_errors(self._attempt(AS_SET))
        return []

    def mark(self, text: str) -> Mark:
        if text not in self._marks:
            answer = self._read(text)
            silent = "unreadable" if text.strip(" \t\r\n-–?") else "blank"
            self._marks[text] = Mark(silent) if answer is None else self._judge(answer)
        return self._marks[text]

    def _read(self, text: str) -> Answer | None:
        right = self.right.answer.value
        if isinstance(right, Pick):
            return read_pick([after_equals(text), text, *read_names(text)[:2]], right.among)
        written = read_numbers(text, several=np.size(right) > 1)
        if written and self.question.quantity.whole:
            return Written(written.values, 0 * written.margins, written.digits)
        return written

    def _judge(self, answer: Answer) -> Mark:
        def fitting(outcomes: list[Outcome]) -> tuple[Outcome, ...]:
            return tuple(outcome for outcome in outcomes if fits(answer, outcome.answer))

        if is_exact(answer, self.right.answer):
            return Mark("correct")
        mistakes = fitting(self.mistakes)
        if isinstance(answer, Written) and fits(answer, self.right.answer):
            # A bare 0 is the zero that a mistake gives, not a small number rounded.
            bare = tuple(o for o in mistakes if answer.digits < 2 and is_exact(answer, o.answer))
            if bare and (answer.margins == 0.5).all():
                return Mark("mistake", mistakes=bare)
            too_few = mistakes or answer.digits < self.marker.digits
            return Mark("imprecise", mistakes=mistakes) if too_few else Mark("correct")
        if mistakes and not self.question.quantity.validates:
            return Mark("mistake", mistakes=mistakes)
        enough = isinstance(answer, str) or answer.digits >= self.marker.digits
        if rounded := fitting(self.roundings):
            return Mark("correct" if enough else "imprecise", rounded[:1])
        conventions = fitting(self.conventions) or self._by_shuffling(answer)
        if conventions and (enough or self._is_complete(answer, conventions)):
            return Mark("convention", conventions, mistakes)
        if mistakes:
            return Mark("mistake", mistakes=mistakes)
        return Mark("imprecise", conventions) if conventions else Mark("unexplained")

    def _is_complete(self, answer: Answer, conventions: tuple[Outcome, ...]) -> bool:
        return any(is_exact(answer, outcome.answer) for outcome in conventions)

    def _by_shuffling(self, answer: Answer) -> tuple[Outcome, ...]:
        if isinstance(answer, Written):
            value, margin = answer.values[0], answer.margins[0] + 1e-12
            for low, high in self.shuffled:
                if low - margin <= value <= high + margin:
                    return (Outcome(SHUFFLED, [Step("E", min(max(value, low), high))]),)
        return ()
