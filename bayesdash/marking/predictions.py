"""A student's list of predicted labels against the right one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bayesdash.analysis.batch import labels_of
from bayesdash.core.errors import DataError
from bayesdash.core.table import MISSING, Block, Ints
from bayesdash.locale import _
from bayesdash.marking.answers import console
from bayesdash.marking.asking.quantities import HELD_OUT_LABELS, LABELS
from bayesdash.marking.asking.questions import Question
from bayesdash.marking.feedback import advice, sentences
from bayesdash.marking.judging.key import Key, Marker
from bayesdash.marking.judging.matching import Answer
from bayesdash.marking.judging.verdicts import Mark, mark_answers
from bayesdash.reading.queries import codes_of, find_level
from bayesdash.reading.raw import SpeltCells


@dataclass(frozen=True, eq=False)
class PredictionCheck:
    differences: pd.DataFrame  # row, answer, expected
    mark: Mark
    notices: tuple[str, ...] = ()

    @property
    def verdict(self) -> str:
        return self.mark.verdict

    @property
    def explanations(self) -> tuple[str, ...]:
        return self.mark.explanations

    def __str__(self) -> str:
        if self.differences.empty:
            return _("Every label is right.")
        faults = self.mark.accounts[0].faults if self.verdict == "mistake" else ()
        count = _("Rows that differ: {count}.", count=len(self.differences))
        return " ".join([count, *sentences(self.mark), *advice(faults)])


def _codes(labels: str | Sequence[object], classes: Sequence[str], count: int) -> Ints:
    if isinstance(labels, str):
        names = console.names(labels)
        spaced = any(" " in label for label in classes)
        labels = names if spaced else [word for name in names for word in name.split()]
        if len(labels) == count + 1 and find_level(labels[0], classes) == MISSING:
            labels = labels[1:]  # a column's title
    words = SpeltCells.of(list(labels))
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


def check_labels(
    marker: Marker, labels: str | Sequence[object], cells: Block | None
) -> PredictionCheck:
    """Predictions for `cells` or, if None, each row's prediction while its fold was held out."""
    table = marker.bench.table
    rows = table.labelled if cells is None else np.arange(cells.size)
    codes = _codes(labels, table.classes, len(rows))
    quantity = HELD_OUT_LABELS if cells is None else LABELS
    key = Key(marker, Question("", quantity, (cells,), marker.settings, marker.plan, {}))
    (mark,) = mark_answers([Answer(key, codes)])
    attempt = key.right.attempt
    wrong = ~key.right.step.value[codes, np.arange(len(codes))]
    right = attempt.validation.predicted[rows] if cells is None else attempt.model.classify(cells)
    given, expected = (labels_of(found, marker.bench.data.classes) for found in (codes, right))
    differences = pd.DataFrame({"row": rows + 1, "answer": given, "expected": expected})
    return PredictionCheck(differences[wrong].reset_index(drop=True), mark)
