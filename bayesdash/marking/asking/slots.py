"""The parts of a question that name something in the table: a class, a column, a value, a row."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from bayesdash.core.errors import DataError, Notice, require_between, require_one_of
from bayesdash.core.table import MISSING, Block, Table
from bayesdash.locale import _
from bayesdash.reading.dataset import Dataset, find_column
from bayesdash.reading.numerals import plain_value
from bayesdash.reading.queries import Query, find_level, match
from bayesdash.reading.texts import words_in

ROW_NUMBER = re.compile(r"(?:row|ligne|rida)\s*#?([0-9]{1,9})", re.IGNORECASE)
COMPONENT = re.compile(r"z([1-9][0-9]{0,3})")


class Cell(NamedTuple):
    column: str
    row: Block  # holds this one value


@dataclass
class Slots:
    """Each public method reads the slot of its name."""

    data: Dataset
    notices: list[Notice] = field(default_factory=list)
    names_a_feature: bool = False  # so the question is about the table before any PCA

    def reader(self, slot: str) -> Callable[[str], Any]:
        return getattr(self, slot)

    def label(self, text: str) -> int:
        name, equals, value = text.partition("=")
        aliases = (str(self.data.target).casefold(), "class", "classe", "klass", "c", "y")
        if equals and name.strip().casefold() in aliases:
            text = value
        code = find_level(text, self.data.table.classes)
        if code == MISSING:
            require_one_of(_("class"), text.strip(), self.data.table.classes)
        return code

    def index(self, text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", text):
            raise DataError("{name} must be a whole number, not {value}.", name="i", value=text)
        return int(text)

    def column(self, text: str) -> str:
        if self._is_component(text):
            return text
        self.names_a_feature = True
        return find_column(text, self.data.features)

    def cell(self, text: str) -> Cell:
        name, value = self._pair(text)
        if self._is_component(name) and (number := plain_value(value)) is not None:
            return Cell(name, Block(np.full((1, int(name[1:])), number), np.empty((0, 1), int)))
        name = self.column(name)
        if name in self.data.table.texts and len(words_in(value)) != 1:
            raise DataError("Give one word of {column}, such as {column}=offer.", column=name)
        query = match(self.data, {name: value})
        self._require_seen(query)
        return Cell(name, query.cells)

    def row(self, text: str) -> Block:
        table = self.data.table
        if numbered := ROW_NUMBER.fullmatch(text):
            require_between("row", int(numbered[1]), 1, len(table.labels))
            return table.cells.take(np.array([int(numbered[1]) - 1]))
        query = match(self.data, self.values(text))
        self.notices += query.notices
        return query.cells

    def x(self, text: str) -> Block:
        """A row whose probability is asked for, so that no value of it may be unknown."""
        row = self.row(text)
        if not ROW_NUMBER.fullmatch(text):
            values = self.values(text)
            self._require_seen(match(self.data, values))
            for name in values.keys() & set(self.data.table.texts):
                self._require_known_words(name, values[name])
        return row

    def cut(self, text: str) -> tuple[str, float]:
        name, _sign, value = text.replace("≤", "<=").partition("<=")
        column = self.column(name.strip())
        threshold = plain_value(value.strip())
        if threshold is None:
            raise DataError("“{text}” is not a number.", text=value.strip())
        return column, threshold

    def values(self, text: str) -> dict[str, str]:
        """`outlook=sunny, windy=true`; or bare values, if unambiguous or all given in order."""
        if self.data.table.texts == self.data.table.features and "=" not in text:
            text = f"{self.data.features[0]}={text}"
        pieces: list[str] = []
        for piece in re.split(r"[;∧]" if re.search(r"[;∧]", text) else ",", text):
            # A comma inside a value: 66,5.
            if pieces and "=" in pieces[-1] and "=" not in piece and not self._owners(piece):
                pieces[-1] += f",{piece}"
            else:
                pieces.append(piece)
        if "=" not in text and len(pieces) == len(self.data.features):
            row = dict(zip(self.data.features, map(str.strip, pieces), strict=True))
            if not match(self.data, row).unseen:
                return row
        pairs = [(find_column(name, self.data.columns), v) for name, v in map(self._pair, pieces)]
        for name, _value in pairs:
            if name == self.data.target or [other for other, _v in pairs].count(name) > 1:
                raise DataError(
                    "{column} is the class or is given twice. Leave it out.", column=name
                )
        return dict(pairs)

    def _require_seen(self, query: Query) -> None:
        table = self.data.table
        for name, values in query.unseen.items():
            require_one_of(name, values[0], table.levels[table.nominal.index(name)])

    def _require_known_words(self, column: str, text: str) -> None:
        table = self.data.table
        if table.word_codes[table.texts.index(column)].keys().isdisjoint(words_in(text)):
            raise DataError("The model has no factor for this value of {column}.", column=column)

    def _is_component(self, text: str) -> bool:
        return bool(COMPONENT.fullmatch(text)) and text not in self.data.columns

    def _owners(self, value: str) -> list[str]:
        table = self.data.table
        pairs = zip(table.nominal, table.levels, strict=True)
        return [name for name, levels in pairs if find_level(value, levels) != MISSING]

    def _pair(self, text: str) -> tuple[str, str]:
        name, equals, value = text.partition("=")
        if equals:
            return name.strip(), value.strip()
        if len(owners := self._owners(text) or self.data.table.texts) != 1:
            raise DataError(
                "“{text}” does not say its column. Write column=value.", text=text.strip()
            )
        return owners[0], text.strip()


def row_text(row: Mapping[str, str | float], table: Table) -> str:
    """A row as a question writes it. A text loses its punctuation, which a question would read."""
    pairs = []
    for name, value in row.items():
        if name in table.texts:
            value = " ".join(words_in(str(value)))
        if value != "":
            pairs.append(f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}")
    return (";" if any("," in pair for pair in pairs) else ",").join(pairs)
