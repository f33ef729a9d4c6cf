"""From an answer and its key to a verdict."""

from dataclasses import dataclass

import numpy as np

from bayesdash.marking.answers import Written, read_numbers
from bayesdash.marking.conventions import SHUFFLED, TRUNCATED
from bayesdash.marking.key import Key, Outcome
from bayesdash.marking.matching import Answer, fits, is_exact, read_pick
from bayesdash.marking.quantities.bayes import POSTERIOR
from bayesdash.marking.quantities.quantity import Pick, Step

NEARLY_CERTAIN = 0.005
UNSEEN_IN_FOUR_DECIMALS = 5e-5


@dataclass(frozen=True, eq=False)
class Mark:
    verdict: str
    conventions: tuple[Outcome, ...] = ()  # rounding included
    mistakes: tuple[Outcome, ...] = ()

    @property
    def explanations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(o.variant.id for o in (*self.conventions, *self.mistakes)))


def judge(key: Key, text: str) -> Mark:
    answer = _read(key, text)
    if answer is None:
        return Mark("unreadable" if text.strip(" \t\r\n-–?") else "blank")
    if is_exact(answer, key.right.answer):
        return Mark("correct")
    if isinstance(answer, Written) and fits(answer, key.right.answer):
        return _close_enough(key, answer)
    return _explained(key, answer)


def _read(key: Key, text: str) -> Answer | None:
    right = key.right.answer.value
    if isinstance(right, Pick):
        return read_pick(text, right)
    written = read_numbers(text, several=isinstance(right, np.ndarray))
    if written is None or isinstance(right, np.ndarray):
        return written
    # A count is exact. So is a bare 0 or 1 given for a value between them: it is no rounding.
    (value,), (margin,) = written.values, written.margins
    bare = value == 0 or (value == 1 and margin == 0.5 and right < 1)
    if key.question.quantity.whole or (bare and not _is_nearly_certain(key)):
        return Written(written.values, 0 * written.margins, written.digits)
    return written


def _is_nearly_certain(key: Key) -> bool:
    right = key.right.answer.value
    if key.question.quantity is not POSTERIOR or not isinstance(right, float):
        return False
    return min(right, 1 - right) < NEARLY_CERTAIN


def _fitting(answer: Answer, outcomes: list[Outcome]) -> tuple[Outcome, ...]:
    return tuple(outcome for outcome in outcomes if fits(answer, outcome.answer))


def _close_enough(key: Key, answer: Written) -> Mark:
    """The digits fit the right value. Do they tell it from the mistakes?"""
    mistakes, enough = _fitting(answer, key.mistakes), answer.digits >= key.marker.digits
    if _is_nearly_certain(key):
        # Nobody writes the forty decimals that would tell two such posteriors apart.
        same = Written(np.ravel(key.right.answer.value), np.array([UNSEEN_IN_FOUR_DECIMALS]), 0)
        mistakes = tuple(o for o in mistakes if not fits(same, o.answer))
        enough = answer.margins[0] < 10.0**-key.marker.digits
    return Mark("correct") if enough and not mistakes else Mark("imprecise", mistakes=mistakes)


def _explained(key: Key, answer: Answer) -> Mark:
    """A mistake wins over rounding and conventions, except among the few values that E can take."""
    mistakes = _fitting(answer, key.mistakes)
    if mistakes and not key.question.quantity.validates:
        return Mark("mistake", mistakes=mistakes)
    enough = isinstance(answer, str) or answer.digits >= key.marker.digits
    if rounded := _fitting(answer, key.roundings):
        return Mark("correct" if enough else "imprecise", rounded[:1])
    conventions = (
        _fitting(answer, key.conventions)
        or _fitting(answer, key.two_conventions)
        or _truncated(key, answer)
        or _shuffled(key, answer)
    )
    if conventions and (enough or any(is_exact(answer, o.answer) for o in conventions)):
        return Mark("convention", conventions, mistakes)
    if mistakes:
        return Mark("mistake", mistakes=mistakes)
    return Mark("imprecise", conventions) if conventions else Mark("unexplained")


def _truncated(key: Key, answer: Answer) -> tuple[Outcome, ...]:
    if isinstance(answer, Written) and len(answer.values) == 1:
        (value,), (margin,) = answer.values, answer.margins
        middle = Written(answer.values + np.sign(value) * margin, answer.margins, 0)
        if (answer.digits >= 3 or margin < 1e-3) and fits(middle, key.right.answer):
            return (Outcome(TRUNCATED, [Step(key.right.answer.label, value)]),)
    return ()


def _shuffled(key: Key, answer: Answer) -> tuple[Outcome, ...]:
    if isinstance(answer, Written):
        value, margin = answer.values[0], answer.margins[0] + 1e-12
        for low, high in key.shuffled:
            if low - margin <= value <= high + margin:
                return (Outcome(SHUFFLED, [Step("E", min(max(value, low), high))]),)
    return ()
