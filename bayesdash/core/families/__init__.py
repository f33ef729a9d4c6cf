"""Likelihood families for naive Bayes, a file each."""

from bayesdash.core.factor import ColumnFactor
from bayesdash.core.families.categorical import Categorical
from bayesdash.core.families.gamma import Gamma
from bayesdash.core.families.grid import NormalOnGrid
from bayesdash.core.families.kernel import Kernel
from bayesdash.core.families.lognormal import LogNormal
from bayesdash.core.families.normal import Normal
from bayesdash.core.families.poisson import Poisson

FAMILIES: dict[str, type[ColumnFactor]] = {
    "normal": Normal,
    "lognormal": LogNormal,
    "gamma": Gamma,
    "kernel": Kernel,
    "poisson": Poisson,
    "categorical": Categorical,
    "grid": NormalOnGrid,
}
