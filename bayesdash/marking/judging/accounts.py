"""What a hearing says of one answer: its causes, their rivals, and how sure it is."""

from collections.abc import Iterator
from typing import NamedTuple

from bayesdash.marking.causes.edit import COMMON, NO_EDITS, Edit, Edits
from bayesdash.marking.causes.mistakes import IN_A_VALIDATION
from bayesdash.marking.judging.judge import AS_WELL, CLOSE, Hearing, Story
from bayesdash.marking.judging.matching import Answer, Match
from bayesdash.steps.graph import Step, agree

VISIBLE_CHANGE = 0.002  # shows in three digits
UNSEEN_IN_FOUR_DECIMALS = 5e-5
MORE_EXACT = 3.0  # the evidence of more than one further digit


class Account(NamedTuple):
    """How one story gives one answer."""

    causes: tuple[Edit, ...]
    faults: tuple[Edit, ...]  # the causes that the assignment does not allow
    match: Match


def look_alike(first: Step, second: Step) -> bool:
    if first.in_logs:
        return agree(first.value, second.value, 0, VISIBLE_CHANGE)
    gap = UNSEEN_IN_FOUR_DECIMALS if first.kind == "posterior" else 0
    return agree(first.value, second.value, 0 if first.spacing else VISIBLE_CHANGE, gap)


def account_by(answer: Answer, edits: Edits, match: Match) -> Account:
    causes = (*answer.key.causes(edits), *match.forms)
    return Account(causes, tuple(c for c in causes if not answer.key.allows(c)), match)


def account_in(answer: Answer, story: Story) -> Account | None:
    """An edit is no cause of an answer that the work without it gives just as well."""
    if not (match := story.matches.get(answer)):
        return None
    key = answer.key
    account = account_by(answer, story.edits, match)
    if not (account.causes or match.sources):
        return account
    for fewer in (NO_EDITS, frozenset(filter(key.allows, story.edits))):
        other = answer.direct_match(key.outcome(fewer))
        if other and other.is_direct:
            same = look_alike(match.step, other.step) and not answer.is_name
            if same or other.evidence > match.evidence + AS_WELL:
                return account_by(answer, fewer, other)
    return account


def _rivals(hearing: Hearing) -> list[Story]:
    """Another tool's rare quirk is no rival to a mistake that gives the same values."""
    best, *others = hearing.stories

    def has_a_quirk(story: Story) -> bool:
        return any(edit.convention and edit.cost > COMMON for edit in story.edits - best.edits)

    return [s for s in others if s.score > best.score - AS_WELL or not has_a_quirk(s)]


def close_stories(hearing: Hearing) -> list[Story]:
    best, *others = hearing.stories
    return [story for story in others if story.score > best.score - CLOSE]


def _fit_as_well(hearing: Hearing) -> Iterator[Story]:
    best = hearing.best
    for story in _rivals(hearing):
        as_simple = len(story.edits) <= max(len(best.edits), 1)
        if as_simple and story.evidence > best.evidence - AS_WELL:
            yield story


def equal_accounts(answer: Answer, hearing: Hearing) -> list[Account]:
    """Those of the other stories that fit as well as the best."""
    return list(filter(None, (account_in(answer, story) for story in _fit_as_well(hearing))))


def doubts(answer: Answer, hearing: Hearing, own: Account) -> list[Account]:
    """The wrong work that gives an answer otherwise taken for right, and that nothing rules out."""
    if answer.key.is_nearly_certain:
        return []  # nobody writes the decimals that would tell two such posteriors apart
    close = close_stories(hearing)
    found = []
    for story in dict.fromkeys((*close, *_fit_as_well(hearing))):
        account = account_in(answer, story)
        if not (account and account.faults):
            continue
        is_common = all(fault.cost <= COMMON for fault in account.faults)
        is_exacter = account.match.evidence > own.match.evidence + MORE_EXACT
        is_slip = any(fault.values for fault in account.faults)
        if story in close or is_common or (is_exacter and not is_slip):
            found.append(account)
    return found or list(_in_the_folds_alone(answer))


def _in_the_folds_alone(answer: Answer) -> Iterator[Account]:
    """Where the key's value is one shuffle's, a mistake that happens to share it still counts."""
    for mistake in IN_A_VALIDATION if answer.key.is_any_shuffle else ():
        if mistake.cost <= COMMON and (
            match := answer.direct_match(answer.key.outcome(frozenset([mistake])))
        ):
            yield Account((mistake,), (mistake,), match)


def certainty(fault: Edit, hearing: Hearing, own: Account) -> float:
    """How far the best story leads all that lack this fault. Not at all, if one fits as well."""
    best = hearing.best
    if fault not in best.edits:
        return own.match.evidence  # a way of writing, which this answer shows alone

    def lacks_it(story: Story) -> bool:
        return all(edit.id != fault.id for edit in story.edits)

    if any(map(lacks_it, _fit_as_well(hearing))):
        return 0.0
    return min(best.score - story.score for story in filter(lacks_it, _rivals(hearing)))
