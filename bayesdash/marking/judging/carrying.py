"""Whether an answer follows rightly from the student's own earlier answers."""

import numpy as np

from bayesdash.marking.answers.written import Written
from bayesdash.marking.causes.edit import Edits
from bayesdash.marking.judging.attempt import unavailable
from bayesdash.marking.judging.candidates import Outcome
from bayesdash.marking.judging.matching import Answer, Match
from bayesdash.marking.judging.rounding import around, usual_two_decimals
from bayesdash.steps.graph import agree, redo


def link(answers: list[Answer]) -> None:
    """Tell each answer which others it rests on. Under other settings a step is another step."""
    numbers = [answer for answer in answers if isinstance(answer.given, Written)]
    for answer in answers:
        steps = answer.key.right.step.earlier
        for other in numbers if steps else ():
            asked = other.key.right.step
            if asked.id in steps and agree(steps[asked.id].value, asked.value):
                answer.earlier.append(other)


def _looseness(answer: Answer) -> float:
    """The share by which a student's value may differ from the digits that they wrote of it."""
    values, margins = answer.given.values, answer.given.margins
    if isinstance(values, np.ndarray):
        values = np.abs(values).max()
        margins = margins.max()
    is_log = values < 0 and answer.key.right.step.in_logs
    return float(margins if is_log else margins / (abs(values) or 1))


def _from_own(answer: Answer, outcome: Outcome, sources: list[Answer]) -> Match | None:
    own = {}
    steps = outcome.step.earlier
    for source in sources:
        id, value = source.key.right.step.id, source.own_value
        if id in steps and value is not None and np.shape(value) == np.shape(steps[id].value):
            own[id] = value
    step = redo(outcome.step, own)
    if step is outcome.step:
        return None
    found = answer.compare(outcome, step)
    may_be_rounded = not (found or answer.is_name or step.spacing)
    if not (found or (may_be_rounded and answer.is_near(outcome, step))):
        return None
    used = tuple(
        source for source in sources if source.key.right.step.id in own.keys() & step.earlier
    )
    if not found:
        # A right answer's few digits must not widen what counts as right after it.
        wrong = (source for source in used if not source.match(source.key.outcome(outcome.edits)))
        looseness = sum(map(_looseness, wrong))
        spans = [around(step, looseness, cost=0), around(step, looseness + answer.key.drift)]
        if any(source.given.digits <= 2 for source in used):  # so the other steps may be as short
            spans += usual_two_decimals(outcome.step, own)
        found = answer.compare(outcome, step, *spans)
    return found._replace(sources=used) if found and used else None


def _following(answer: Answer, outcome: Outcome, sources: list[Answer]) -> Match | None:
    tried = outcome, *sources
    if tried not in answer.followed:
        answer.followed[tried] = None
        with unavailable():
            answer.followed[tried] = _from_own(answer, outcome, sources)
    return answer.followed[tried]


def astray(answer: Answer, edits: Edits) -> list[Answer]:
    """The earlier answers that these edits do not give."""
    return [other for other in answer.earlier if not other.match(other.key.outcome(edits))]


def carried(answer: Answer, edits: Edits) -> Match | None:
    """From the earlier answers that went astray, or else from all of them, as they were rounded."""
    outcome = answer.key.outcome(edits)
    if not (outcome and answer.earlier):
        return None
    wrong = astray(answer, edits)
    plain = []
    for other in answer.earlier:
        match = other.match(other.key.outcome(edits))
        if not match or all(form.is_harmless for form in match.forms):
            plain.append(other)
    found = _following(answer, outcome, wrong) if wrong else None
    return found or (_following(answer, outcome, plain) if plain else None)
