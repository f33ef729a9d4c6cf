"""From log scores to posteriors and labels, for any model: the handout's classifierExemple."""

from abc import ABC, abstractmethod

import numpy as np

from bayesdash.core.errors import Notice
from bayesdash.core.pca import Components
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Projected, Summary
from bayesdash.core.table import MISSING, Block, Floats, Ints, Mask, spans

CELLS_IN_CACHE = 100_000
MOST_COPIES = 16  # with more classes, a block that fits the cache has too few rows to be quick
MOST_BLOCK_ROWS = 8192
TIE_ROUNDING = 1e-13


def leaders(scores: Floats) -> Mask:
    """The classes with the best score, allowing for rounding. None if all score zero."""
    best = scores.max(axis=0)
    return scores > best - TIE_ROUNDING * (10 + np.abs(best))


def decide(scores: Floats) -> Ints:
    """The first of the leaders, or MISSING."""
    countdown = np.arange(len(scores), 0, -1, dtype=np.int16)[:, None]
    first = (leaders(scores) * countdown).max(axis=0)
    return np.where(first > 0, len(scores) - first, MISSING)


def normalise(scores: Floats) -> Floats:
    """Posteriors from log scores, without underflow. NaN if all score zero."""
    with np.errstate(invalid="ignore"):
        shares = scores - scores.max(axis=0)
    np.exp(shares, out=shares)
    shares /= shares.sum(axis=0)
    return shares


class Scorer(ABC):
    """A trained model."""

    summary: Summary
    settings: Settings
    notices: tuple[Notice, ...]

    @abstractmethod
    def log_scores(self, block: Block) -> Floats:
        """(classes, rows)."""

    @property
    def components(self) -> Components | None:
        return self.summary.components if isinstance(self.summary, Projected) else None

    @property
    def block_rows(self) -> int:
        table = self.summary.table
        classes, columns = len(table.classes), len(table.features)
        copies = 1 if self.settings.model == "lda" else min(classes, MOST_COPIES)
        return min(max(CELLS_IN_CACHE // (classes + columns * copies), 32), MOST_BLOCK_ROWS)

    def projected(self, block: Block) -> Block:
        components = self.components
        return Block(components.project(block.numbers), block.codes) if components else block

    def posteriors(self, cells: Block) -> Floats:
        """(classes, rows)."""
        result = np.empty((len(self.summary.table.classes), cells.size))
        for span in spans(cells.size, self.block_rows):
            result[:, span] = normalise(self.log_scores(cells.take(span)))
        return result

    def classify(self, cells: Block) -> Ints:
        labels = np.empty(cells.size, np.int16)
        for span in spans(cells.size, self.block_rows):
            labels[span] = decide(self.log_scores(cells.take(span)))
        return labels
