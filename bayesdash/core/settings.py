"""Every choice that changes a number, as frozen records."""

from dataclasses import dataclass, replace
from numbers import Integral, Real

import numpy as np

from bayesdash.core.errors import DataError, require_one_of
from bayesdash.core.table import Table

MODELS = ("naive-bayes", "qda", "lda", "id3", "c45")
GAUSSIAN = ("qda", "lda")
TREES = ("id3", "c45")
SPLITS = ("stratified", "shuffled", "contiguous", "interleaved")
PCA_FITS = ("fold", "all")
MOST_LAPLACE = 1_000_000
MOST_SEED = 2**32 - 1


def require_between(name: str, value: object, low: int, high: int, whole: bool = False) -> None:
    if isinstance(value, bool) or not (
        isinstance(value, Real) and not value < low and value <= high
    ):
        raise DataError(
            "{name} must be a number from {low} to {high}, not {value}.",
            name=name,
            low=low,
            high=high,
            value=str(value),
        )
    if whole and not isinstance(value, Integral):
        raise DataError("{name} must be a whole number, not {value}.", name=name, value=str(value))


@dataclass(frozen=True)
class Settings:
    model: str = "naive-bayes"
    ddof: int = 1  # variances divide by n − ddof
    laplace: float = 1
    prior_laplace: float = 0
    variance_boost: float = 0  # share of the largest column variance added to every variance
    zero_stand_in: float = 0  # replaces a zero sd or a zero factor
    family: str = "normal"
    column_families: tuple[tuple[str, str], ...] = ()
    counts_binary: bool = True  # a column of 0s and 1s is counted, like a nominal one
    shrinkage: float = 0
    pca: float | None = None
    components: int | None = None  # a fixed k, in place of the one that `pca` gives
    standardize: bool = False
    pca_ddof: int = 1
    must_exceed_alpha: bool = False
    prune: bool = True
    smallest_cut_gap: float = 0

    def __post_init__(self) -> None:
        require_one_of("model", self.model, MODELS)
        require_between("ddof", self.ddof, 0, 1, whole=True)
        require_between("laplace", self.laplace, 0, MOST_LAPLACE)
        require_between("shrinkage", self.shrinkage, 0, 1)
        for name, flag in (("standardize", self.standardize), ("prune", self.prune)):
            if not isinstance(flag, bool | np.bool_):
                raise DataError("{name} must be True or False.", name=name)
        if self.pca is not None:
            require_between("α (pca)", self.pca, 0, 1)
        if self.components is not None:
            require_between("components", self.components, 1, 10_000, whole=True)

    @property
    def reduces(self) -> bool:
        return self.pca is not None or self.components is not None

    def counted(self, table: Table) -> tuple[str, ...]:
        """The numeric columns that this model counts as it does nominal ones."""
        if not self.counts_binary or self.reduces or self.model not in ("naive-bayes", "id3"):
            return ()
        chosen = dict(self.column_families) if self.model == "naive-bayes" else {}
        return tuple(n for n in table.binary if chosen.get(n, "categorical") == "categorical")

    def measured(self, table: Table) -> tuple[str, ...]:
        """The other numeric columns."""
        counted = set(self.counted(table))
        return tuple(name for name in table.numeric if name not in counted)

    def may_count(self, table: Table) -> bool:
        """Whether naive Bayes may count some column's values, so that Laplace matters."""
        families = {self.family, *dict(self.column_families).values()}
        return bool(table.nominal or self.counted(table) or families & {"auto", "categorical"})

    def tree_for(self, table: Table) -> str:
        """ID3 where it applies."""
        return "c45" if replace(self, model="id3").measured(table) else "id3"


@dataclass(frozen=True)
class Plan:
    """How rows are dealt into folds."""

    folds: int | str = 10
    split: str = "stratified"
    seed: int = 0
    pca_fit: str = "fold"

    def __post_init__(self) -> None:
        if self.folds != "loo" and not (isinstance(self.folds, Integral) and int(self.folds) >= 2):
            raise DataError(
                "folds must be a whole number from 2 upwards, or “loo”, not {value}.",
                value=str(self.folds),
            )
        require_one_of("split", self.split, SPLITS)
        require_one_of("pca_fit", self.pca_fit, PCA_FITS)
        require_between("seed", self.seed, 0, MOST_SEED, whole=True)
