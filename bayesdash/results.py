"""What the public functions return."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from bayesdash.core.bayes import Classifier
from bayesdash.core.errors import DataError, Notice
from bayesdash.core.factor import ColumnFactor
from bayesdash.core.pca import Components
from bayesdash.core.scoring import Scorer
from bayesdash.core.table import Block, Floats, Ints
from bayesdash.core.validation import Validation
from bayesdash.reading.dataset import Dataset
from bayesdash.reading.queries import Rows, match
from bayesdash.teaching import presets, steps
from bayesdash.teaching.document import Part, as_text


def labels_of(codes: Ints, classes: tuple[str, ...]) -> np.ndarray:
    return np.array([*classes, None], object)[codes]


@dataclass(frozen=True, eq=False, repr=False)
class Pca:
    components: Components
    scores: Floats  # NaN for an incomplete row
    conventions: str
    notices: tuple[Notice, ...]

    @property
    def eigenvalues(self) -> Floats:
        return self.components.eigenvalues

    @property
    def cumulative(self) -> Floats:
        return self.components.cumulative

    @property
    def k(self) -> int:
        return self.components.k

    @property
    def vectors(self) -> Floats:
        return self.components.vectors

    def __repr__(self) -> str:
        return f"<Pca: k = {self.k} · {self.conventions}>"


@dataclass(frozen=True, repr=False)
class Explanation:
    parts: tuple[Part, ...]
    notices: tuple[Notice, ...]

    def __repr__(self) -> str:
        return as_text(self.parts)


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    data: Dataset
    scorer: Scorer
    notices: tuple[Notice, ...]

    @property
    def conventions(self) -> str:
        return presets.conventions(self.scorer.settings, self.data.table)

    def predict_proba(self, rows: Rows) -> pd.DataFrame:
        """A column per class. A row is NaN where every class scores zero."""
        query = match(self.data, rows)
        index = rows.index if isinstance(rows, pd.DataFrame) else None
        posteriors = self.scorer.posteriors(query.cells).T
        frame = pd.DataFrame(posteriors, index, self._class_index, copy=False)
        frame.attrs["notices"] = (*query.notices, *self._outside_support(query.cells))
        return frame

    def predict(self, rows: Rows) -> np.ndarray:
        """Labels: None where every class scores zero, and the first class in a tie."""
        return labels_of(
            self.scorer.classify(match(self.data, rows).cells), self.data.table.classes
        )

    def explain(self, row: Rows) -> Explanation:
        query = match(self.data, row)
        if query.cells.size != 1:
            raise DataError("An explanation takes one row, not {count}.", count=query.cells.size)
        return Explanation(
            tuple(steps.explain(self.scorer, query)), (*self.notices, *query.notices)
        )

    @cached_property
    def _class_index(self) -> pd.Index:
        return pd.Index(self.data.classes)

    def _outside_support(self, cells: Block) -> list[Notice]:
        if not isinstance(self.scorer, Classifier):
            return []
        bounded = [
            factor
            for factor in self.scorer.factors
            if isinstance(factor, ColumnFactor) and factor.name in self.scorer.summary.numeric
        ]
        seen = self.scorer.projected(cells) if bounded else cells
        return [
            Notice(
                "Values of {column} outside the {family} family, left out of the product: {count}.",
                column=factor.name,
                family=factor.title,
                count=count,
            )
            for factor in bounded
            if (
                count := int(
                    (
                        ~factor.covers(factor.read(seen))
                        & ~np.isnan(seen.numbers[:, factor.column])
                    ).sum()
                )
            )
        ]

    def __repr__(self) -> str:
        return f"<Model: {self.conventions}>"


class CrossValidation(Validation):
    @property
    def conventions(self) -> str:
        return presets.conventions(self.settings, self.table, self.plan)

    @cached_property
    def predictions(self) -> np.ndarray:
        """A label per row. None for a row with no class, or where every class scores zero."""
        return labels_of(self.predicted, self.table.classes)

    def __repr__(self) -> str:
        return f"<CrossValidation: error {self.error:.6g} · {self.conventions}>"
