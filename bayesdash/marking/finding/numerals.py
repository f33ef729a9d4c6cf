"""Where the numbers stand in a text, once what a console prints round them is gone."""

import re

from bayesdash.marking.answers.arithmetic import evaluate
from bayesdash.marking.answers.typography import typed

POWER = r"(?:[eE][-+]?\d{1,3}|[ ]?[*x][ ]?10(?:\^\(?-?\d{1,3}\)?|[⁻⁰¹²³⁴-⁹]{1,4}))?"
NUMBER = r"(?<![\w.])-?(?:{0}){1}(?:[ ]?/[ ]?\d+(?![.,]?\d))?(?:[ ]?%)?(?!\w|\.\d)"
WITH_POINTS = re.compile(NUMBER.format(r"\d+\.\d*|\.\d+|\d+", POWER))
WITH_COMMAS = re.compile(NUMBER.format(r"\d+,\d+|\d+", POWER))
DECIMAL_COMMA = re.compile(r"(?<![\d,])\d+,\d+(?!,?\d)")
# What a console prints round a value. It becomes spaces.
NOISE = re.compile(
    r"""(?<![\w\]=:])(?<![=:]\ )\[(?:\d+,?|,\d+)\](?=\ +[^\s=]) | \[,\d+\]
      | \b(?:np|numpy)\.\w+(?=\() | \b(?:array|matrix)(?=\() | dtype[:=]\ ?\w+
      | (?<=[\d.])\ {0,20}[-+]\ ?0(?:\.0*)?\ {0,20}(?:e[-+]0+)?[ij]\b
      | ^(?:Name|Levels):.* | Diagonal\ Matrix | defaultdict\(<[^{\n]{0,200}>,
      | \x1b\[[\d;]*m | ^\#\#(?=\ ) | ^\ *\d{1,2}[.)](?=\ +[^\W\d])""",
    re.X | re.M,
)


def value_of(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        number = evaluate(typed(text))
        return number.value if number else None


def blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def without_noise(text: str) -> str:
    return NOISE.sub(blank, text)


def numerals_of(line: str) -> re.Pattern[str]:
    has_commas = DECIMAL_COMMA.search(line) and not re.search(r"\d\.\d", line)
    return WITH_COMMAS if has_commas else WITH_POINTS


def numbers_in(text: str) -> list[tuple[int, int]]:
    """Where each number stands, whatever it is."""
    places = []
    start = 0
    for line in text.split("\n"):
        places += [(start + n.start(), start + n.end()) for n in numerals_of(line).finditer(line)]
        start += len(line) + 1
    return places
