"""Carrying choices between a table and its translation, which has the same rows."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from bayesdash.reading.dataset import Dataset

BY_POSITION = ("node", "factor.class", "ask.branch")  # values sort differently in translation


def translated(choices: Mapping[str, Any], old: Dataset, new: Dataset) -> dict[str, Any]:
    words = dict(zip(old.columns, new.columns, strict=True))
    for before, after in zip(old.columns.values(), new.columns.values(), strict=True):
        if isinstance(before, pd.Categorical):
            words |= dict(zip(before, after, strict=True))

    def name(choice: str) -> str:
        prefix, dot, column = choice.rpartition(".")
        return prefix + dot + words.get(column, column)

    def value(choice: str, chosen: Any) -> Any:
        if isinstance(chosen, dict):
            return {name(column): value(choice, entry) for column, entry in chosen.items()}
        # The family “normal” is not the humidity.
        return (
            words.get(chosen, chosen)
            if isinstance(chosen, str) and choice != "families"
            else chosen
        )

    return {name(c): value(c, chosen) for c, chosen in choices.items() if c not in BY_POSITION}
