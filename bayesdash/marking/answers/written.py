"""The value in an answer, apart from the words round it."""

import math
import re
from typing import Any, NamedTuple

import numpy as np

from bayesdash.core.table import MISSING
from bayesdash.marking.answers import console
from bayesdash.marking.answers.arithmetic import NUMERAL, ROUNDED_FROM, Number, evaluate
from bayesdash.marking.answers.typography import typed
from bayesdash.reading.queries import find_level
from bayesdash.steps.graph import Choice

LONGEST_ANSWER = 50_000

# What ends a label. A colon between digits divides.
LABEL_END = r"=>?|~|-{1,3}>|(?<![\d ]) ?:|(?<=[^\W\d]\d):|(?<=[^\W\d] \d):"
NEXT_STATEMENT = re.compile(
    rf"(?:[,;\n]| and | et | ja )(?=[^,;\n=]{{0,40}}[^\W\d][^,;\n=]{{0,40}}?(?:{LABEL_END}))"
)
HEDGE = re.compile(r"[!<>]=|\b(?:or|ou|või)\b", re.I)
# Words before a number that make it no answer: “see page 2”, “it is not 0.28”.
DENIAL = re.compile(
    r"\b(?:not|pas|ei|mitte|than|que|kui|over|under|above|below|see|voir|vaata|page|lk)\b", re.I
)
LEAD = re.compile(
    r"^(?:\D{0,60} (?:is|est|on) |about |approx\w*\.? |environ |umbes "
    r"|(?:\w+ )?(?:class|classe|klass) )+",
    re.I,
)
TAIL = re.compile(
    r"(?: (?:bits?|bitti|errors?|erreurs?|viga|components?|composantes?|komponenti)"
    r"|(?<![/*+)^-]) \([\d.,/ %]+\)|\.\.\.)?\.?$",
    re.I,
)
NUMBERED_NAME = re.compile(r"^\d+ *\n(?= *-?\d\.\S+$)")  # R prints a class above its value
WORDS_FIRST = re.compile(r"((?:[^\W\d][\w'’.|()-]*,?\s+){1,12})(.*)", re.S)


class Written(NamedTuple):
    """One number as plain floats, or several as arrays in reading order."""

    values: Any
    margins: Any
    digits: int  # significant


def _results(text: str) -> list[str]:
    """Each statement's last part: `E = 7/250 = 2.8 %` has one, and `a = 1, b = 2` has two."""
    text = console.printed(typed(text))
    text = re.sub(r"(?<=\w)\([^()=]*=[^()]*\)(?=\s*[=~:])", "", text)
    stated = [part for part in NEXT_STATEMENT.split(text) if re.search(r"[=~:\d]", part)] or [text]
    # A hedge stays whole, and so is read as nothing.
    return [
        part if HEDGE.search(part) else re.split(LABEL_END, part)[-1].strip() for part in stated
    ]


def _without_words(text: str) -> str:
    return TAIL.sub("", LEAD.sub("", " ".join(text.split())), count=1).strip("'\"")


def _after_words(text: str) -> str:
    """What follows a label that has no sign to end it, as in `mean error 0.028`."""
    found = WORDS_FIRST.fullmatch(text)
    if not found or DENIAL.search(found[1]) or HEDGE.search(found[1]):
        return ""
    return "" if found[2].isdigit() and len(found[1].split()) > 1 else found[2]


def _one(text: str) -> Number | None:
    text = NUMBERED_NAME.sub("", text)
    plain = _without_words(text)
    if number := evaluate(plain) or evaluate(_after_words(plain)):
        return number
    found = console.entries(text)
    return found[0] if len(found) == 1 and not DENIAL.search(text) else None


def _margins(found: list[Number]) -> list[float]:
    """Consoles print an exact 0 or 0.5 without its neighbours' decimals: that is no rounding."""
    if len(found) > 1 and not any(number.value for number in found):
        return [0.0] * len(found)

    def is_short(number: Number) -> bool:
        return number.digits < (ROUNDED_FROM if number.margin >= 0.5 else 2)

    usual = max((number.margin for number in found if not is_short(number)), default=0.5)
    return [min(number.margin, usual) if is_short(number) else number.margin for number in found]


def read_numbers(text: str, several: bool, expected: int = 0) -> Written | None:
    if len(text) > LONGEST_ANSWER:
        return None
    if not several:
        number = evaluate(text) if NUMERAL.fullmatch(text) else _one("; ".join(_results(text)))
        return Written(*number) if number else None
    text = "; ".join(_results(text))
    found = console.entries(text, expected) or console.entries(_after_words(text), expected)
    values, margins = [number.value for number in found], _margins(found)
    if not found or not math.isfinite(sum(map(abs, values)) + sum(margins)):
        return None
    return Written(np.array(values), np.array(margins), max(number.digits for number in found))


def read_name(text: str, choice: Choice) -> str | None:
    """Several names are an answer only if all of them tie for right: “yes, no” hedges."""
    if len(text) > LONGEST_ANSWER:
        return None
    readings = [[text]]
    if len(stated := _results(text)) == 1:
        words = _without_words(stated[0])
        readings += [[words], [words.strip("()")], console.names(words)]
    for names in readings:
        codes = {find_level(name, choice.among) for name in names}
        if codes and MISSING not in codes:
            named = {choice.among[code] for code in codes}
            return named.pop() if len(named) == 1 or named <= set(choice.best) else None
    return None
