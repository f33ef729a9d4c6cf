"""Priors, factors, scores, posteriors and decisions."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from bayesdash.core.bayes import Classifier, Prior
from bayesdash.core.errors import DataError
from bayesdash.core.families.normal import Normal
from bayesdash.core.settings import GAUSSIAN
from bayesdash.core.table import Block, Floats
from bayesdash.locale import Text, _, number
from bayesdash.marking.conventions import ROUNDED
from bayesdash.marking.quantities.quantity import Others, Pick, Quantity, Step, roundings
from bayesdash.marking.slots import Cell
from bayesdash.marking.variants import Attempt
from bayesdash.teaching.calculation import (
    Calculation,
    Term,
    calculate,
    column_factors,
    leading_classes,
)
from bayesdash.teaching.steps import prior_fractions

NAIVE, BAYESIAN = ("naive-bayes",), ("naive-bayes", *GAUSSIAN)


def _name(attempt: Attempt, label: int) -> str:
    return attempt.bench.table.classes[label]


def prior(attempt: Attempt, label: int) -> Iterator[Step]:
    model = attempt.classifier
    formula = prior_fractions(model)[label] if type(model.prior) is Prior else _("left out")
    yield Step(f"P({_name(attempt, label)})", model.prior.probabilities[label], formula)


def _factor(attempt: Attempt, term: Term, label: int) -> Step:
    title = term.given(_name(attempt, label))
    return Step(title, math.exp(term.logs[label]), term.factor.formula(term.value, label))


def _term(attempt: Attempt, cell: Cell) -> Term:
    for factor in column_factors(attempt.classifier):
        if factor.name == cell.column and factor.covers(values := factor.read(cell.row))[0]:
            return Term(factor, values[0], True, factor.log_density(values)[:, 0])
    raise DataError("The model has no factor for this value of {column}.", column=cell.column)


def likelihood(attempt: Attempt, cell: Cell, label: int) -> Iterator[Step]:
    term = _term(attempt, cell)
    if isinstance(term.factor, Normal):
        yield from spread(attempt, cell.column, label)
    yield _factor(attempt, term, label)


def rounded_likelihood(attempt: Attempt, cell: Cell, label: int) -> Others:
    term = _term(attempt, cell)
    if isinstance(factor := term.factor, Normal):
        for rounded in map(np.vectorize, (*roundings(), lambda x: round(x, 1))):  # σ = 6.2
            if (sd := rounded(np.sqrt(factor.variance))).all():
                rough = replace(factor, mean=rounded(factor.mean), variance=sd**2)
                yield ROUNDED, math.exp(rough.log_density(np.array([term.value]))[label, 0])


def _mean_and_sd(attempt: Attempt, column: str, label: int) -> tuple[float, float, int]:
    """The fitted ones, except that a floor under a zero sd is no part of the answer."""
    summary = attempt.model.summary
    if column not in summary.numeric:
        raise DataError("{column} is not a numeric feature or a kept component.", column=column)
    rows, at = summary.columns[label], summary.numeric.index(column)
    estimates = rows.mean[at], rows.variance(attempt.settings.ddof)[at] ** 0.5
    for factor in column_factors(attempt.classifier):
        if factor.name == column and estimates[1] and "σ" in (fitted := factor.parameters()):
            estimates = fitted["μ"][label], fitted["σ"][label]
    return *estimates, int(rows.count[at])


def mean(attempt: Attempt, column: str, label: int) -> Iterator[Step]:
    value, _sd, count = _mean_and_sd(attempt, column, label)
    signs = "columns" if attempt.settings.reduces else ""
    formula = f"{number(value * count, 10)} / {count}"
    yield Step(f"μ({column} | {_name(attempt, label)})", value, formula, signs)


def spread(attempt: Attempt, column: str, label: int) -> Iterator[Step]:
    yield from mean(attempt, column, label)
    _mean, sd, count = _mean_and_sd(attempt, column, label)
    divisor = max(count - attempt.settings.ddof, 1)
    formula = f"√({number(sd * sd * divisor)} / {divisor})"
    yield Step(f"σ({column} | {_name(attempt, label)})", sd, formula)


def variance(attempt: Attempt, column: str, label: int) -> Iterator[Step]:
    yield from spread(attempt, column, label)
    sd = _mean_and_sd(attempt, column, label)[1]
    yield Step(f"σ²({column} | {_name(attempt, label)})", sd * sd, f"{number(sd)}²")


def _scores(calculation: Calculation, row: Block) -> Floats:
    if calculation.quadratic is None:
        return np.exp(calculation.model.log_scores(row)[:, 0])
    return np.exp(calculation.log_scores + calculation.quadratic.constant)


def _score_steps(attempt: Attempt, labels: Iterable[int], row: Block) -> Iterator[Step]:
    calculation = calculate(attempt.classifier, row)
    scores = _scores(calculation, row)
    for label in labels:
        name = _name(attempt, label)
        yield from prior(attempt, label)
        yield from (_factor(attempt, term, label) for term in calculation.used)
        if quadratic := calculation.quadratic:
            yield Step(f"−½ ln|Σ({name})|", -quadratic.log_determinants[label] / 2)
            yield Step(f"−½ (z − μ)ᵀ Σ({name})⁻¹ (z − μ)", -quadratic.distances[label] / 2)
        yield Step(_("score of {label}", label=name), scores[label])


def score(attempt: Attempt, label: int, row: Block) -> Iterator[Step]:
    return _score_steps(attempt, [label], row)


def _all_scores(attempt: Attempt, row: Block) -> Iterator[Step]:
    if isinstance(attempt.model, Classifier):
        yield from _score_steps(attempt, range(len(attempt.bench.table.classes)), row)


def posterior(attempt: Attempt, label: int, row: Block) -> Iterator[Step]:
    yield from _all_scores(attempt, row)
    title, model = _("posterior of {label}", label=_name(attempt, label)), attempt.model
    if isinstance(model, Classifier) and not attempt.variant.normalises:
        yield Step(title, _scores(calculate(model, row), row)[label], _("score"))
    elif np.isnan(value := model.posteriors(row)[label, 0]):
        raise DataError("Every class scores zero on this row, so there is no posterior.")
    else:
        yield Step(title, value, _("score / sum of scores") * isinstance(model, Classifier))


def decision(attempt: Attempt, row: Block) -> Iterator[Step]:
    yield from _all_scores(attempt, row)
    if not (best := leading_classes(attempt.model, row)):
        raise DataError("Every class scores zero on this row, so there is no posterior.")
    yield Step(_("class"), Pick(tuple(best), attempt.bench.table.classes))


def _rounded_scores(attempt: Attempt, row: Block) -> Iterator[Floats]:
    model = attempt.model
    if not isinstance(model, Classifier) or (calculation := calculate(model, row)).quadratic:
        return
    priors, factors = model.prior.probabilities, np.exp([term.logs for term in calculation.used])
    for rounded, prior_too in product(map(np.vectorize, roundings()), (True, False)):
        if len(factors):
            yield (rounded(priors) if prior_too else priors) * rounded(factors).prod(axis=0)


def rounded_score(attempt: Attempt, label: int, row: Block) -> Others:
    return ((ROUNDED, scores[label]) for scores in _rounded_scores(attempt, row))


def rounded_posterior(attempt: Attempt, label: int, row: Block) -> Others:
    for scores in _rounded_scores(attempt, row):
        if scores.any():
            yield ROUNDED, scores[label] / scores.sum()


POSTERIOR = Quantity(
    Text("Posterior of a class"), "P({label}|{row})", posterior, others=rounded_posterior
)
QUANTITIES = (
    POSTERIOR,
    Quantity(Text("Predicted class"), "class({row})", decision),
    Quantity(
        Text("Score: prior × factors"), "score({label}|{row})", score, BAYESIAN, rounded_score
    ),
    Quantity(Text("Prior of a class"), "P({label})", prior, BAYESIAN),
    Quantity(
        Text("Probability or density of a value"),
        "P({cell}|{label})",
        likelihood,
        NAIVE,
        rounded_likelihood,
    ),
    Quantity(Text("Mean of a column"), "mean({column}|{label})", mean, NAIVE),
    Quantity(Text("Standard deviation of a column"), "sd({column}|{label})", spread, NAIVE),
    Quantity(Text("Variance of a column"), "variance({column}|{label})", variance, NAIVE),
)
