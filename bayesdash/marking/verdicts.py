"""From the judge's stories to a verdict on each answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bayesdash.marking.answers.written import Written
from bayesdash.marking.causes.conventions import ROUNDED, SHUFFLED
from bayesdash.marking.causes.edit import COMMON, NO_EDITS, Edit, ids_of
from bayesdash.marking.causes.mistakes import VALIDATION
from bayesdash.marking.judge import AS_WELL, CLOSE, Hearing, Story, judge
from bayesdash.marking.key import DEFAULT_DIGITS, Key
from bayesdash.marking.matching import Answer, Match
from bayesdash.steps.graph import Step, agree

VISIBLE_CHANGE = 0.002  # shows in three digits
UNSEEN_IN_FOUR_DECIMALS = 5e-5
MORE_EXACT = 3.0  # the evidence of more than one further digit
BEYOND_CHANCE = 5.0
CREDITED = ("correct", "convention")
TO_REVIEW = ("undecided", "unexplained", "unreadable", "imprecise")


class Account(NamedTuple):
    """How one story gives one answer."""

    causes: tuple[Edit, ...]
    faults: tuple[Edit, ...]  # the causes that the assignment does not allow
    match: Match


@dataclass(frozen=True, eq=False)
class Mark:
    key: Key
    verdict: str
    accounts: tuple[Account, ...] = ()  # the best, then those that fit as well
    carried_from: tuple[Key, ...] = ()
    certainty: Mapping[Edit, float] = field(default_factory=dict)  # of each fault: ln of its odds

    @property
    def causes(self) -> list[Edit]:
        found = dict.fromkeys(cause for account in self.accounts for cause in account.causes)
        shown = self.verdict in CREDITED
        return [
            cause for cause in found if shown or not (cause.is_harmless and self.key.allows(cause))
        ]

    @property
    def explanations(self) -> tuple[str, ...]:
        return ids_of(self.causes)

    @property
    def needs_review(self) -> bool:
        return self.verdict in TO_REVIEW or SHUFFLED in self.causes


def look_alike(first: Step, second: Step) -> bool:
    if first.in_logs:
        return agree(first.value, second.value, 0, VISIBLE_CHANGE)
    gap = UNSEEN_IN_FOUR_DECIMALS if first.kind == "posterior" else 0
    return agree(first.value, second.value, 0 if first.spacing else VISIBLE_CHANGE, gap)


def _plain_account(answer: Answer, edits: frozenset[Edit], match: Match) -> Account:
    causes = (*answer.key.causes(edits), *match.forms)
    return Account(causes, tuple(c for c in causes if not answer.key.allows(c)), match)


def _account(answer: Answer, story: Story) -> Account | None:
    """An edit is no cause of an answer that the work without it gives just as well."""
    if not (match := story.matches.get(answer)):
        return None
    key, account = answer.key, _plain_account(answer, story.edits, match)
    if not (account.causes or match.sources):
        return account
    for fewer in (NO_EDITS, frozenset(filter(key.allows, story.edits))):
        other = answer.match(key.outcome(fewer))
        if other and other.is_direct:
            same = look_alike(match.step, other.step) and not answer.is_name
            if same or other.evidence > match.evidence + AS_WELL:
                return _plain_account(answer, fewer, other)
    return account


def _rivals(hearing: Hearing) -> list[Story]:
    """Another tool's rare quirk is no rival to a mistake that gives the same values."""
    best, *others = hearing.stories

    def has_a_quirk(story: Story) -> bool:
        return any(edit.convention and edit.cost > COMMON for edit in story.edits - best.edits)

    return [s for s in others if s.score > best.score - AS_WELL or not has_a_quirk(s)]


def _fit_as_well(hearing: Hearing) -> Iterator[Story]:
    best = hearing.best
    for story in _rivals(hearing):
        as_simple = len(story.edits) <= max(len(best.edits), 1)
        if as_simple and story.evidence > best.evidence - AS_WELL:
            yield story


