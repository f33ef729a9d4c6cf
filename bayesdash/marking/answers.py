"""Answers as students type them. Parsed, and never evaluated."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from bayesdash.core.table import Floats
from bayesdash.marking import console

LONGEST_ANSWER = 50_000
EXACT = 99  # the digits of a fraction of exact terms
ROUNDED_FROM = 3  # digits; the 0.5 of a Laplace strength is exact

PLAIN = re.compile(r"[+-]?(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:e[+-]?\d{1,3})?", re.A | re.I)
POWER = re.compile(r"\s?[x×*·]\s?10\s?(?:\^|\*\*)\s?[({]?([+-]?\d+)[)}]?$")
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−–", "0123456789---")
# Only words that cannot change the meaning: “see page 2” and “no idea” are no answers.
LEAD = re.compile(
    r"^(?:\D{0,60} (?:is|est|on) |about |approx\w*\.? |environ |umbes |(?:class|classe|klass):? )+",
    re.I,
)
TAIL = re.compile(
    r"(?: (?:bits?|bitti|errors?|erreurs?|viga|components?|composantes?|komponenti)"
    r"|(?<!/) \([\d.,/ %]+\)|\.\.\.|…)\.?$",
    re.I,
)


class Number(NamedTuple):
    value: float
    margin: float  # half a unit of the last digit
    digits: int  # significant


@dataclass(frozen=True, eq=False)
class Written:
    """Numbers in reading order."""

    values: Floats
    margins: Floats
    digits: int


def results(text: str) -> list[str]:
    """Each statement's last part: `E = 7/250 = 2.8 %` has one, and `a = 1, b = 2` has two."""
    text = re.sub(r"(?<=\w)\([^()=]*=[^()]*\)(?=\s*[=≈~])|,\s*dtype=[^)]*", "", text)
    statements = re.split(
        r"(?:[,;\n]| and | et | ja )(?=[^,;\n=≈~]{0,40}[^\W\d][^,;\n=≈~]{0,40}[=≈~])", text
    )
    stated = [part for part in statements if re.search(r"[=≈~\d]", part)] or [text]
    # A negation or a hedge stays whole, and so is read as nothing.
    return [
        part
        if re.search(r"[!<>]=|\b(?:or|ou|või)\b", part)
        else re.split("[=≈~]", part)[-1].strip()
        for part in stated
    ]


def without_words(text: str) -> str:
    return TAIL.sub("", LEAD.sub("", " ".join(text.split())))


def _decimal(text: str) -> Decimal | None:
    text = re.sub(r"(?<=\d)[\s'](?=\d{3}(?!\d))", "", text.strip())
    if re.fullmatch(r"[+-]?\d{1,3}(,\d{3})+\.\d+|[+-]?\d{1,3}(\.\d{3})+,\d+", text):
        text = text.replace("," if text.rfind(".") > text.rfind(",") else ".", "")
    text = POWER.sub(r"e\1", text.replace(",", "."))
    return Decimal(text) if PLAIN.fullmatch(text) else None


def _measured(value: Decimal) -> Number:
    _sign, digits, exponent = value.as_tuple()
    return Number(
        float(value), float(Decimal(5).scaleb(int(exponent) - 1)), len(digits) * bool(value)
    )


def _side(text: str) -> tuple[float, float] | None:
    """The value and margin of one side of a fraction: 3, (2+1) or (5+1*3)."""
    bracketed = re.fullmatch(r"\s*\((.*)\)\s*", text)
    total = margin = 0.0
    for term in bracketed[1].split("+") if bracketed else [text]:
        factors = [_decimal(factor) for factor in re.split("[*×]", term)]
        if None in factors or (len(factors) > 1 and not bracketed):
            return None
        numbers = [_measured(factor) for factor in factors if factor is not None]
        product = math.prod(number.value for number in numbers)
        rounded = (n for n in numbers if n.value and n.margin < 0.5 and n.digits >= ROUNDED_FROM)
        total += product
        margin += abs(product) * sum(n.margin / abs(n.value) for n in rounded)
    return total, margin


def _number(text: str) -> Number | None:
    text = text[:-1] if text.endswith(".") and not text[:-1].isdigit() else text
    if text.count("/") == 1:
        top, bottom = map(_side, text.split("/"))
        if not (top and bottom and bottom[0]):
            return None
        value = top[0] / bottom[0]
        margin = (top[1] + abs(value) * bottom[1]) / abs(bottom[0])
        return Number(value, margin, ROUNDED_FROM if margin else EXACT)
    decimal = _decimal(text.removesuffix("%"))
    if decimal is None:
        return None
    if text.isdigit() and len(text.strip("0")) >= ROUNDED_FROM:
        decimal = decimal.normalize()  # 13500 may be 13456.6 to three digits
    return _measured(decimal.scaleb(-2) if text.endswith("%") else decimal)


def _margins(found: list[Number]) -> list[float]:
    """Consoles print an exact 0 or 3 without its neighbours' decimals, so that is no rounding."""
    short = [n.margin >= 0.5 and n.digits < ROUNDED_FROM for n in found]
    others = [n.margin for n, is_short in zip(found, short, strict=True) if not is_short]
    if len(found) > 1 and not any(n.value for n in found):
        return [0.0] * len(found)
    usual = max(others, default=0.5)
    return [
        min(n.margin, usual) if is_short else n.margin
        for n, is_short in zip(found, short, strict=True)
    ]


def read_numbers(text: str, several: bool) -> Written | None:
    if len(text) > LONGEST_ANSWER:
        return None
    text = "; ".join(results(re.sub("(?<=10)(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁻])", "^", text))).translate(RAISED)
    if not several and (single := _number(without_words(text))):
        found, scale = [single], 1.0
    else:
        cells, scale = console.entries(text, lambda cell: _number(cell) is not None)
        found = [number for number in map(_number, cells) if number]
    if not found or not (several or len(found) == 1):
        return None
    margins = [margin * scale for margin in _margins(found)]
    values = [n.value * scale for n in found]
    if not math.isfinite(sum(map(abs, values)) + sum(margins)):
        return None
    return Written(np.array(values), np.array(margins), max(n.digits for n in found))
