"""Which mistakes a set of questions can expose, and what to ask about the rest."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from bayesdash.core.settings import GAUSSIAN
from bayesdash.marking.key import Key, Marker, unavailable
from bayesdash.marking.matching import agree
from bayesdash.marking.mistakes import MISTAKES
from bayesdash.marking.variants import Variant

VISIBLE_CHANGE = 0.002  # shows in three digits
TRIED_ROWS = 8
TRIED_CELLS = 12


class Coverage(NamedTuple):
    mistake: Variant
    exposed_by: list[int]  # places among the questions
    suggestion: str  # if none exposes it


def _exposes(key: Key, id: str) -> bool:
    outcomes = key.differing(variant for variant in MISTAKES if variant.id == id)
    return any(not agree(o.answer, key.right.answer, VISIBLE_CHANGE) for o in outcomes)


def _can_be_made(marker: Marker, variant: Variant) -> bool:
    with unavailable():
        edited = marker.attempt(marker.settings, marker.plan, variant).model
        return edited is not marker.bench.model(marker.settings) or not variant.normalises
    return False


def _candidates(marker: Marker) -> Iterator[str]:
    table, settings = marker.bench.table, marker.settings
    labels = table.classes[:2]
    if settings.reduces:
        yield "eigenvalue(1)"
    if settings.model in GAUSSIAN:
        yield f"discriminant({labels[0]}|row 1)"
    elif settings.model == "naive-bayes":
        columns = zip(table.nominal, table.levels, strict=True)
        cells = (f"P({c}={v}|{label})" for c, levels in columns for v in levels for label in labels)
        yield from islice(cells, TRIED_CELLS)
        for row in range(1, min(len(table.labels), TRIED_ROWS) + 1):
            yield from (f"score({label}|row {row})" for label in labels)
    yield f"P({labels[0]}|row 1)"


def coverage(marker: Marker, keys: Sequence[Key]) -> list[Coverage]:
    """For every mistake that shows in a question or can be made in training this model."""

    @cache
    def candidate(text: str) -> Key | None:
        with unavailable():
            return marker.key(text)
        return None

    found = []
    for id, mistake in {variant.id: variant for variant in MISTAKES}.items():
        exposed_by = [at for at, key in enumerate(keys) if _exposes(key, id)]
        variants = (variant for variant in MISTAKES if variant.id == id)
        hidden = not exposed_by and any(_can_be_made(marker, variant) for variant in variants)
        asked = _candidates(marker) if hidden else ()
        better = next((q for q in asked if (key := candidate(q)) and _exposes(key, id)), "")
        if exposed_by or better:
            found.append(Coverage(mistake, exposed_by, better))
    return found
