"""Text and numbers in the reader's language. The language belongs to a visitor, not the process."""

import gettext
import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "fr": "Français", "et": "Eesti"}
MOST_LISTED = 12

language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    # Compiled in memory, so that a corrected .po file needs no build step.
    compiled = io.BytesIO()
    with Path(__file__).with_name(f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@cache
def _marks(code: str) -> tuple[str, str]:
    if code == "en":
        return ".", ","
    from babel import numbers

    return numbers.get_decimal_symbol(code), numbers.get_group_symbol(code)


def marks() -> tuple[str, str]:
    """The decimal mark and the mark between thousands."""
    return _marks(language.get())


def number(value: float, digits: int = 6) -> str:
    """`digits` significant digits, or more where the whole part needs them."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    text = f"{value:.0f}" if 10**digits <= abs(value) < 1e15 else f"{value + 0.0:.{digits}g}"
    return text.replace(".", marks()[0])


def signed(value: float, digits: int = 6) -> str:
    """A number that can follow an operator."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def from_log(log_value: float) -> str:
    """exp(log_value), even where a float cannot hold it."""
    if not math.isfinite(log_value) or abs(log_value) < 700:
        return number(math.exp(log_value))
    exponent, fraction = divmod(log_value / math.log(10), 1)
    return f"{number(10**fraction)}e{exponent:+.0f}"


def percent(share: float, digits: int = 4) -> str:
    return "–" if math.isnan(share) else f"{number(100 * share, digits)} %"


def display(value: object) -> str:
    if value is None:
        return "–"
    if isinstance(value, float):
        return number(value)
    if isinstance(value, int) and abs(value) >= 10_000:
        return f"{value:,}".replace(",", marks()[1])
    if isinstance(value, list | tuple):
        more = f", … (+{len(value) - MOST_LISTED})" if len(value) > MOST_LISTED else ""
        return ", ".join(map(display, value[:MOST_LISTED])) + more
    return str(value)


def _(template: str, /, **values: object) -> str:
    """Translate now."""
    translated = _catalogue(language.get()).gettext(template)
    return translated.format(**{name: display(value) for name, value in values.items()})


class Text:
    """A sentence that is translated each time it is shown, so a stored result suits any reader."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        return _(self.template, **self.values)

    def __repr__(self) -> str:
        return repr(str(self))
