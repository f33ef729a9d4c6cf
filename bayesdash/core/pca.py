"""Principal components: the handout's reduireDimensions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesdash.core.errors import DataError, Notice
from bayesdash.core.moments import BLOCK_ROWS, Moments, moments
from bayesdash.core.settings import Settings
from bayesdash.core.table import Floats, Ints, Table, spans

DEFAULT_ALPHA = 0.9
SHARE_ROUNDING = 1e-12
SCORE_ROUNDING = 1e-13
EQUAL_EIGENVALUES = 1e-9  # of their size


@dataclass(frozen=True, eq=False)
class Components:
    count: int
    mean: Floats
    scale: Floats  # ones unless standardised
    covariance: Floats
    eigenvalues: Floats  # all, downwards
    basis: Floats  # all eigenvectors, as columns
    k: int

    @property
    def cumulative(self) -> Floats:
        return np.cumsum(self.eigenvalues) / self.eigenvalues.sum()

    @property
    def vectors(self) -> Floats:
        return self.basis[:, : self.k]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"z{index + 1}" for index in range(self.k))

    @cached_property
    def weights(self) -> Floats:
        return self.vectors / self.scale[:, None]

    @cached_property
    def rounding(self) -> Floats:
        """For each component, a gap between scores that rounding alone could make."""
        return SCORE_ROUNDING * np.sqrt(np.diagonal(self.covariance)) @ np.abs(self.vectors)

    def eigenspace(self, index: int) -> Ints:
        """The components with this one's eigenvalue. Any axes that span the same space will do."""
        own = self.eigenvalues[index]
        noise = EQUAL_EIGENVALUES * own + np.finfo(float).eps * self.eigenvalues.sum()
        return np.flatnonzero(np.abs(self.eigenvalues - own) <= noise)

    @cached_property
    def arbitrary(self) -> list[str]:
        """The kept components whose axes are not unique."""
        return [name for at, name in enumerate(self.names) if len(self.eigenspace(at)) > 1]

    def project(self, numbers: Floats) -> Floats:
        """Z = (X − mean) V. An incomplete row has no scores."""
        scores = np.empty((len(numbers), self.k))
        for span in spans(len(numbers), BLOCK_ROWS):
            np.matmul(numbers[span] - self.mean, self.weights, out=scores[span])
        return scores


def reduce_dimensions(total: Moments, settings: Settings) -> Components:
    """Covariance, eigenvectors sorted downwards, and the smallest k whose share reaches α."""
    count = int(total.count[0])
    covariance = total.variance(settings.pca_ddof)
    variances = np.diagonal(covariance)
    if not variances.any():
        raise DataError(
            "PCA needs two complete rows that differ, and there are none. "
            "Leave out the columns with many missing cells, or add rows."
        )
    scale = np.ones(len(variances))
    if settings.standardize:
        scale = np.sqrt(np.where(variances > 0, variances, 1))
        covariance = covariance / np.outer(scale, scale)
    ascending, vectors = np.linalg.eigh(covariance)
    eigenvalues = np.maximum(ascending[::-1], 0)
    basis = vectors[:, ::-1]
    # Rounded, so that entries of equal size give the same sign on every machine.
    largest = np.abs(basis).round(12).argmax(axis=0)
    basis = basis * np.sign(basis[largest, np.arange(len(basis))])
    k = enough_components(np.cumsum(eigenvalues) / eigenvalues.sum(), settings)
    return Components(count, total.mean, scale, covariance, eigenvalues, basis, k)


def enough_components(cumulative: Floats, settings: Settings) -> int:
    varying = int(np.searchsorted(cumulative, 1 - SHARE_ROUNDING)) + 1
    alpha = DEFAULT_ALPHA if settings.pca is None else settings.pca
    alpha += SHARE_ROUNDING if settings.must_exceed_alpha else -SHARE_ROUNDING
    return min(settings.components or int(np.searchsorted(cumulative, alpha)) + 1, varying)


def components_of(table: Table, settings: Settings) -> Components:
    """PCA on a whole table, which need not have a class."""
    table.require_numbers()
    some_unlabelled = table.classes and len(table.labelled) < len(table.labels)
    rows = table.labelled if some_unlabelled else None
    return reduce_dimensions(moments(table.cells.numbers, rows, joint=True), settings)


def incomplete_notices(rows: int, complete: int) -> list[Notice]:
    if rows == complete:
        return []
    return [Notice("Incomplete rows set aside in training: {count}.", count=rows - complete)]


def nominal_notices(table: Table) -> list[Notice]:
    if not table.nominal:
        return []
    return [Notice("Nominal columns play no part here: {columns}.", columns=table.nominal)]


def text_notices(table: Table) -> list[Notice]:
    if not table.texts:
        return []
    return [
        Notice(
            "Only naive Bayes reads text, so these play no part: {columns}.", columns=table.texts
        )
    ]


def unscaled_notices(table: Table, found: Components) -> list[Notice]:
    constant = [table.numeric[at] for at in np.flatnonzero(np.diagonal(found.covariance) == 0)]
    if not constant:
        return []
    return [
        Notice("Constant, so they cannot be standardised and stay 0: {columns}.", columns=constant)
    ]


def arbitrary_notices(found: Components) -> list[Notice]:
    if not found.arbitrary:
        return []
    notice = Notice(
        "Equal eigenvalues, so these axes are not unique and other tools may give others: {names}.",
        names=found.arbitrary,
    )
    return [notice]


def pca_notices(table: Table, found: Components, settings: Settings) -> list[Notice]:
    """What `components_of` left out, or chose freely."""
    rows = len(table.labelled) if table.classes else len(table.labels)
    notices = nominal_notices(table) + text_notices(table) + incomplete_notices(rows, found.count)
    if settings.standardize:
        notices += unscaled_notices(table, found)
    return notices + arbitrary_notices(found)
