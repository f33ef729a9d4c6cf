"""A student's list of predicted labels against the right one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError
from bayesdash.core.scoring import leaders
from bayesdash.core.table import MISSING, Block, Ints, Mask, spans
from bayesdash.locale import _
from bayesdash.marking import console
from bayesdash.marking.conventions import CONVENTIONS
from bayesdash.marking.key import Marker, unavailable
from bayesdash.marking.mistakes import MISTAKES
from bayesdash.marking.variants import AS_SET, Attempt, Variant
from bayesdash.reading.queries import codes_of, find_level
from bayesdash.reading.raw import Words
from bayesdash.teaching.batch import labels_of


@dataclass(frozen=True, eq=False)
class PredictionCheck:
    differences: pd.DataFrame  # row, answer, expected
    conventions: tuple[Variant, ...]
    mistakes: tuple[Variant, ...]

    @property
    def verdict(self) -> str:
        if self.differences.empty:
            return "correct"
        return "mistake" if self.mistakes else "convention" if self.conventions else "unexplained"

    @property
    def explanations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(variant.id for variant in (*self.mistakes, *self.conventions)))

    def __str__(self) -> str:
        if self.differences.empty:
            return _("Every label is right.")
        titles = "; ".join(dict.fromkeys(str(v.title) for v in self.mistakes or self.conventions))
        sentence = {
            "mistake": _("The whole list is consistent with: {what}.", what=titles),
            "convention": _("Right under another convention: {what}.", what=titles),
            "unexplained": _("No known mistake or convention gives the whole list."),
        }[self.verdict]
        return f"{_('Rows that differ: {count}.', count=len(self.differences))} {sentence}"


def _codes(labels: str | Sequence[object], classes: Sequence[str], count: int) -> Ints:
    if isinstance(labels, str):
        names = console.names(labels)
        spaced = any(" " in label for label in classes)
        labels = names if spaced else [word for name in names for word in name.split()]
        if len(labels) == count + 1 and find_level(labels[0], classes) == MISSING:
            labels = labels[1:]  # a column's title
    words = Words.of(list(labels))
    if len(words) != count:
        raise DataError(
            "There are {given} labels for {count} rows. Give one label a row, in the rows' order.",
            given=len(words),
            count=count,
        )
    codes = codes_of(words, classes)
    for row in np.flatnonzero(codes == MISSING).tolist():
        raise DataError(
            "Label {row}, “{text}”, is not one of the classes: {classes}.",
            row=row + 1,
            text=words.tolist()[row],
            classes=classes,
        )
    return codes


def _accepted(attempt: Attempt, codes: Ints, cells: Block | None) -> Mask:
    """Any of the tied classes is right."""
    if cells is None:
        result = attempt.validation
        rows = result.table.labelled
        if result.posteriors is None:
            return result.predicted[rows] == codes
        best = result.posteriors[:, rows].max(axis=0)
        return result.posteriors[codes, rows] >= best * (1 - 1e-12)
    model = attempt.model
    blocks = (cells.take(span) for span in spans(cells.size, model.block_rows))
    return np.hstack([leaders(model.log_scores(block)) for block in blocks])[
        codes, np.arange(len(codes))
    ]


def check_labels(
    marker: Marker, labels: str | Sequence[object], cells: Block | None
) -> PredictionCheck:
    """Predictions for `cells` or, if None, each row's prediction while its fold was held out."""
    table = marker.bench.table
    rows = table.labelled if cells is None else np.arange(cells.size)
    codes = _codes(labels, table.classes, len(rows))
    right = marker.attempt(marker.settings, marker.plan, AS_SET)
    wrong = ~_accepted(right, codes, cells)
    right_codes = right.validation.predicted[rows] if cells is None else right.model.classify(cells)

    def reproduces(variant: Variant) -> bool:
        with unavailable(), np.errstate(all="ignore"):
            attempt = marker.attempt(marker.settings, marker.plan, variant)
            return bool(wrong.any() and _accepted(attempt, codes, cells).all())
        return False

    given, expected = (labels_of(found, table.classes) for found in (codes, right_codes))
    differences = {"row": rows + 1, "answer": given, "expected": expected}
    return PredictionCheck(
        pd.DataFrame(differences)[wrong].reset_index(drop=True),
        tuple(filter(reproduces, CONVENTIONS)),
        tuple(filter(reproduces, MISTAKES)),
    )
