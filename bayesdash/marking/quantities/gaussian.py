"""PCA and the Gaussian classifier."""

from collections.abc import Iterator

import numpy as np

from bayesdash.core.errors import DataError
from bayesdash.core.gaussian import Gaussian
from bayesdash.core.settings import GAUSSIAN, require_between
from bayesdash.core.table import Block
from bayesdash.locale import Text, _
from bayesdash.marking.conventions import WITH_2PI
from bayesdash.marking.quantities.bayes import score
from bayesdash.marking.quantities.quantity import Others, Quantity, Step
from bayesdash.marking.variants import Attempt
from bayesdash.teaching.calculation import calculate


def total_covariance(attempt: Attempt) -> Iterator[Step]:
    yield Step("Σ", attempt.components.covariance)


def eigenvalues(attempt: Attempt) -> Iterator[Step]:
    yield from total_covariance(attempt)
    yield Step("λ", attempt.components.eigenvalues[None])


def eigenvalue(attempt: Attempt, index: int) -> Iterator[Step]:
    require_between("i", index, 1, len(attempt.components.eigenvalues))
    yield from eigenvalues(attempt)
    yield Step(f"λ{index}", attempt.components.eigenvalues[index - 1])


def eigenvector(attempt: Attempt, index: int) -> Iterator[Step]:
    yield from eigenvalue(attempt, index)
    yield Step(f"v{index}", attempt.components.basis[:, [index - 1]], free_signs="columns")


def kept(attempt: Attempt) -> Iterator[Step]:
    yield from eigenvalues(attempt)
    yield Step(_("cumulative share"), attempt.components.cumulative[None])
    yield Step("k", float(attempt.components.k))


def eigenvectors(attempt: Attempt) -> Iterator[Step]:
    yield from kept(attempt)
    yield Step("V", attempt.components.vectors, free_signs="columns")


def projection(attempt: Attempt, row: Block) -> Iterator[Step]:
    if np.isnan(row.numbers).any():
        raise DataError("A row with a missing number cannot be projected. Give every column.")
    yield from eigenvectors(attempt)
    yield Step("z", attempt.components.project(row.numbers), "Vᵀ (x − m)", "columns")


def _gaussian(attempt: Attempt, label: int) -> tuple[Gaussian, int, str]:
    """The factor, the place of the class's covariance in it, and the class's name."""
    factor = attempt.classifier.gaussian
    assert factor
    return factor, 0 if factor.is_pooled else label, attempt.bench.table.classes[label]


def class_mean(attempt: Attempt, label: int) -> Iterator[Step]:
    factor, _at, name = _gaussian(attempt, label)
    yield from eigenvectors(attempt) if attempt.settings.reduces else ()
    yield Step(f"μ({name})", factor.mean[[label]], free_signs="columns" * attempt.settings.reduces)


def class_covariance(attempt: Attempt, label: int) -> Iterator[Step]:
    factor, at, name = _gaussian(attempt, label)
    yield from class_mean(attempt, label)
    yield Step(f"Σ({name})", factor.covariance[at], free_signs="both" * attempt.settings.reduces)


def determinant(attempt: Attempt, label: int) -> Iterator[Step]:
    factor, at, name = _gaussian(attempt, label)
    yield from class_covariance(attempt, label)
    yield Step(f"|Σ({name})|", np.exp(factor.log_determinant[at]))


def discriminant(attempt: Attempt, label: int, row: Block) -> Iterator[Step]:
    yield from class_covariance(attempt, label)
    yield from list(score(attempt, label, row))[:-1]
    value = calculate(attempt.classifier, row).log_scores[label]
    formula = "−½ ln|Σ| − ½ (z − μ)ᵀ Σ⁻¹ (z − μ) + ln P(C)"
    yield Step(f"g({attempt.bench.table.classes[label]})", value, formula)


def with_constant(attempt: Attempt, label: int, row: Block) -> Others:
    calculation = calculate(attempt.classifier, row)
    assert calculation.quadratic
    yield WITH_2PI, calculation.log_scores[label] + calculation.quadratic.constant


QUANTITIES = (
    Quantity(Text("Covariance of all rows"), "covariance", total_covariance),
    Quantity(Text("One eigenvalue"), "eigenvalue({index})", eigenvalue),
    Quantity(Text("All eigenvalues"), "eigenvalues", eigenvalues),
    Quantity(Text("One eigenvector"), "eigenvector({index})", eigenvector),
    Quantity(Text("The kept eigenvectors"), "eigenvectors", eigenvectors),
    Quantity(Text("Number of components k"), "k", kept, whole=True),
    Quantity(Text("Projection of a row"), "z({row})", projection),
    Quantity(Text("Mean vector of a class"), "mean({label})", class_mean, GAUSSIAN),
    Quantity(Text("Covariance of a class"), "covariance({label})", class_covariance, GAUSSIAN),
    Quantity(Text("Determinant of a class"), "determinant({label})", determinant, GAUSSIAN),
    Quantity(
        Text("Discriminant g"), "discriminant({label}|{row})", discriminant, GAUSSIAN, with_constant
    ),
)
