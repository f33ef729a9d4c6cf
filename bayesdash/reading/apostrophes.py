"""The apostrophe that keeps a spreadsheet from running a cell as a formula."""

import re

from bayesdash.reading.raw import RawTable, SpeltCells

FORMULA = re.compile(r"'*(\s*[=+@-]|[\t\r])")
NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def guarded(text: str) -> str:
    is_risky = FORMULA.match(text) and not NEGATIVE_NUMBER.fullmatch(text)
    return f"'{text}" if is_risky else text


def unguarded(text: str) -> str:
    """'+' stays, as its apostrophes are quotation marks."""
    is_guarded = text.startswith("'") and FORMULA.match(text, 1) and not text.endswith("'")
    return text[1:] if is_guarded else text


def unguard(raw: RawTable) -> None:
    for column in raw.columns:
        column.name = unguarded(column.name)
        if isinstance(column.cells, SpeltCells):
            column.cells.spellings[:] = map(unguarded, column.cells.spellings)
