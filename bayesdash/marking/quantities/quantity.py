"""Something that a question can ask for, and the steps that lead to it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from bayesdash.core.settings import MODELS
from bayesdash.core.table import Floats
from bayesdash.locale import Text, _, number
from bayesdash.marking.variants import Variant

MOST_SHOWN_ENTRIES = 36


class Pick(NamedTuple):
    """An answer that is a name. Any of the tied ones is right."""

    right: tuple[str, ...]
    among: tuple[str, ...]


Value = float | Floats | Pick
Others = Iterator[tuple[Variant, float]]


class Step(NamedTuple):
    label: str
    value: Value
    formula: str = ""
    free_signs: str = ""  # "columns", or "both" for rows and columns: eigenvectors have no sign

    @property
    def shown(self) -> str:
        if isinstance(self.value, Pick):
            return " / ".join(self.value.right) or _("no class")
        if not isinstance(self.value, np.ndarray):
            return number(self.value)
        rows = self.value.T if self.value.shape[1] == 1 else self.value
        rows = rows[: max(MOST_SHOWN_ENTRIES // rows.shape[1], 1), :MOST_SHOWN_ENTRIES]
        text = "; ".join(" ".join(map(number, row)) for row in rows)
        return f"[{text}{' …' * (rows.size < self.value.size)}]"


@dataclass(frozen=True, eq=False)
class Quantity:
    """`solve` and `others` take an Attempt, then an argument for each slot of the pattern."""

    title: Text
    pattern: str
    solve: Callable[..., Iterable[Step]]  # the last step is the answer
    models: tuple[str, ...] = MODELS  # the first stands in for any that is not listed
    others: Callable[..., Others] = lambda *_arguments: iter(())
    whole: bool = False
    validates: bool = False


def roundings() -> Iterator[Callable[[float], float]]:
    """To three or four significant digits, or decimals."""
    return (partial(_rounded, form) for form in (".2e", ".3e", ".3f", ".4f"))


def _rounded(form: str, value: float) -> float:
    return float(format(value, form))
