"""Verdicts in words, and two calculations side by side."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from bayesdash.locale import Text, _, percent
from bayesdash.marking.key import Key, Outcome
from bayesdash.marking.matching import agree
from bayesdash.marking.quantities.quantity import Step
from bayesdash.marking.verdicts import Mark
from bayesdash.teaching.document import Paragraph, Part, grid

VERDICTS = {
    "correct": Text("correct"),
    "convention": Text("other convention"),
    "mistake": Text("known mistake"),
    "imprecise": Text("too few digits"),
    "unexplained": Text("unexplained"),
    "unreadable": Text("unreadable"),
    "blank": Text("blank"),
}
SENTENCES = {
    "imprecise": Text("Too few digits to tell."),
    "unexplained": Text("Wrong, and no known mistake or convention gives this."),
    "unreadable": Text("This cannot be read as an answer."),
    "blank": Text("No answer."),
}
MOST_STEPS = 60


def _titles(outcomes: Sequence[Outcome]) -> str:
    return "; ".join(dict.fromkeys(str(outcome.variant.title) for outcome in outcomes))


def feedback(key: Key, mark: Mark) -> str:
    conventions, mistakes = _titles(mark.conventions), _titles(mark.mistakes)
    if mark.verdict == "correct":
        return (
            _("Correct, allowing for {what}.", what=conventions) if conventions else _("Correct.")
        )
    if mark.verdict == "convention":
        sentences = [_("Right under another convention: {what}.", what=conventions)]
    elif mark.verdict == "mistake":
        sentences = [_("Consistent with: {what}.", what=mistakes)]
    else:
        sentences = [str(SENTENCES[mark.verdict])]
    if mistakes and mark.verdict != "mistake":
        sentences.append(_("Also consistent with: {what}.", what=mistakes))
    sentences.append(_("Expected: {value}.", value=key.right.answer.shown))
    if (mark.verdict == "unexplained" or "split=shuffled" in mark.explanations) and key.shuffled:
        low, high = percent(key.shuffled[0][0]), percent(key.shuffled[-1][1])
        sentences.append(_("Shuffled folds give about {low} to {high}.", low=low, high=high))
    return " ".join(sentences)


def _written(step: Step | None) -> str:
    return " = ".join(filter(None, (step.formula, step.shown))) if step else ""


def worked(outcome: Outcome) -> Part:
    rows = [(step.label, _written(step)) for step in outcome.steps]
    if len(rows) > MOST_STEPS:
        rows[MOST_STEPS - 2 : -1] = [("…", "")]
    return grid(
        [_("step"), _("calculation")], rows, marked=[(len(rows) - 1, 1)], most_rows=MOST_STEPS
    )


def side_by_side(right: Outcome, other: Outcome) -> Iterator[Part]:
    """Steps are paired from the end, so that both answers share the last line."""
    pairs = list(zip_longest(right.steps[::-1], other.steps[::-1]))[::-1]
    parted = [at for at, (one, two) in enumerate(pairs) if one and two and not agree(two, one)]
    if parted:
        yield Paragraph(_("They first part at: {step}.", step=pairs[parted[0]][0].label))
    start = max(min(parted[0] - 2, len(pairs) - MOST_STEPS), 0) if parted else 0
    yield grid(
        [_("step"), _("expected"), other.variant.id],
        [((one or two).label, _written(one), _written(two)) for one, two in pairs[start:]],
        marked=[(at - start, 2) for at in parted],
        most_rows=MOST_STEPS,
    )
