"""Seeded tables for the benchmarks, as loaded data and as the arrays that scikit-learn takes."""

from typing import NamedTuple

import numpy as np
import pandas as pd

import bayesdash as bd
from bayesdash.reading.dataset import Dataset


class Sample(NamedTuple):
    data: Dataset
    cells: np.ndarray  # numbers, then codes, before any was blanked
    labels: np.ndarray


def loaded(columns: pd.DataFrame, labels: np.ndarray) -> Dataset:
    frame = columns.rename(columns=str).assign(label=labels)
    return bd.load(frame, target="label", features=list(frame.columns[:-1]))


def sample(
    rows: int, numeric: int, nominal: int = 0, classes: int = 3, missing: float = 0
) -> Sample:
    """Overlapping normal classes with correlated columns; a nominal column has five values."""
    rng = np.random.default_rng(0)
    labels = rng.permutation(np.arange(rows) % classes)
    parts = []
    if numeric:
        numbers = rng.normal(size=(rows, numeric))
        numbers *= rng.uniform(0.8, 1.25, (classes, numeric))[labels]
        numbers += rng.normal(0, 1.5 / numeric**0.5, (classes, numeric))[labels]
        rotation = np.linalg.qr(rng.normal(size=(numeric, numeric)))[0]
        parts.append(numbers @ (np.geomspace(1, 0.1, numeric)[:, None] * rotation))
    if nominal:
        chances = rng.uniform(0.4, 0.6, (classes, nominal))
        parts.append(rng.binomial(4, chances[labels]))
    cells = np.hstack(parts)
    frame = pd.DataFrame(cells)
    for column in range(numeric, numeric + nominal):
        frame[column] = pd.Categorical.from_codes(
            cells[:, column].astype(int), pd.Index([*"abcde"])
        )
    if missing:
        frame = frame.mask(rng.random(cells.shape) < missing)
    return Sample(loaded(frame, labels), cells, labels)
