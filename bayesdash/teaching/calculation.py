"""One row's way through a Bayes classifier, term by term. Steps, charts and marking all read it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from bayesdash.core.bayes import Classifier
from bayesdash.core.factor import ColumnFactor
from bayesdash.core.families.categorical import Categorical, as_fraction
from bayesdash.core.gaussian import Gaussian
from bayesdash.core.scoring import Scorer, leaders
from bayesdash.core.table import MISSING, Block, Floats, Ints
from bayesdash.locale import number


@dataclass(frozen=True, eq=False)
class Term:
    factor: ColumnFactor
    value: Any  # as the factor reads it
    used: bool
    logs: Floats  # by class

    @property
    def shown_value(self) -> str:
        if isinstance(self.factor, Categorical):
            return "?" if self.value == MISSING else self.factor.levels[self.value]
        return "?" if np.isnan(self.value) else number(self.value, 10)

    def given(self, label: str) -> str:
        return f"P({self.factor.name} = {self.shown_value} | {label})"


@dataclass(frozen=True, eq=False)
class Quadratic:
    """The Gaussian factor's two terms, by class."""

    factor: Gaussian
    values: Floats
    log_determinants: Floats
    distances: Floats

    @property
    def logs(self) -> Floats:
        return -0.5 * (self.log_determinants + self.distances)

    @property
    def constant(self) -> float:
        """−½ d ln 2π, which g leaves out as all classes share it."""
        return -0.5 * np.count_nonzero(~np.isnan(self.values)) * math.log(2 * math.pi)


@dataclass(frozen=True, eq=False)
class Calculation:
    model: Classifier
    terms: list[Term]
    quadratic: Quadratic | None

    @property
    def used(self) -> list[Term]:
        return [term for term in self.terms if term.used]

    @property
    def log_scores(self) -> Floats:
        """ln of prior × factors. For the Gaussian classifier, the handout's g."""
        logs = [term.logs for term in self.terms] + (
            [self.quadratic.logs] if self.quadratic else []
        )
        return np.sum([self.model.log_prior[:, 0], *logs], axis=0)

    @property
    def exact_scores(self) -> list[Fraction] | None:
        """Where every factor is a fraction."""
        if self.quadratic or not all(isinstance(term.factor, Categorical) for term in self.used):
            return None
        return [
            math.prod(
                (term.factor.exact(term.value, label) or Fraction() for term in self.used),
                start=prior,
            )
            for label, prior in enumerate(exact_priors(self.model))
        ]


def exact_priors(model: Classifier) -> list[Fraction]:
    counts = [as_fraction(count) + as_fraction(model.prior.added) for count in model.prior.counts]
    return [count / sum(counts) for count in counts]


def column_factors(model: Classifier) -> list[ColumnFactor]:
    """In the table's order, components first."""
    place = {name: at for at, name in enumerate(model.summary.table.features)}
    parts = (part for factor in model.factors for part in factor.split())
    found = [part for part in parts if isinstance(part, ColumnFactor)]
    return sorted(found, key=lambda factor: place.get(factor.name, -1))


def calculate(model: Classifier, row: Block) -> Calculation:
    seen, terms = model.projected(row), []
    for factor in column_factors(model):
        values = factor.read(seen)
        used = bool(factor.covers(values)[0])
        terms.append(Term(factor, values[0], used, factor.log_likelihood(seen)[:, 0]))
    gaussian = model.gaussian
    if model.components and np.isnan(row.numbers).any():
        gaussian, seen = model.unprojected, row
    if gaussian is None:
        return Calculation(model, terms, None)
    values = gaussian.read(seen)
    log_determinants, distances = gaussian.terms(values)
    return Calculation(
        model, terms, Quadratic(gaussian, values[0], log_determinants[:, 0], distances[:, 0])
    )


def leading_classes(model: Scorer, row: Block) -> list[str]:
    """One class; several in a tie; none if all score zero."""
    best = leaders(model.log_scores(row))[:, 0]
    return [label for label, leads in zip(model.summary.table.classes, best, strict=True) if leads]


def counted_rows(model: Classifier, term: Term, label: int) -> Ints:
    """The training rows behind one factor: those of the class and, if counted, of the value."""
    summary, factor = model.summary, term.factor
    values = factor.read(summary.cells())
    matching = values == term.value if isinstance(factor, Categorical) else ~np.isnan(values)
    return summary.rows[matching & (summary.labels == label)]


def flips(model: Scorer, row: Block) -> list[tuple[str, str, str, float]]:
    """Each change of one nominal value that flips the decision: column, value, class, posterior."""
    table = model.summary.table
    changes = [(at, code) for at, levels in enumerate(table.levels) for code in range(len(levels))]
    if not changes:
        return []
    changed = row.take(np.zeros(len(changes), int))
    columns, codes = np.array(changes).T
    changed.codes[columns, np.arange(len(changes))] = codes
    before, after, posteriors = (
        model.classify(row)[0],
        model.classify(changed),
        model.posteriors(changed),
    )
    return [
        (
            table.nominal[at],
            table.levels[at][code],
            table.classes[label],
            float(posteriors[label, n]),
        )
        for n, ((at, code), label) in enumerate(zip(changes, after, strict=True))
        if label not in (before, MISSING)
    ]
