"""The mistakes that students make. To add one, write its edit and list it in MISTAKES."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

import numpy as np

from bayesdash.core.bayes import Classifier, Prior
from bayesdash.core.covariance import pooled_covariance
from bayesdash.core.factor import Factor, log
from bayesdash.core.families.categorical import Categorical, NominalColumns
from bayesdash.core.families.normal import NormalColumns
from bayesdash.core.gaussian import Gaussian
from bayesdash.core.moments import Moments
from bayesdash.core.pca import DEFAULT_ALPHA, Components, reduce_dimensions
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Summary
from bayesdash.core.table import Block, Floats
from bayesdash.locale import Text, _
from bayesdash.marking.variants import Variant
from bayesdash.teaching.calculation import column_factors

Kind = TypeVar("Kind", bound=Factor)
ModelEdit = Callable[[Classifier], Classifier]


def each(kind: type[Kind], edit: Callable[[Kind, Classifier], Factor]) -> ModelEdit:
    """The edit of a model that changes all its factors of one kind."""

    def apply(model: Classifier) -> Classifier:
        factors = [
            part
            for f in model.factors
            for part in (f.split() if isinstance(f, NominalColumns) else [f])
        ]
        if not any(isinstance(factor, kind) for factor in factors):
            return model
        return replace(
            model, factors=tuple(edit(f, model) if isinstance(f, kind) else f for f in factors)
        )

    return apply


def recast(kind: type[Kind]) -> Callable[[Any, Classifier], Kind]:
    return lambda factor, _model: kind(**{f.name: getattr(factor, f.name) for f in fields(factor)})


def values_within_class(factor: Categorical, _model: Classifier) -> Categorical:
    return replace(factor, below=factor.above * (factor.counts > 0).sum(axis=1, keepdims=True))


def smoothed_zeros_only(factor: Categorical, _model: Classifier) -> Categorical:
    smoothed = not factor.counts.all()
    return replace(factor, above=factor.above * smoothed, below=factor.below * smoothed)


def reversed_conditional(factor: Categorical, _model: Classifier) -> Categorical:
    totals = np.broadcast_to(factor.counts.sum(axis=0), factor.counts.shape)
    return replace(factor, totals=totals, below=factor.above * len(factor.counts))


class SkipsZeros(Categorical):
    def log_likelihood(self, block: Block) -> Floats:
        return np.where(self.counts[:, self.read(block)] == 0, 0, super().log_likelihood(block))

    def formula(self, value: Any, label: int) -> str:
        return super().formula(value, label) if self.counts[label, value] else _("skipped")


class NoPrior(Prior):
    @property
    def probabilities(self) -> Floats:
        return (self.counts > 0).astype(float)


@dataclass(frozen=True, eq=False)
class Summed(Factor):
    parts: Sequence[Any]

    def split(self) -> Sequence[Factor]:
        return self.parts

    def log_likelihood(self, block: Block) -> Floats:
        terms = [np.exp(p.log_likelihood(block)) * p.covers(p.read(block)) for p in self.parts]
        return log(np.sum(terms, axis=0))


def sum_not_product(model: Classifier) -> Classifier:
    if not (parts := column_factors(model)):
        return model
    return replace(model, prior=NoPrior(model.prior.counts), factors=(Summed(parts),))


class NoDeterminant(Gaussian):
    def terms(self, values: Floats) -> tuple[Floats, Floats]:
        distances = super().terms(values)[1]
        return np.zeros_like(distances), distances


def _about_zero(rows: Moments) -> Moments:
    squares = rows.count[..., None] * rows.mean[..., :, None] * rows.mean[..., None, :]
    return Moments(rows.count, np.zeros_like(rows.mean), rows.scatter + squares)


def uncentred_axes(axes: Components, settings: Settings) -> Components:
    scatter = axes.covariance * np.outer(axes.scale, axes.scale) * (axes.count - settings.pca_ddof)
    rows = Moments(np.array([float(axes.count)]), axes.mean, scatter)
    return reduce_dimensions(_about_zero(rows), settings)


def _with_covariance(factor: Gaussian, covariance: Floats) -> Gaussian:
    kept = factor.columns
    return replace(
        factor, covariance=covariance[..., kept[:, None], kept].reshape(-1, *[len(kept)] * 2)
    )


def uncentred_covariance(factor: Gaussian, model: Classifier) -> Gaussian:
    rows, ddof = _about_zero(model.summary.joint), model.settings.ddof
    found = pooled_covariance(rows, ddof) if factor.is_pooled else rows.variance(ddof)
    return _with_covariance(factor, found)


def total_covariance(factor: Gaussian, model: Classifier) -> Gaussian:
    return _with_covariance(factor, model.summary.joint.total().variance(model.settings.ddof))


def ascending(axes: Components, _settings: Settings) -> Components:
    return replace(axes, eigenvalues=axes.eigenvalues[::-1], basis=axes.basis[:, ::-1])


def ascending_with_its_own_k(axes: Components, settings: Settings) -> Components:
    turned = ascending(axes, settings)
    short = int((turned.cumulative[:-1] < (settings.pca or DEFAULT_ALPHA)).sum())
    return replace(turned, k=short + 1)


NO_PRIOR = Text("the prior left out, or equal priors")
NO_CENTRING = Text("a covariance formed without subtracting the mean")
UNSORTED = Text("eigenvalues left in ascending order")

MISTAKES = (
    Variant("no-smoothing", Text("Laplace left out"), settings=lambda s: replace(s, laplace=0)),
    Variant(
        "values-within-class",
        Text("the number of values V counted inside the class"),
        model=each(Categorical, values_within_class),
    ),
    Variant(
        "numerator-only",
        Text("Laplace added above the line only"),
        model=each(Categorical, lambda factor, _m: replace(factor, below=0 * factor.below)),
    ),
    Variant(
        "denominator-plus-one",
        Text("1 added below the line in place of V"),
        model=each(Categorical, lambda factor, _m: replace(factor, below=factor.above)),
    ),
    Variant(
        "smoothed-zeros-only",
        Text("only attributes that hold a zero count smoothed"),
        model=each(Categorical, smoothed_zeros_only),
    ),
    Variant(
        "zero-skipped",
        Text("a factor with a zero count skipped"),
        model=each(Categorical, recast(SkipsZeros)),
    ),
    Variant("no-prior", NO_PRIOR, model=lambda m: replace(m, prior=NoPrior(m.prior.counts))),
    Variant("no-prior", NO_PRIOR, model=lambda m: replace(m, prior=Prior(np.sign(m.prior.counts)))),
    Variant("sum-not-product", Text("factors added, not multiplied"), model=sum_not_product),
    Variant(
        "reversed-conditional",
        Text("P(class | value) used for P(value | class)"),
        model=each(Categorical, reversed_conditional),
    ),
    Variant("not-normalised", Text("the score given as the posterior"), normalises=False),
    Variant(
        "variance-as-sd",
        Text("the variance used as the standard deviation"),
        model=each(NormalColumns, lambda factor, _m: replace(factor, variance=factor.variance**2)),
    ),
    Variant("no-centring", NO_CENTRING, axes=uncentred_axes),
    Variant("no-centring", NO_CENTRING, model=each(Gaussian, uncentred_covariance)),
    Variant("unsorted-eigenvalues", UNSORTED, axes=ascending),
    Variant("unsorted-eigenvalues", UNSORTED, axes=ascending_with_its_own_k),
    Variant(
        "total-covariance",
        Text("one covariance of all rows used for every class"),
        model=each(Gaussian, total_covariance),
    ),
    Variant(
        "no-log-determinant",
        Text("the term −½ ln|Σ| left out"),
        model=each(Gaussian, recast(NoDeterminant)),
    ),
    Variant(
        "trained-on-test",
        Text("every fold trained on all rows"),
        rows=lambda training: Summary(training.table),
    ),
)
