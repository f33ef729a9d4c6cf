"""Whether an answer, at the precision written, is a given value."""

import math

import numpy as np

from bayesdash.core.table import MISSING, Floats
from bayesdash.marking import console
from bayesdash.marking.answers import Written, results, without_words
from bayesdash.marking.quantities.quantity import Pick, Step
from bayesdash.reading.queries import find_level

Answer = Written | str

FLOAT_NOISE = 1e-9
SAME_VALUE = 1e-6
NO_MARGIN = np.zeros(1)


def read_pick(text: str, pick: Pick) -> str | None:
    """Several names are an answer only if all of them tie for right: “yes, no” hedges."""
    stated = results(text)
    words = without_words(stated[0]).rstrip(".")
    for names in ([text], [words], console.names(words)) if len(stated) == 1 else ():
        codes = {find_level(name, pick.among) for name in names}
        if codes and MISSING not in codes:
            named = {pick.among[code] for code in codes}
            return named.pop() if len(named) == 1 or named <= set(pick.right) else None
    return None


def _aligned(step: Step, given: Floats) -> Floats | None:
    """The step's numbers in reading order, with the signs that suit `given`."""
    target = np.atleast_2d(np.asarray(step.value, float))
    if len(target) == 1 < target.size and target.size**2 == given.size:
        target = np.diag(target[0])  # eig prints its eigenvalues as a matrix
    if target.size != given.size:
        return None
    if step.free_signs:
        agreement = target * given.reshape(target.shape)
        both = step.free_signs == "both"
        signs = np.where((agreement[0] if both else agreement.sum(axis=0)) < 0, -1, 1)
        target = target * (np.outer(signs, signs) if both else signs)
    return target.ravel()


def _within(given: Floats, step: Step, margins: Floats, share: float) -> bool:
    if isinstance(value := step.value, float) and not step.free_signs and len(given) == 1:
        # Nearly every answer is one number, and plain floats compare much faster.
        return abs(given.item() - value) <= margins.item() + share * abs(value) < math.inf
    target = _aligned(step, given)
    if target is None or not np.isfinite(target).all():
        return False
    noise = share * np.abs(target) + 1e-13 * np.abs(target).max()
    return bool((np.abs(given - target) <= margins + noise).all())


def fits(answer: Answer, step: Step) -> bool:
    if isinstance(answer, str):
        return isinstance(step.value, Pick) and answer in step.value.right
    if _within(answer.values, step, answer.margins, FLOAT_NOISE):
        return True
    if step.free_signs != "columns" or np.size(step.value) != len(answer.values):
        return False
    # scikit-learn lists eigenvectors as rows.
    order = np.arange(len(answer.values)).reshape(np.shape(step.value)[::-1]).T.ravel()
    return _within(answer.values[order], step, answer.margins[order], FLOAT_NOISE)


def is_exact(answer: Answer, step: Step) -> bool:
    if isinstance(answer, str):
        return fits(answer, step)
    return _within(answer.values, step, NO_MARGIN, FLOAT_NOISE)


def agree(first: Step, second: Step, share: float = SAME_VALUE) -> bool:
    if isinstance(first.value, Pick) or isinstance(second.value, Pick):
        return first.shown == second.shown
    return _within(np.ravel(first.value), second, NO_MARGIN, share)
