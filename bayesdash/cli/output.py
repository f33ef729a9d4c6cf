"""A command's result, as readable text or as JSON values."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from bayesdash.core.errors import Notice
from bayesdash.locale import display, number
from bayesdash.solutions.document import Grid, plain_text


@dataclass(frozen=True, eq=False)
class Output:
    fields: dict[str, Any]  # each a plain value or a DataFrame
    notices: Sequence[Notice | str]
    files: dict[str, bytes] = field(default_factory=dict)  # to write, by path

    def plain(self) -> dict[str, Any]:
        return {name: _plain(value) for name, value in self.fields.items()}

    def text(self) -> str:
        return "\n".join(_text(name, value) for name, value in self.fields.items()).strip("\n")


def _plain(value: Any) -> Any:
    if isinstance(value, pd.DataFrame):
        value = value.astype(object).where(value.notna(), None).to_dict("records")
    return json.loads(json.dumps(value), parse_constant=lambda _name: None)


def _text(name: str, value: Any) -> str:
    if isinstance(value, pd.DataFrame):
        rows = (tuple(_one_line(_cell(cell)) for cell in row) for row in value.to_numpy(object))
        return "\n" + plain_text([Grid(tuple(map(str, value.columns)), tuple(rows))])
    text = _cell(value)
    return f"\n{text}" if "\n" in text else f"{name}: {text}"


def _one_line(text: str) -> str:
    """Without control characters either, which a terminal would obey."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    if isinstance(value, float):
        return number(value)
    return display(None) if value is None or value is pd.NA else str(value)
