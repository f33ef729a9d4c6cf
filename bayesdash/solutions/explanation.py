"""Worked solutions for one row. They only put words to its steps."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from bayesdash.core.bayes import Classifier
from bayesdash.core.families.categorical import Categorical
from bayesdash.core.families.kernel import Kernel
from bayesdash.core.models import TREES
from bayesdash.core.pca import Components
from bayesdash.core.scoring import Scorer
from bayesdash.core.table import Block, Floats
from bayesdash.core.trees.tree import Tree
from bayesdash.locale import _, from_log, number, signed
from bayesdash.reading.queries import Query
from bayesdash.settings.wording import conventions
from bayesdash.solutions.document import Heading, Paragraph, Part, grid
from bayesdash.solutions.tree_steps import path_steps
from bayesdash.steps.calculation import (
    Calculation,
    calculate,
    joined,
    leading_classes,
    posterior_of,
    weighted,
)
from bayesdash.steps.estimates import Estimates
from bayesdash.steps.terms import Quadratic, Term

LONGEST_FRACTION = 10**15


def explain(model: Scorer, query: Query) -> list[Part]:
    parts: list[Part] = [Paragraph(conventions(model.settings, model.summary.table), "note")]
    return [*parts, *steps(model, query), Heading(_("Decision")), decision(model, query.cells)]


def steps(model: Scorer, query: Query) -> Iterator[Part]:
    row, table = query.cells, model.summary.table
    if model.components:
        yield from _projection(model.components, table.numeric, row.numbers[0])
    if isinstance(model, Classifier):
        yield from _bayes_rule(calculate(model, row), query.unseen)
    elif isinstance(model, Tree):
        yield from path_steps(model, row)
    if model.settings.cost:
        yield from _costs(model, row)


def _bayes_rule(calculation: Calculation, unseen: dict[str, list[str]]) -> Iterator[Part]:
    yield Heading(_("Prior"))
    yield prior_grid(calculation.model)
    if calculation.quadratic:
        yield from _discriminants(calculation, calculation.quadratic)
    if calculation.model.gaussian is None:
        yield from _factors(calculation, unseen)
    yield from _normalisation(calculation)


def _costs(model: Scorer, row: Block) -> Iterator[Part]:
    classes = model.summary.table.classes
    found = [weighted(model, posterior_of(model, row, at), at) for at in range(len(classes))]
    if not np.isnan(found[0].value):
        yield Heading(_("Costs"))
        lines = zip(classes, (step.written for step in found), strict=True)
        yield grid([_("class"), _("cost × posterior")], lines)


def decision(model: Scorer, row: Block) -> Paragraph:
    best = leading_classes(model, row)
    if len(best) == 1 and model.settings.cost:
        text = _("The class is {label}: it has the largest cost × posterior.", label=best[0])
        return Paragraph(text, "answer")
    if len(best) == 1 and model.settings.model in TREES:
        return Paragraph(_("The path ends in the class {label}.", label=best[0]), "answer")
    if len(best) == 1:
        return Paragraph(
            _("The class is {label}: it has the largest score.", label=best[0]), "answer"
        )
    if best:
        text = _(
            "A tie between {labels}. The first, {label}, is given.", labels=best, label=best[0]
        )
        return Paragraph(text, "answer")
    assert isinstance(model, Classifier)
    zeros = [
        term.given(label)
        for term in dict.fromkeys(calculate(model, row).used)
        for label, log in zip(model.summary.table.classes, term.logs, strict=True)
        if log == -np.inf
    ]
    text = _("No class: every score is zero, because of {zeros}. Laplace mends this.", zeros=zeros)
    return Paragraph(text, "answer")


def written_priors(model: Classifier) -> list[str]:
    return [prior.written for prior in Estimates(model).priors]


def prior_grid(model: Classifier) -> Part:
    rows = zip(model.summary.table.classes, written_priors(model), strict=True)
    return grid([_("class"), _("P(class)")], rows)


def _projection(components: Components, names: tuple[str, ...], x: Floats) -> Iterator[Part]:
    yield Heading(_("Projection"))
    if unknown := [name for name, value in zip(names, x, strict=True) if np.isnan(value)]:
        yield Paragraph(_("This row cannot be projected, as it lacks {columns}.", columns=unknown))
        return
    centred = (x - components.mean) / components.scale
    z = components.project(x[None])[0]
    scaled = (components.scale != 1).any()
    yield Paragraph("z = Vᵀ ((x − m) / s)" if scaled else "z = Vᵀ (x − m)", "formula")
    lines = zip(names, x, components.mean, centred, strict=True)
    yield grid(["", "x", "m", "(x − m) / s" if scaled else "x − m"], lines)
    sums = (
        [
            name,
            joined(
                [f"{signed(v, 4)} × {signed(c, 4)}" for v, c in zip(vector, centred, strict=True)],
                "+",
            ),
            score,
        ]
        for name, vector, score in zip(components.names, components.vectors.T, z, strict=True)
    )
    yield grid(["", _("calculation"), _("value")], sums, total_rows=components.k)


def _factors(calculation: Calculation, unseen: dict[str, list[str]]) -> Iterator[Part]:
    classes = calculation.classes
    used = Counter(calculation.used)
    yield Heading(_("Factors"))
    if used:
        yield grid(
            ["", *(f"P(… | {label})" for label in classes)],
            (
                [
                    term.title
                    if used[term] == 1
                    else _("{word}, {count} times", word=term.title, count=used[term]),
                    *(calculation.estimates.factor(term, at).written for at in range(len(classes))),
                ]
                for term in used
            ),
            marked=[
                (n, 1 + int(at))
                for n, term in enumerate(used)
                for at in np.flatnonzero(term.logs == -np.inf)
            ],
            total_rows=len(used),
        )
    if densities := [term.factor.name for term in used if term.factor.is_density]:
        text = _("A density, not a probability, so it may exceed 1: {columns}.", columns=densities)
        yield Paragraph(text, "note")
    if any(isinstance(term.factor, Kernel) for term in used):
        text = _("φ is the standard bell, h its width, and f₀ one wide bell fitted to all rows.")
        yield Paragraph(text, "note")
    unused = [term for term in calculation.terms if not term.used]
    if unknown := [
        t.factor.name for t in unused if t.shown_value == "?" and t.factor.name not in unseen
    ]:
        yield Paragraph(
            _("Left out of the product, being missing or new: {columns}.", columns=unknown)
        )
    outside = [f"{name} = {values[0]}" for name, values in unseen.items()]
    outside += [t.title for t in unused if t.shown_value != "?"]
    if outside:
        text = _(
            "Left out of the product, as no class has seen or allows the value: {values}.",
            values=outside,
        )
        yield Paragraph(text)
    yield Heading(_("Product"))
    products = (_product(calculation, at) for at in range(len(classes)))
    exact = calculation.exact_scores
    scores = (
        _fraction(exact[at] if exact else None) + score.shown
        for at, score in enumerate(calculation.scores)
    )
    yield grid(
        [_("class"), _("prior × factors"), _("score")], zip(classes, products, scores, strict=True)
    )


def _product(calculation: Calculation, label: int) -> str:
    def written(term: Term) -> str:
        if isinstance(term.factor, Categorical) and term.is_a_fraction:
            top, bottom = term.factor.terms(term.value, label)
            if top or not term.factor.zero_stand_in:
                return f"{number(float(top))}/{number(float(bottom))}"
        return from_log(term.logs[label])

    prior = calculation.estimates.priors[label]
    terms = [prior.formula or prior.shown, *map(written, calculation.used)]
    if calculation.quadratic:
        log = calculation.width_term(label).value + calculation.distance_term(label).value
        terms.append(from_log(log))
    return joined(terms, "×")


def _fraction(value: Fraction | None) -> str:
    """The exact value and an equals sign, if it is a fraction short enough to read."""
    return f"{value} = " if value and 1 < value.denominator < LONGEST_FRACTION else ""


def _discriminants(calculation: Calculation, quadratic: Quadratic) -> Iterator[Part]:
    model, factor = calculation.model, quadratic.factor
    classes = model.summary.table.classes
    known = ~np.isnan(quadratic.values)
    yield Heading(_("Discriminant"))
    yield Paragraph("g = −½ ln|Σ| − ½ (z − μ)ᵀ Σ⁻¹ (z − μ) + ln P(C)", "formula")
    if unknown := [name for name, seen in zip(factor.names, known, strict=True) if not seen]:
        text = _(
            "Marginalised, so μ and Σ are those of the other columns: {columns}.", columns=unknown
        )
        yield Paragraph(text)
    names = [name for name in factor.names if name not in unknown]
    if names:
        gaps = (quadratic.values - factor.mean)[:, known]
        lines = (
            [name, value, *gap]
            for name, value, gap in zip(names, quadratic.values[known], gaps.T, strict=True)
        )
        yield grid(
            ["", "z", *(f"z − μ({label})" for label in classes)], lines, total_rows=len(names)
        )
    yield grid(
        [_("class"), "−½ ln|Σ|", "−½ (z − μ)ᵀ Σ⁻¹ (z − μ)", "ln P(C)", "g"],
        (
            [
                label,
                calculation.width_term(at).value,
                calculation.distance_term(at).value,
                calculation.estimates.priors[at].value,
                calculation.discriminant(at).value,
            ]
            for at, label in enumerate(classes)
        ),
    )


def _normalisation(calculation: Calculation) -> Iterator[Part]:
    if calculation.total.value == -np.inf:
        return
    exact = calculation.exact_scores
    rows = []
    for at, label in enumerate(calculation.classes):
        posterior = calculation.posterior(at)
        fraction = _fraction(exact[at] / sum(exact) if exact else None)
        rows.append([label, posterior.formula, fraction + posterior.shown])
    quotient = "exp(g) / Σ exp(g)" if calculation.model.gaussian else _("score / sum of scores")
    yield Heading(_("Posterior"))
    yield grid([_("class"), quotient, _("P(class | row)")], rows)
