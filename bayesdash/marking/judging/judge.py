"""The one judge: which few edits best explain all of a student's answers.

A story is a set of edits. Its score is the evidence of the answers that it gives, less the cost
of each edit.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayesdash.marking.answers.written import Written
from bayesdash.marking.causes.conventions import ROUNDED, SHUFFLED
from bayesdash.marking.causes.edit import COMMON, NO_EDITS, Edits, in_order
from bayesdash.marking.judging.carrying import astray, carried, link
from bayesdash.marking.judging.matching import Answer, Match, best_of

MOST_EDITS = 4
MOST_HEARINGS = 4
MOST_FINALISTS = 12
CLOSE = 2.0  # stories whose scores differ by less cannot be told apart
SURE = 6.0
AS_WELL = 1.0  # stories whose evidence differs by less explain the answers as well
INCONSISTENCY = 3.0  # the cost of a cause that some of the student's answers do not have
ONE_OF_MANY = 2.0
MOST_MISSES = 3
# The evidence that a loose match needs: at all, for each error before it, and for each other
# answer that does not follow from the student's own earlier ones.
LEAST_EVIDENCE, AN_ERROR, NOT_FOLLOWING = 0.5, 1.5, 4.0
# Before any answer is seen, the true story counts as having given, and missed, this many.
GIVEN_BEFORE, MISSED_BEFORE = 0.5, 0.15


@dataclass(frozen=True, eq=False)
class Story:
    edits: Edits
    matches: dict[Answer, Match]
    evidence: float
    score: float

    def gives(self, answer: Answer) -> bool:
        """To lie in the range of the shuffles is not to be given."""
        return answer in self.matches and SHUFFLED not in self.matches[answer].forms


class Hearing:
    """The search for the stories of some of one student's answers."""

    def __init__(self, answers: list[Answer], extra_cost: float = 0) -> None:
        self.answers, self.extra_cost = answers, extra_cost
        self._open = {name for answer in answers for name in answer.key.open}
        self._stories: dict[Edits, Story] = {}

    @property
    def stories(self) -> list[Story]:
        """The best first."""
        return sorted(self._stories.values(), key=lambda story: -story.score)

    @property
    def best(self) -> Story:
        return max(self._stories.values(), key=lambda story: story.score)

    def search(self) -> None:
        """From right work, add what the answers point to, for as long as the story improves."""
        base = self.weigh(NO_EDITS)
        while len(base.edits) < MOST_EDITS:
            for hope in self._finalists(base):
                # A hope is at its highest, so one far behind could change nothing.
                if (
                    hope.evidence > self.best.evidence - AS_WELL
                    or hope.score > self.best.score - SURE
                ):
                    self.weigh(hope.edits)
            best = self.best
            for edit in in_order(best.edits):
                self.weigh(best.edits - {edit})
            if self.best is base:
                break
            base = self.best

    def weigh(self, edits: Edits) -> Story:
        if edits not in self._stories:
            matches = self._matches(edits)
            unmatched = (answer for answer in self.answers if answer not in matches)
            misses = sum(answer.key.differs_under(edits) for answer in unmatched)
            self._stories[edits] = self._story(edits, matches, misses)
        return self._stories[edits]

    def _matches(self, edits: Edits) -> dict[Answer, Match]:
        found = {answer: _best_match(answer, edits) for answer in self.answers}
        matches = {answer: match for answer, match in found.items() if match}
        after_an_error = [
            answer
            for answer, match in found.items()
            if not (answer.is_name or _is_settled(answer, match)) and astray(answer, edits)
        ]
        for answer in _carried_by_chance(matches, after_an_error):
            del matches[answer]
        for answer in _near_by_chance(matches, after_an_error, len(self.answers)):
            del matches[answer]
        return matches

    def _story(self, edits: Edits, matches: dict[Answer, Match], misses: int) -> Story:
        """The more answers a story gives, the more it is expected to give the next one too."""
        given = len(matches)
        missed = len(self.answers) - len(matches)
        evidence = sum(match.evidence for match in matches.values()) - min(misses, MOST_MISSES)
        evidence += math.lgamma(given + GIVEN_BEFORE) + math.lgamma(missed + MISSED_BEFORE)
        return Story(edits, matches, evidence, evidence - self._cost(edits, matches))

    def _cost(self, edits: Edits, matches: dict[Answer, Match]) -> float:
        """There are so many faults that chance alone hits some: more so in pairs, with rounding,
        or where only one answer has to fit."""
        if not edits:
            return 0.0
        faults = [edit for edit in edits if edit.convention not in self._open]
        cost = self.extra_cost + sum(edit.cost for edit in edits)
        if not faults:
            return cost
        cost += sum(max(COMMON - fault.cost, 0) for fault in faults)  # a closed convention
        cost += ONE_OF_MANY * (len(faults) - 1)
        shown_by = [a for a in matches if not a.is_name and a.key.differs_under(edits)]
        if all(ROUNDED in matches[answer].forms for answer in shown_by):
            cost += ONE_OF_MANY
        if len(shown_by) == 1 and shown_by[0].is_a_measure:
            cost += ONE_OF_MANY
        return cost

    def _finalists(self, base: Story) -> list[Story]:
        """The further stories that might come close to this one, judged by their hits alone."""
        doubtful = [answer for answer in self.answers if _is_open(answer, base)]
        hits: dict[Edits, dict[Answer, Match]] = {}
        for answer in doubtful:
            for edits, match in answer.leads(base.edits):
                hits.setdefault(edits, {})[answer] = match
        hopes = []
        for edits, own in hits.items():
            matches = dict(base.matches)
            # An answer that only one of two edits changes is a hit of that one.
            for found in (
                *(hits.get(edits - {edit}, {}) for edit in in_order(edits - base.edits)),
                own,
            ):
                matches |= {a: best_of(m, matches.get(a)) or m for a, m in found.items()}
            unmatched = (answer for answer in doubtful if answer not in matches)
            misses = sum(
                edits in answer.key.suspects.further(base.edits).edits for answer in unmatched
            )
            hope = self._story(edits, matches, misses)
            if hope.score > base.score - CLOSE or any(_could_rival(base, hope, own)):
                hopes.append(hope)
        hopes.sort(key=lambda hope: (-round(hope.score, 6), sorted(e.rank for e in hope.edits)))
        return hopes[:MOST_FINALISTS]


