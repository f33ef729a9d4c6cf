"""Answers as students type them or as their tools print them. Parsed, and never evaluated."""

import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from bayesdash.core.table import Floats

LONGEST_ANSWER = 50_000
EXACT = 99  # digits of a fraction

_PLAIN = re.compile(r"[+-]?(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:e[+-]?\d{1,3})?", re.A | re.I)
_POWER = re.compile(r"\s*[x×*·]\s*10\s*(?:\^|\*\*)\s*[({]?([+-]?\d+)[)}]?$")
_SCALE = re.compile(r"(\d\.\d+e[+-]\d+)\s*\*")
_WRAP = re.compile(r"Columns? \d+(?: (?:through|and) \d+)?:?|^ *(?:\[,\d+\] *)+$", re.M)
_R_INDEX = re.compile(r"^ *\[\d+,?\](?=[ \t]+\S)", re.M)


@dataclass(frozen=True, eq=False)
class Written:
    """Numbers in reading order, each with half a unit of its last digit."""

    values: Floats
    margins: Floats
    digits: int


def after_equals(text: str) -> str:
    """In `E = 7/250 = 2.8 %` the answer comes last."""
    return re.split("[=≈~]", text.replace("−", "-").replace("–", "-"))[-1].strip()


def _decimal(text: str) -> Decimal | None:
    text = re.sub(r"(?<=\d)[\s'](?=\d{3}(?!\d))", "", text.strip())
    if re.fullmatch(r"[+-]?\d{1,3}(,\d{3})+\.\d+|[+-]?\d{1,3}(\.\d{3})+,\d+", text):
        text = text.replace("," if text.rfind(".") > text.rfind(",") else ".", "")
    text = _POWER.sub(r"e\1", text.replace(",", "."))
    return Decimal(text) if _PLAIN.fullmatch(text) else None


def _sum(text: str) -> Decimal | None:
    """One side of a fraction: 3, or (2+1)."""
    bracketed = re.fullmatch(r"\s*\((.*)\)\s*", text)
    terms = [_decimal(term) for term in (bracketed[1].split("+") if bracketed else [text])]
    return None if None in terms else sum(filter(None, terms), Decimal())


def _number(text: str) -> tuple[float, float, int] | None:
    """The value, its margin and its significant digits."""
    text = text.strip()
    text = text[:-1] if text.endswith(".") and not text[:-1].isdigit() else text
    if text.count("/") == 1:
        top, bottom = map(_sum, text.split("/"))
        return (float(top / bottom), 0.0, EXACT) if top is not None and bottom else None
    value = _decimal(text.removesuffix("%"))
    if value is None:
        return None
    if text.isdigit() and len(text.strip("0")) >= 3:
        value = value.normalize()  # 13500 may be 13456.6 to three digits
    value = value.scaleb(-2) if text.endswith("%") else value
    _sign, digits, exponent = value.as_tuple()
    return float(value), float(Decimal(5).scaleb(int(exponent) - 1)), len(digits) * bool(value)


def _cells(line: str, has_points: bool) -> list[str]:
    """A comma between digits is a decimal mark, unless points or its neighbours say otherwise."""
    cells: list[str] = []
    for word in re.split(r"[\s;\[\]()]+|,(?!\d)|(?<![\d])[,]", re.sub(r"\s+%", "%", line)):
        cells += word.split(",") if has_points or word.count(",") > 1 else [word]
    return [cell for cell in cells if cell]


def _console_rows(text: str) -> list[list[str]] | None:
    """The rows of a printed vector or matrix, with wrapped columns put back and labels left out."""
    rows: list[list[str]] = []
    for block in _WRAP.split(re.sub(r"\b(?:np\.)?(?:array|matrix|float64|c)\(", "(", text)):
        lines = []
        for line in _R_INDEX.sub("", block).splitlines():
            cells = _cells(line, has_points=bool(re.search(r"\.\d|\d\.[,\s\]]", text)))
            numeric = [_number(cell) is not None for cell in cells]
            if not any(numeric):
                continue
            # A row may start with its name, but a sentence is no answer.
            named = "\n" in text and len(cells) > 1 and not numeric[0]
            if not all(numeric[named:]):
                return None
            lines.append(cells[named:])
        if rows and len(lines) == len(rows):
            rows = [row + line for row, line in zip(rows, lines, strict=True)]
        else:
            rows += lines
    return rows


def read_numbers(text: str, several: bool) -> Written | None:
    if len(text) > LONGEST_ANSWER:
        return None
    text, scale = after_equals(re.sub(r",\s*dtype=\w+", "", text)), 1.0
    if not several and (single := _number(text)):
        found = [single]
    else:
        if factor := _SCALE.search(text):  # MATLAB's common factor
            text, scale = text.replace(factor[0], "", 1), float(factor[1])
        found = [n for row in _console_rows(text) or [] for n in map(_number, row) if n]
    if not found or not (several or len(found) == 1):
        return None
    values, margins, digits = np.array(found).T
    with np.errstate(all="ignore"):
        values, margins = values * scale, margins * scale
    if not np.isfinite([values, margins]).all():
        return None
    bare = margins == 0.5 * scale
    if not bare.all():  # consoles print an exact 0 or 1 without the decimals of its neighbours
        margins[bare] = np.minimum(margins[bare], margins[~bare].max())
    return Written(values, margins, int(digits.max()))


def read_names(text: str) -> list[str]:
    """One name or many, without what R, numpy or MATLAB print around them."""
    text = _R_INDEX.sub(
        "", _WRAP.sub("", re.sub(r"Levels:.*|,\s*dtype=[^)]*|^\s*\w+\s*=", "", text))
    )
    text = re.sub(r"\barray\(|\)\s*$", "", text) if "array(" in text else text
    if quoted := re.findall(r"(?<!\w)'([^']*)'|\"([^\"]*)\"", text):
        return [single or double for single, double in quoted]
    return [name.strip() for name in re.split(r"[\n\t,;\[\]]", text) if name.strip()]
