"""The words of a column of text that weigh most for each class."""

from collections.abc import Sequence

import numpy as np

from bayesdash.core.bayes import Classifier
from bayesdash.core.families.words import Bernoulli, Multinomial
from bayesdash.core.table import MISSING, Floats, Ints
from bayesdash.locale import _, number
from bayesdash.reading.texts import words_in
from bayesdash.solutions.document import Grid, grid
from bayesdash.views import charts
from bayesdash.views.naive_bayes import smoothed
from bayesdash.views.parts import Chart, Pieces, note

MOST_WORDS, MOST_CLASSES = 8, 4


def word_factors(model: Classifier) -> list[Multinomial]:
    return [factor for factor in model.factors if isinstance(factor, Multinomial)]


def _weights(factor: Multinomial, label: int) -> Floats:
    """ln P(word | this class) − ln P(word | the class where it is likeliest after that)."""
    logs = factor.log_table[:-1]
    return logs[:, label] - np.delete(logs, label, axis=1).max(axis=1)


def _weightiest(factor: Multinomial, label: int) -> Ints:
    weights = _weights(factor, label)
    order = np.lexsort((-factor.counts[label], -weights))
    is_for_it = (weights > 0) & (factor.counts[label] > 0)
    return order[is_for_it[order]][:MOST_WORDS]


def word_chart(factor: Multinomial, classes: tuple[str, ...]) -> Chart:
    traces = []
    words = list[str]()
    shown = [_weightiest(factor, label) for label in range(min(len(classes), MOST_CLASSES))]
    weights = [_weights(factor, label)[codes] for label, codes in enumerate(shown)]
    every = np.concatenate(weights)
    reach = 1.2 * every[np.isfinite(every)].max(initial=1)  # for a word that no other class has
    for label, (codes, own) in enumerate(zip(shown, weights, strict=True)):
        places = np.arange(len(codes)) + len(words)
        words += [factor.levels[code] for code in codes]
        traces.append(
            charts.bars(
                own.clip(max=reach),
                places,
                _("for {label}", label=classes[label]),
                charts.fill(label),
                orientation="h",
                text=[number(weight, 3) for weight in own],
                hoverinfo="text",
                textposition="outside",
                cliponaxis=False,
            )
        )
    return charts.chart(
        _("The words that weigh most for each class"),
        traces,
        charts.axis(_("change in log-odds"), range=[0, 1.1 * reach]),
        charts.axis("", words, autorange="reversed"),
        height=100 + 20 * len(words),
        barmode="overlay",
    )


def word_table(factor: Multinomial, classes: tuple[str, ...], codes: Sequence[int]) -> Grid:
    def cell(code: int, label: int) -> str:
        fraction = factor.formula(code, label)
        if factor.zero_stand_in and not factor.counts[label, code] + factor.above[label, code]:
            return fraction
        return f"{fraction} = {number(np.exp(factor.log_table[code, label]), 4)}"

    lines = (
        [factor.levels[code], *(cell(code, at) for at in range(len(classes)))] for code in codes
    )
    return grid([_("word"), *(f"P(… | {label})" for label in classes)], lines)


def weightiest_words(model: Classifier, factor: Multinomial) -> Pieces:
    classes, settings = model.summary.table.classes, model.settings
    yield word_chart(factor, classes)
    if len(classes) > MOST_CLASSES:
        yield note(_("The first {count} classes are drawn.", count=MOST_CLASSES))
    if isinstance(factor, Bernoulli):
        text = _(
            "P(word | class) = {formula}, where n of the class's N texts hold the word. There are "
            "{count} different words, and each that a text lacks gives 1 − P(word | class).",
            formula=smoothed("N", settings, "2"),
            count=factor.vocabulary_size,
        )
    else:
        text = _(
            "P(word | class) = {formula}, where n of the class's N words are this one, and all "
            "classes have V = {count} different words.",
            formula=smoothed("N", settings),
            count=factor.vocabulary_size,
        )
    yield note(f"{text} {_('A word has two or more letters or digits, in any case.')}")
    shown = (_weightiest(factor, label) for label in range(min(len(classes), MOST_CLASSES)))
    yield word_table(factor, classes, np.concatenate(list(shown)).tolist())


def looked_up(model: Classifier, factor: Multinomial, text: str) -> Pieces:
    table = model.summary.table
    codes = {word: table.word_codes[factor.column].get(word, MISSING) for word in words_in(text)}
    if known := [code for code in codes.values() if factor.in_use[code]]:
        yield word_table(factor, table.classes, known)
    if new := [word for word, code in codes.items() if not factor.in_use[code]]:
        yield note(
            _("Words never seen in {column}, and left out: {words}.", column=factor.name, words=new)
        )