def _is_settled(answer: Answer, match: Match | None) -> bool:
    return bool(match and match.is_direct and answer.is_precise)


def _best_match(answer: Answer, edits: Edits) -> Match | None:
    """From the edits alone, unless the student's own earlier answers give it clearly better."""
    match = answer.match(answer.key.outcome(edits))
    if _is_settled(answer, match) or not (own := carried(answer, edits)):
        return match
    return match if match and match.evidence + AS_WELL > own.evidence else own


def _near_by_chance(
    matches: dict[Answer, Match], after_an_error: list[Answer], answers: int
) -> list[Answer]:
    """Among many wrong answers, one may come near the right value."""
    others_given = max(len(matches) - 1, 0)
    missed = answers - len(matches)
    needed = LEAST_EVIDENCE - math.log((others_given + GIVEN_BEFORE) / (missed + MISSED_BEFORE))
    return [
        answer
        for answer, match in matches.items()
        if _is_loose(answer, match)
        and match.evidence < needed + (AN_ERROR if answer in after_an_error else 0)
    ]


def _carried_by_chance(matches: dict[Answer, Match], after_an_error: list[Answer]) -> list[Answer]:
    """Beside answers that do not follow from the student's earlier ones, one may seem to."""
    following = [a for a in after_an_error if a in matches and matches[a].sources]
    errors = {source for a in following for source in matches[a].sources if source not in matches}
    failing = sum(answer not in matches for answer in after_an_error)
    needed = AN_ERROR * len(errors) + NOT_FOLLOWING * failing
    return following if sum(matches[a].evidence for a in following) < needed else []


def _is_loose(answer: Answer, match: Match) -> bool:
    if match.sources or not isinstance(answer.given, Written):
        return False
    return not match.is_direct or (
        answer.given.digits == 1 < answer.usual_digits and match.gap > 0.1
    )


def _is_open(answer: Answer, base: Story) -> bool:
    """Whether the answer may point to a further edit. A label alone points to none."""
    if base.edits and base.gives(answer):
        return False
    match = base.matches.get(answer)
    is_plain = match and match.is_direct and all(form.is_harmless for form in match.forms)
    return not answer.is_name and not (is_plain and answer.is_precise)


def _could_rival(base: Story, hope: Story, hits: dict[Answer, Match]) -> Iterator[bool]:
    """One more edit gives an answer that is otherwise taken for right, or that takes few values."""
    if len(hope.edits - base.edits) == 1 and not any(edit.values for edit in hope.edits):
        for answer, match in hits.items():
            is_counted = bool(answer.key.right.step.spacing)
            yield match.is_direct and (answer in base.matches or is_counted)


def judge(answers: list[Answer]) -> dict[Answer, Hearing]:
    """For each answer, the hearing that settled it.

    What the best story leaves over is heard again: a student may err once and be right elsewhere.
    """
    digits = [
        a.given.digits for a in answers if isinstance(a.given, Written) and np.any(a.given.margins)
    ]
    usual = sorted(digits)[len(digits) // 2] if digits else 0
    for answer in answers:
        answer.usual_digits = usual
    link(answers)
    settled: dict[Answer, Hearing] = {}
    left, turn = answers, 0
    while left:
        hearing = Hearing(left, INCONSISTENCY if turn else 0)
        if turn < MOST_HEARINGS:
            hearing.search()
        else:
            hearing.weigh(NO_EDITS)
        explained = hearing.best.matches
        settled |= {answer: hearing for answer in left if answer in explained or not turn}
        left = [answer for answer in left if answer not in explained] if explained else []
        turn += 1
    return settled