def _doubts(answer: Answer, hearing: Hearing, own: Account) -> list[Account] | None:
    """The wrong work that gives an answer otherwise taken for right. None if there is no doubt."""
    best, found = hearing.best, []
    if answer.key.is_nearly_certain:
        return None  # nobody writes the decimals that would tell two such posteriors apart
    close = [story for story in hearing.stories[1:] if story.score > best.score - CLOSE]
    for story in dict.fromkeys((*close, *_fit_as_well(hearing))):
        account = _account(answer, story)
        if not (account and account.faults):
            continue
        is_common = all(fault.cost <= COMMON for fault in account.faults)
        is_exacter = account.match.evidence > own.match.evidence + MORE_EXACT
        is_slip = any(fault.values for fault in account.faults)
        if story in close or is_common or (is_exacter and not is_slip):
            found.append(account)
    # A convention that rests on this answer alone may be chance.
    rests_on_it = any(cause in best.edits for cause in own.causes)
    if found or (rests_on_it and not all(story.gives(answer) for story in close)):
        return found
    return None


def _in_the_folds_alone(answer: Answer) -> Iterator[Account]:
    """The mistakes that give this answer, and that no other kind of question could rule out."""
    for mistake in (edit for edit in VALIDATION if edit.cost <= COMMON):
        outcome = answer.key.outcome(frozenset([mistake]))
        if outcome and (match := answer.compare(outcome, outcome.step)):
            yield Account((mistake,), (mistake,), match)


def _has_enough_digits(answer: Answer, match: Match) -> bool:
    """Zeros dropped from the end count as written."""
    given, required = answer.given, answer.key.marker.digits
    if not isinstance(given, Written) or not np.any(given.margins):
        return True
    if given.digits >= required or match.gap <= 10.0 ** (given.digits - required):
        return True
    right = answer.key.right.step
    if answer.key.is_nearly_certain:
        return bool(given.margins < 10.0**-required)
    has_two_decimals = np.max(given.margins) < 0.01 <= np.abs(right.plain).max()
    return required <= DEFAULT_DIGITS and bool(has_two_decimals)


def _certainty(fault: Edit, hearing: Hearing, own: Account) -> float:
    """How far the best story leads all that lack this fault. Not at all, if one fits as well."""
    best = hearing.best
    if fault not in best.edits:
        return own.match.evidence  # a way of writing, which this answer shows alone

    def lacks_it(story: Story) -> bool:
        return all(edit.id != fault.id for edit in story.edits)

    if any(map(lacks_it, _fit_as_well(hearing))):
        return 0.0
    return min(best.score - story.score for story in filter(lacks_it, _rivals(hearing)))


