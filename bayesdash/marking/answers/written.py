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
LOOSELY_EQUAL = 0.1  # two sides of an equals sign, one of them rounded

LABEL_END = r"""
    =>? | ~ | -{1,3}>        # k = 2, yes --> 0.28
    | (?<![\d ])[ ]?:        # k: 2, but not 1:8
    | (?<=[^\W\d]\d):        # lambda1: 150
    | (?<=[^\W\d][ ]\d):     # fold 3: 2
"""
END_OF_LABEL = re.compile(LABEL_END, re.X)
# A separator, where a name and the end of a label follow within the line.
NEXT_STATEMENT = re.compile(
    rf"""(?: [,;\n] | [ ](?:and|et|ja)[ ] )
    (?= [^,;\n=]{{0,40}} [^\W\d] [^,;\n=]{{0,40}}? (?:{LABEL_END}) )""",
    re.X,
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
UNIT = re.compile(
    r"(?: (?:bits?|bitti|errors?|erreurs?|viga|components?|composantes?|komponenti)|\.\.\.)?\.?$",
    re.I,
)
ASIDE = re.compile(r"(?<![/*+)^-]) \(([\d.,/ %]+)\)$")  # 9/14 (0.643)
NUMBERED_NAME = re.compile(r"^\d+ *\n(?= *-?\d\.\S+$)")  # R prints a class above its value
WORDS_FIRST = re.compile(r"((?:[^\W\d][\w'’.|()-]*,?\s+){1,12})(.*)", re.S)


class Written(NamedTuple):
    """One number as plain floats, or several as arrays in reading order."""

    values: Any
    margins: Any
    digits: int  # significant


def _statements(text: str) -> list[list[str]]:
    """Each one's parts: `E = 7/250 = 2.8 %` is one statement, and `a = 1, b = 2` two."""
    text = console.printed(typed(text))
    text = re.sub(r"(?<=\w)\([^()=]*=[^()]*\)(?=\s*[=~:])", "", text)
    stated = [part for part in NEXT_STATEMENT.split(text) if re.search(r"[=~:\d]", part)] or [text]
    # A hedge stays whole, and so is read as nothing.
    return [[part] if HEDGE.search(part) else END_OF_LABEL.split(part) for part in stated]


def _results(statements: list[list[str]]) -> str:
    return "; ".join(parts[-1].strip() for parts in statements)


def _without_words(text: str) -> tuple[str, str]:
    """The value, and any number in brackets after it."""
    text = UNIT.sub("", LEAD.sub("", " ".join(text.split())), count=1).strip("'\"")
    aside = ASIDE.search(text)
    return (text[: aside.start()], aside[1]) if aside else (text, "")


def _contradicts(text: str, number: Number) -> bool:
    """Whether `text` is plainly another value. A whole number may be a class, or a count."""
    other = None if text.strip().isdigit() else evaluate(text.strip())
    if other is None:
        return False
    room = other.margin + number.margin + LOOSELY_EQUAL * abs(number.value)
    return all(abs(other.value * scale - number.value) > room for scale in (1, 100, 0.01))


def _after_words(text: str) -> str:
    """What follows a label that has no sign to end it, as in `mean error 0.028`."""
    found = WORDS_FIRST.fullmatch(text)
    if not found or DENIAL.search(found[1]) or HEDGE.search(found[1]):
        return ""
    return "" if found[2].isdigit() and len(found[1].split()) > 1 else found[2]


def _one(text: str) -> Number | None:
    statements = _statements(text)
    text = NUMBERED_NAME.sub("", _results(statements))
    plain, aside = _without_words(text)
    number = evaluate(plain) or evaluate(_after_words(plain))
    if number is None:
        found = console.entries(text)
        return found[0] if len(found) == 1 and not DENIAL.search(text) else None
    said_too = aside, *statements[0][-2:-1]
    return None if any(_contradicts(other, number) for other in said_too) else number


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
        number = evaluate(text) if NUMERAL.fullmatch(text) else _one(text)
        return Written(*number) if number else None
    text = _results(_statements(text))
    found = console.entries(text, expected) or console.entries(_after_words(text), expected)
    values = [number.value for number in found]
    margins = _margins(found)
    if not found or not math.isfinite(sum(map(abs, values)) + sum(margins)):
        return None
    return Written(np.array(values), np.array(margins), max(number.digits for number in found))


def read_name(text: str, choice: Choice) -> str | None:
    """Several names are an answer only if all of them tie for right: “yes, no” hedges."""
    if len(text) > LONGEST_ANSWER:
        return None
    readings = [[text]]
    if len(statements := _statements(text)) == 1:
        words, _aside = _without_words(_results(statements))
        readings += [[words], [words.strip("()")], console.names(words)]
    for names in readings:
        codes = {find_level(name, choice.among) for name in names}
        if codes and MISSING not in codes:
            named = {choice.among[code] for code in codes}
            return named.pop() if len(named) == 1 or named <= set(choice.best) else None
    return None
