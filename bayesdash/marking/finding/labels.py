"""What the labels round a number say that it is."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bayesdash.marking.finding.vocabulary import PROBABILITIES, SYMBOLS
from bayesdash.marking.finding.words import TableWords, Word
from bayesdash.reading.dataset import Dataset

ANY_PROBABILITY = frozenset(PROBABILITIES.split())
NUMBERED = {"eigenvalue", "eigenvector", "k"}
# `mean error` is an error, `variance kept` is no variance, and `P(…) = f(…)` a factor.
STRONGER = (
    "vocabulary",
    "weighted",
    "other",
    "error",
    "accuracy",
    "eigenvalue",
    "eigenvector",
    "ratio",
    "split",
    "gain",
)
STRENGTHS = ("laplace", "Laplace", "alpha", "α")
UNSURE = -1  # a class was named, but it is not clear which


class Said(NamedTuple):
    kinds: frozenset[str] = frozenset()
    label: int | None = None  # the class
    column: str | None = None  # the one that the label is about
    values: tuple[tuple[str, str | float], ...] = ()  # by column
    fold: float | None = None
    axis: float | None = None
    row: float | None = None
    is_smoothed: bool | None = None


def _kinds(words: Sequence[Word]) -> frozenset[str]:
    if any(word.role == "quoted" for word in words):  # it is not the student's own result
        return frozenset(["other"])
    if len(words) > 2 and words[-2].text in STRENGTHS and words[-1].number is not None:
        words = words[:-2]
    spelt = [word.kinds for word in words if word.kinds and word.text not in SYMBOLS]
    named = spelt or [word.kinds for word in words if word.kinds]  # Info(D) is no eigenvalue
    every = frozenset().union(*named)
    if strongest := next((kind for kind in STRONGER if {kind} in named), None):
        return frozenset([strongest])
    if {"variance", "k"} <= every:
        return frozenset(["k", "other"])
    return every.intersection(*named) or frozenset().union(*(k for k in named if len(k) < 4))


class _Layer:
    """One label, read in the light of the labels outside it."""

    def __init__(self, words: list[Word], outer: Said, numeric: Sequence[str]) -> None:
        self.outer, self.numeric = outer, numeric
        self.columns: list[str] = []
        self.values: list[tuple[str, str | float]] = []
        self.labels: list[int] = []
        self.numbers: dict[str, float] = {}
        self.is_smoothed = outer.is_smoothed
        self.bar = next((at for at, w in enumerate(words) if w.text == "|" or w.role == "given"), 0)
        self.class_at: list[int] = []
        self.kinds = _kinds(words)
        for at, word in enumerate(words):
            self._take(at, word, words[at - 1] if at else Word(""), len(words))
        if not self.labels and self.kinds & {"score", "prior"}:
            self._take_the_verb(words)
        if any(word.text == "*" for word in words) and self.kinds & {
            "score",
            "prior",
            "likelihood",
        }:
            self.kinds = frozenset(["score", "posterior"])
        elif self.kinds == ANY_PROBABILITY or self.kinds >= {"factor", "likelihood"}:
            self._tell_probabilities_apart()

    def _take(self, at: int, word: Word, before: Word, count: int) -> None:
        if word.role in ("smoothed", "raw"):
            self.is_smoothed = word.role == "smoothed"
        elif before.column and (level := word.value_of(before.column)):
            self.values.append((before.column, level))
        elif word.number is not None and self._take_number(word, before, count):
            pass
        elif word.column:
            self.columns.append(word.column)
        elif word.label is not None:
            self._take_class(at, word, before)
        elif word.values:
            self._take_value(word)

    def _take_number(self, word: Word, before: Word, count: int) -> bool:
        """False if it is a class."""
        assert word.number is not None
        if before.column in self.numeric:
            self.values.append((str(before.column), word.number))
        elif before.role in ("fold", "row"):
            self.numbers[before.role] = word.number
        elif before.kinds & NUMBERED:
            self.numbers["axis"] = word.number
        elif before.text in STRENGTHS:
            self.is_smoothed = word.number > 0
        elif word.label is not None:
            is_attached = before.role == "class" or before.kinds or len(before.text) == 1
            return not (is_attached or count == 1)
        elif before.kinds and (column := self._column()) in self.numeric:
            self.values.append((str(column), word.number))  # f(66 | yes)
        return True

    def _column(self) -> str | None:
        return self.columns[-1] if self.columns else self.outer.column

    def _take_class(self, at: int, word: Word, before: Word) -> None:
        """The restaurant's Yes is a class and a value too. Its neighbours may say which."""
        assert word.label is not None
        column = self._column()
        level = word.value_of(column)
        is_plainly_a_class = before.role == "class" or (
            self.bar and not self.columns[1:] and at > self.bar and before.text == "|"
        )
        has_value = column in dict([*self.outer.values, *self.values])
        if level and not is_plainly_a_class:
            has_class = self.labels or self.outer.label not in (None, UNSURE)
            if not has_value and (has_class or at < self.bar) and column:
                self.values.append((column, level))
                return
            if not (has_value and (self.values or not has_class)):
                self.labels.append(UNSURE)
                return
        self.labels.append(word.label)
        self.class_at.append(at)

    def _take_the_verb(self, words: list[Word]) -> None:
        """The probability of playing is that of yes."""
        for at, word in enumerate(words):
            if word.if_so is not None and not self.bar:
                is_denied = any(other.role == "not" for other in words[max(at - 2, 0) : at])
                self.labels.append(1 - word.if_so if is_denied else word.if_so)

    def _take_value(self, word: Word) -> None:
        column = self._column()
        if column and (level := word.value_of(column)):
            self.values.append((column, level))
        elif len(word.values) == 1:
            self.values.append(word.values[0])

    def _tell_probabilities_apart(self) -> None:
        """P(yes | …), P(… | yes), P(yes) and P(x, yes)."""
        if not self.class_at:
            return
        if self.bar and self.class_at[0] < self.bar:
            self.kinds = frozenset(["posterior", "score"])
        elif self.bar:
            self.kinds &= {"factor", "likelihood", "score"}
            self.kinds -= {"score"} if len(self.values) < 2 and self.values else set()

    def said(self) -> Said:
        outer = self.outer
        values = dict(self.outer.values)
        for column in {column for column, _value in self.values}:
            given = {value for name, value in self.values if name == column}
            values.pop(column, None)
            values |= {column: given.pop()} if len(given) == 1 else {}
        valued = list(dict.fromkeys(column for column, _value in self.values))
        bare = [column for column in dict.fromkeys(self.columns) if column not in valued]
        about = bare or valued
        labels: set[int | None] = {*self.labels} or {outer.label}
        # A heading such as `Priors` still says which probability P(yes) is.
        kinds = (self.kinds & outer.kinds if outer.kinds != {"score"} else None) or self.kinds
        if self.kinds == {"mean"} and outer.kinds & {"error", "accuracy"}:
            kinds = outer.kinds
        return Said(
            kinds=kinds or outer.kinds,
            label=labels.pop() if len(labels) == 1 else UNSURE,
            column=outer.column if not about else about[0] if len(about) == 1 else None,
            values=tuple(sorted(values.items(), key=lambda pair: pair[0])),
            fold=self.numbers.get("fold", None if self.kinds - {"error"} else outer.fold),
            axis=self.numbers.get("axis", outer.axis),
            row=self.numbers.get("row", outer.row),
            is_smoothed=self.is_smoothed,
        )


class Labels:
    def __init__(self, data: Dataset) -> None:
        self.words = TableWords(data)
        self._numeric = data.table.numeric
        self.said = cache(self._said)

    def _said(self, labels: tuple[str, ...]) -> Said:
        """From the outermost inwards. An inner label overrules an outer one."""
        if not labels:
            return Said()
        return _Layer(self.words.of(labels[-1]), self.said(labels[:-1]), self._numeric).said()
