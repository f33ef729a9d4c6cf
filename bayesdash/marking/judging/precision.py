"""Reading an answer to one question, which settles how precise it is taken to be."""

import re

import numpy as np

from bayesdash.marking.answers.written import Written, read_name, read_numbers
from bayesdash.marking.judging.key import NEARLY_CERTAIN, Key
from bayesdash.marking.judging.matching import Answer
from bayesdash.steps.graph import Choice

COMPARISON = re.compile(r"^[^<>≤]{0,80}(?:<=|≤|<|>)")


def _margin(key: Key, written: Written) -> float:
    right, value, margin = key.right.step, written.values, written.margins
    # A bare 0 or 1 for a value between them is no rounding, unless that is all but certain.
    is_bare = (value == 0 and margin > 1e-3) or (value == 1 and margin == 0.5 and right.plain < 1)
    if is_bare:
        return min(margin, NEARLY_CERTAIN) if key.is_nearly_certain else 0.0
    if right.spacing and written.digits <= 1:  # 0.02 is 5 errors in 250, and not about that
        count = value / right.spacing
        return 0.0 if abs(count - np.rint(count)) < 1e-9 else float(margin)
    return float(margin)


def _given(key: Key, text: str) -> Written | str | None:
    right = key.right.step
    if isinstance(right.value, Choice):
        return read_name(text, right.value)
    several = isinstance(right.value, np.ndarray)
    size = int(np.size(right.value))
    written = read_numbers(text, several, size)
    if written is None and right.kind == "threshold":
        written = read_numbers(COMPARISON.sub("", text), several)
    if written is None:
        return None
    if right.spacing == 1:  # a count is exact
        return written._replace(margins=0 * written.margins)
    return written if several else written._replace(margins=_margin(key, written))


def read_answer(key: Key, text: str) -> Answer | None:
    """A short number that is right with zeros added has lost them, as 0.6 does of 0.60."""
    if (given := _given(key, text)) is None:
        return None
    answer = Answer(key, given)
    required = key.marker.digits
    if isinstance(given, Written) and answer.is_a_measure and 0 < given.digits < required:
        margins = given.margins * 10.0 ** (given.digits - required)
        padded = Answer(key, Written(given.values, margins, required))
        with np.errstate(all="ignore"):
            if np.any(margins) and padded.match(key.right):
                return Answer(key, padded.given)
    return answer
