"""What the public functions return."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from bayesdash.analysis.batch import labels_of, outside_support
from bayesdash.core.errors import DataError, Notice
from bayesdash.core.pca import Components
from bayesdash.core.scoring import Scorer
from bayesdash.core.table import Floats
from bayesdash.core.validation import Validation
from bayesdash.reading.dataset import Dataset
from bayesdash.reading.queries import NewRows, match
from bayesdash.settings import presets
from bayesdash.solutions import explanation
from bayesdash.solutions.document import Part, as_text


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

    def predict_proba(self, rows: NewRows) -> pd.DataFrame:
        """A column per class. A row is NaN where every class scores zero."""
        query = match(self.data, rows)
        index = rows.index if isinstance(rows, pd.DataFrame) else None
        posteriors = self.scorer.posteriors(query.cells).T
        frame = pd.DataFrame(posteriors, index, self._class_index, copy=False)
        frame.attrs["notices"] = (*query.notices, *outside_support(self.scorer, query.cells))
        return frame

    def predict(self, rows: NewRows) -> np.ndarray:
        """Labels: None where every class scores zero, and the first class in a tie."""
        return labels_of(
            self.scorer.classify(match(self.data, rows).cells), self.data.table.classes
        )

    def explain(self, row: NewRows) -> Explanation:
        query = match(self.data, row)
        if query.cells.size != 1:
            raise DataError("An explanation takes one row, not {count}.", count=query.cells.size)
        return Explanation(
            tuple(explanation.explain(self.scorer, query)), (*self.notices, *query.notices)
        )

    @cached_property
    def _class_index(self) -> pd.Index:
        return pd.Index(self.data.classes)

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
