"""Numbers as people write them: either decimal mark, groups of thousands, exponents, a unit."""

import re

NOT_AVAILABLE = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "NULL", "null", "-", "–", ".")
UNITS = "%€$£"

_SPACED = re.compile(r"(?<=\d)[ \u00a0\u202f\u2009'’](?=\d{3}(?!\d))")
_FAULT = re.compile(r"#[A-ZÀ-Ü/0_ ]+[!?]|#{3,}|Err:\d+|[+-]?(?i:inf|infinity|∞)")


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")


def readings(text: str) -> tuple[float | None, float | None]:
    """The value if the decimal mark is a point, and if it is a comma."""
    if not text.isascii() or " " in text or "'" in text:
        text = _SPACED.sub("", text.replace("−", "-"))
    text = text.strip(UNITS).strip()
    if text.endswith(","):
        return None, None
    point = float(text.replace(",", "")) if _WITH_POINT.fullmatch(text) else None
    comma = float(text.replace(".", "").replace(",", ".")) if _WITH_COMMA.fullmatch(text) else None
    return point, comma


def plain_value(text: str) -> float | None:
    """For a cell on its own, where a lone point or comma is a decimal mark."""
    point, comma = readings(text)
    return comma if point is None or (comma is not None and "," in text) else point


def is_number(text: str) -> bool:
    return readings(text) != (None, None)


def is_fault(text: str) -> bool:
    """A spreadsheet error or an infinity: meant as a number, but not one."""
    return bool(_FAULT.fullmatch(text))


def decimal_mark(text: str) -> str | None:
    """The mark that this cell proves, if it can be read only one way."""
    point, comma = readings(text)
    if (point is None) == (comma is None):
        return None
    return "." if comma is None else ","