class _Marking:
    """One student's verdicts. Earlier steps come first, so that each error is charged once."""

    def __init__(self, answers: list[Answer]) -> None:
        self.hearings = judge(answers)
        self.marks: dict[Answer, Mark] = {}
        self.charged: dict[Edit, Key] = {}
        for answer in sorted(answers, key=lambda answer: answer.key.depth):
            self._mark_once(answer)

    def _mark_once(self, answer: Answer) -> Mark:
        if answer not in self.marks:
            self.marks[answer] = self._mark(answer, self.hearings[answer])
        return self.marks[answer]

    def _mark(self, answer: Answer, hearing: Hearing) -> Mark:
        key, best = answer.key, hearing.best
        own = _account(answer, best)
        sources = [self._mark_once(source) for source in own.match.sources] if own else []
        if any(source.verdict == "undecided" for source in sources):
            return Mark(key, "undecided")
        astray = tuple(source.key for source in sources if source.verdict not in CREDITED)
        if own and not (own.faults or astray):
            return self._right(answer, hearing, own)
        for story in hearing.stories[1:]:
            other = _account(answer, story) if story.score > best.score - CLOSE else None
            if other and other.match.is_direct and not other.faults:
                return Mark(key, "undecided", (own, other) if own else (other,))
        if own:
            return self._wrong(answer, hearing, own, astray)
        return Mark(key, "undecided" if self._axes_are_unknown(answer) else "unexplained")

    def _axes_are_unknown(self, answer: Answer) -> bool:
        """With equal eigenvalues, only the student's own axes can check what lies along them."""
        key, gives_axes = answer.key, ("eigenvector", "eigenvectors")
        given = any(other.key.right.step.kind == "eigenvectors" for other in answer.earlier)
        return key.right.step.kind not in gives_axes and not given and bool(key.arbitrary_axes)

    def _right(self, answer: Answer, hearing: Hearing, own: Account) -> Mark:
        key = answer.key
        if own.match.sources and ROUNDED not in own.causes:
            own = own._replace(causes=(*own.causes, ROUNDED))
        doubts = _doubts(answer, hearing, own)
        if doubts is None and key.is_any_shuffle:
            doubts = list(_in_the_folds_alone(answer)) or None
        if not _has_enough_digits(answer, own.match):
            return Mark(key, "imprecise", (own, *(doubts or ())))
        if doubts is not None or self._may_be_luck(key, own):
            return Mark(key, "undecided", (own, *(doubts or ())))
        if all(cause.is_harmless for cause in own.causes):
            return Mark(key, "correct", (own,))
        others = (_account(answer, story) for story in _fit_as_well(hearing))
        return Mark(key, "convention", (own, *(a for a in others if a and not a.faults)))

    def _may_be_luck(self, key: Key, own: Account) -> bool:
        """Any shuffle's errors fit wrong work too, so the rest must show a right classifier."""
        if SHUFFLED in own.causes:
            is_telling = key.shuffles and key.shuffles.are_telling(key.right.step)
            return not (is_telling and self._has_right_classifier())
        is_keys_own = not any(cause.plan for cause in own.causes)
        return key.is_any_shuffle and is_keys_own and not self._has_right_classifier()

    def _has_right_classifier(self) -> bool:
        marks = [m for m in self.marks.values() if m.key.question.quantity.parts[0] != "tree"]
        marks = [mark for mark in marks if not mark.key.question.quantity.validates]
        if any(mark.verdict not in CREDITED for mark in marks):
            return False
        telling = (mark for mark in marks if "model" in mark.key.parts)
        return any(mark.accounts[0].match.evidence > BEYOND_CHANCE for mark in telling)

    def _wrong(
        self, answer: Answer, hearing: Hearing, own: Account, astray: tuple[Key, ...]
    ) -> Mark:
        key, kind = answer.key, answer.key.right.step.kind
        others = (_account(answer, story) for story in _fit_as_well(hearing))
        accounts = (own, *(other for other in others if other and other.faults and own.faults))
        is_new = [f for f in own.faults if f not in self.charged or kind in f.made_at]
        if is_new or any(form in own.faults for form in own.match.forms):
            self.charged = dict.fromkeys(own.faults, key) | self.charged
            certainty = {fault: _certainty(fault, hearing, own) for fault in own.faults}
            return Mark(key, "mistake", accounts, certainty=certainty)
        earlier = (*astray, *(self.charged[fault] for fault in own.faults))
        return Mark(key, "carried", accounts, tuple(dict.fromkeys(earlier)))


def mark_answers(answers: list[Answer]) -> list[Mark]:
    with np.errstate(all="ignore"):
        marks = _Marking(answers).marks if answers else {}
    return [marks[answer] for answer in answers]


def mark_student(written: list[tuple[Key, str]]) -> list[Mark]:
    """A mark for each question's text, judged beside all the others."""
    given = [key.read(text) for key, text in written]
    answers = [Answer(key, value) for (key, _), value in zip(written, given, strict=True) if value]
    marks = iter(mark_answers(answers))
    return [
        next(marks) if value else Mark(key, "unreadable" if text.strip(" \t\r\n-–?") else "blank")
        for (key, text), value in zip(written, given, strict=True)
    ]
