"""CSV that a spreadsheet opens rightly, and in which text never becomes a formula."""

import re

import pandas as pd

from bayesdash.locale import marks

FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def as_cell(value: object) -> object:
    risky = isinstance(value, str) and FORMULA.match(value) and not NEGATIVE_NUMBER.fullmatch(value)
    return f"'{value}" if risky else value


def as_csv(frame: pd.DataFrame) -> bytes:
    """With semicolons and decimal commas in the languages whose Excel expects them."""
    columns = (c if c.dtype.kind in "iufb" else c.map(as_cell) for _name, c in frame.items())
    safe = pd.concat(columns, axis=1).set_axis(list(map(as_cell, frame.columns)), axis=1)
    decimal = marks()[0]
    text = safe.to_csv(
        index=False, sep=";" if decimal == "," else ",", decimal=decimal, float_format="%.15g"
    )
    return text.encode("utf-8-sig")
