"""The kinds of value that a setting can take. Each checks one, and says what it allows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesdash.core.errors import DataError, require_between, require_one_of
from bayesdash.locale import Text


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    step: float  # of its control. If it is an int, the number is whole.
    is_low_allowed: bool = True
    word: str | None = None  # that it takes as well

    def check(self, name: str, value: Any) -> None:
        if isinstance(value, str) and value == self.word:
            return
        if self.word and isinstance(value, str):
            raise DataError(
                "{name} must be a number or “{word}”, not {value}.",
                name=name,
                word=self.word,
                value=value,
            )
        require_between(name, value, self.low, self.high, whole=isinstance(self.step, int))
        if value == self.low and not self.is_low_allowed:
            raise DataError("{name} must be above {low}.", name=name, low=self.low)

    def __str__(self) -> str:
        span = f"{self.low:,} to {self.high:,}"
        return f"{span}, or {self.word}" if self.word else span


@dataclass(frozen=True)
class OneOf:
    titles: Mapping[Any, Text | str]

    def check(self, name: str, value: Any) -> None:
        require_one_of(name, str(value) if isinstance(value, bool | float) else value, self.titles)

    def __str__(self) -> str:
        return ", ".join(map(str, self.titles))


@dataclass(frozen=True)
class Flag:
    def check(self, name: str, value: Any) -> None:
        if not isinstance(value, bool | np.bool_):
            raise DataError("{name} must be True or False.", name=name)

    def __str__(self) -> str:
        return "True or False"


@dataclass(frozen=True)
class ByName:
    """A value for each of some classes or columns, or else one of a few words for all."""

    names: str
    each: Number | OneOf
    for_all: OneOf | None = None

    def check(self, name: str, value: Any) -> None:
        if isinstance(value, Mapping):
            for one in value.values():
                self.each.check(name, one)
        elif self.for_all and isinstance(value, str):
            self.for_all.check(name, value)
        else:
            raise DataError(
                "{name} takes names with values: a dict, or name:value,name:value.", name=name
            )

    def __str__(self) -> str:
        by_name = f"a value for each {self.names}"
        return f"{self.for_all}; or {by_name}" if self.for_all else by_name


Values = Number | OneOf | Flag | ByName
