"""Every choice that changes a number, as frozen values. The defaults are the textbook's.

`bayesdash/settings/` declares those that people can state, and checks them.
"""

from dataclasses import dataclass, replace

import numpy as np

from bayesdash.core.errors import DataError, require_one_of
from bayesdash.core.models import C45, ID3, MODELS, NAIVE, NAIVE_BAYES, Algorithm
from bayesdash.core.table import Floats, Table

ByClass = tuple[tuple[str, float], ...]
ByColumn = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Settings:
    model: str = NAIVE_BAYES.name
    ddof: int = 1  # variances divide by n − ddof
    laplace: float = 1
    m: float | None = None  # the m-estimate, in place of Laplace
    prior: ByClass | str = "sizes"  # or "equal"
    prior_laplace: float = 0
    cost: ByClass = ()
    variance_boost: float = 0  # share of the largest column variance added to every variance
    zero_stand_in: float = 0  # replaces a zero sd or a zero factor
    family: str = "normal"
    column_families: ByColumn = ()
    word_family: str | None = None  # None for multinomial
    word_families: ByColumn = ()
    counts_binary: bool = True  # a column of 0s and 1s is counted, like a nominal one
    shrinkage: float = 0
    pca: float | None = None
    components: int | None = None  # a fixed k, in place of the one that `pca` gives
    standardize: bool = False
    pca_ddof: int = 1
    must_exceed_alpha: bool = False
    prune: bool = True
    splits_at_zero_gain: bool = True
    smallest_cut_gap: float = 0

    @property
    def algorithm(self) -> Algorithm:
        return MODELS[self.model]

    @property
    def reduces(self) -> bool:
        return self.pca is not None or self.components is not None

    @property
    def is_smoothed(self) -> bool:
        return bool(self.laplace if self.m is None else self.m)

    def counted(self, table: Table) -> tuple[str, ...]:
        """The numeric columns that this model counts as it does nominal ones."""
        if not (self.counts_binary and self.algorithm.counts_binary) or self.reduces:
            return ()
        chosen = dict(self.column_families) if self.model in NAIVE else {}
        return tuple(n for n in table.binary if chosen.get(n, "categorical") == "categorical")

    def measured(self, table: Table) -> tuple[str, ...]:
        """The other numeric columns."""
        counted = set(self.counted(table))
        return tuple(name for name in table.numeric if name not in counted)

    def may_count(self, table: Table) -> bool:
        """Whether naive Bayes may count some column's values, so that Laplace matters."""
        families = {self.family, *dict(self.column_families).values()}
        is_chosen = not families.isdisjoint({"auto", "categorical"})
        return bool(table.nominal or table.texts or self.counted(table) or is_chosen)

    def word_family_of(self, column: str) -> str:
        return dict(self.word_families).get(column, self.word_family or "multinomial")

    def tree_for(self, table: Table) -> str:
        """ID3 where it applies."""
        return C45.name if replace(self, model=ID3.name).measured(table) else ID3.name

    def given_prior(self, table: Table) -> Floats | None:
        """Each class's share, not yet scaled. None if the prior comes from the class sizes."""
        if isinstance(self.prior, str):
            return np.ones(len(table.classes)) if self.prior == "equal" else None
        shares = _by_class("prior", self.prior, table)
        if absent := [label for label in table.classes if label not in shares]:
            raise DataError("The prior needs a share for: {labels}.", labels=absent)
        return np.array([shares[label] for label in table.classes], float)

    def costs(self, table: Table) -> Floats:
        """Of missing each class."""
        costs = _by_class("cost", self.cost, table)
        return np.array([costs.get(label, 1) for label in table.classes], float)


def _by_class(name: str, given: ByClass, table: Table) -> dict[str, float]:
    for label, _number in given:
        require_one_of(name, label, table.classes)
    return dict(given)


@dataclass(frozen=True)
class Plan:
    """How rows are dealt into folds."""

    folds: int | str = 10
    split: str = "stratified"
    seed: int = 0
    pca_fit: str = "fold"
