"""The formulas that join the steps. Marking swaps one to work out what a student would get."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bayesdash.core.table import Floats
from bayesdash.core.trees.entropy import entropy
from bayesdash.locale import number


def entropy_formula(counts: Floats, log: str = "log₂") -> str:
    total = number(counts.sum())
    return " ".join(f"− {number(n)}/{total} {log}({number(n)}/{total})" for n in counts if n)


@dataclass(frozen=True)
class Formulas:
    """The defaults are the textbook's."""

    combine: Callable[[Sequence[Any]], Any] = sum  # of the factors' logarithms: their product
    uses_prior: bool = True
    uses_determinant: bool = True
    normalises: bool = True
    impurity: Callable[[Floats], float] = entropy  # of the classes' shares
    impurity_formula: Callable[[Floats], str] = entropy_formula  # of their counts
    subtracts_remainder: bool = True
    cuts: str = "best"  # or as C4.5 has them: "limited", or "charged" with its penalty too
    error: str = "mean rate"  # of the folds; or "pooled rate", "mean count", "total count"


TEXTBOOK = Formulas()
