"""Each question's answer in a student's whole text."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bayesdash.marking.answers.typography import SIGNS
from bayesdash.marking.finding import names
from bayesdash.marking.finding.catalogue import catalogue
from bayesdash.marking.finding.code import without_code
from bayesdash.marking.finding.labels import Labels
from bayesdash.marking.finding.numbers import Claim, PrintedValues, Seeker
from bayesdash.marking.finding.numerals import blank
from bayesdash.marking.finding.printed import Reader
from bayesdash.marking.finding.wanted import OF_A_ROW, Wanted
from bayesdash.marking.handed_in.bundles import FILE_MARK
from bayesdash.marking.judging.key import Key, Marker
from bayesdash.marking.judging.whole_tree import read_tree

Row = Mapping[str, str | float]
SAME_LENGTH = SIGNS | str.maketrans("\t\r\u00a0\u202f", "    ")
FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
HEDGE = re.compile(r"(?<![\d.,/])\d[\d.,/]*%?(?:,? (?:or|ou|või) \d[\d.,/]*%?)+")
FILE_NAME = re.compile(f"^{FILE_MARK}.*", re.M)


class Found(NamedTuple):
    start: int
    end: int
    answer: str
    is_contested: bool = False  # the text holds another value that could be the answer


def searchable(text: str) -> str:
    """Each character keeps its place."""
    text = FILE_NAME.sub(blank, text.translate(SAME_LENGTH))
    text = FRACTION.sub(lambda found: f"{found[1]}/{found[2]}".ljust(len(found[0])), text)
    return without_code(HEDGE.sub(blank, text))


class Finder:
    """For one set of questions, and any number of students."""

    def __init__(self, marker: Marker, keys: Sequence[Key], are_asked: bool = True) -> None:
        """If the keys are a whole catalogue, and not asked, fewer mistakes are looked for."""
        self.labels = Labels(marker.bench.data)
        self._lab = list[Seeker]()
        wanted = [Wanted.of(key) for key in keys]
        rows: list[Row] = [one.values for one in wanted if one.kind in OF_A_ROW and one.values]
        distinct = list({repr(row): row for row in rows}.values())
        others = catalogue(marker, distinct) if are_asked else []
        seekers = {
            key.question.text: Seeker(key, self.labels, self._lab, are_asked)
            for key in [*others, *keys]
        }
        self._lab += seekers.values()
        self._asked = [seekers[key.question.text] for key in keys]

    def find(self, text: str) -> dict[Key, Found]:
        text = searchable(text)
        with np.errstate(all="ignore"):
            return self._numbers(text) | self._names(text)

    def _numbers(self, text: str) -> dict[Key, Found]:
        reader = Reader(text, self.labels.words)
        seekers = [seeker for seeker in self._asked if not seeker.is_a_name]
        pages = {False: PrintedValues(reader.numbers)}
        if any(seeker.is_array for seeker in seekers):
            pages[True] = PrintedValues(list(reader.arrays()))
        claims = {s.key: best for s in seekers if (best := s.best(pages[s.is_array]))}
        return {
            key: Found(
                claim.printed.start, claim.printed.end, claim.printed.text, claim.is_contested
            )
            for key, claim in _one_for_each(claims).items()
        }

    def _names(self, text: str) -> dict[Key, Found]:
        seekers = [seeker for seeker in self._asked if seeker.is_a_name]
        needs_names = any(seeker.wanted.kind != "tree" for seeker in seekers)
        printed = list(names.names_in(text, self.labels)) if needs_names else []
        found = {}
        for seeker in seekers:
            key, wanted = seeker.key, seeker.wanted
            if wanted.kind == "tree":
                if read := read_tree(key, text, self.labels.words):
                    start, end = read.printed.start, read.printed.end
                    found[key] = Found(start, end, text[start:end].strip("\n"), read.is_contested)
            elif wanted.kind == "attribute":
                if name := names.best_attribute(printed, wanted, self.labels):
                    found[key] = Found(name.start, name.end, str(name.word.column))
            elif (
                name := names.decision(printed, wanted, self.labels)
            ) and name.word.label is not None:
                found[key] = Found(
                    name.start, name.end, key.marker.bench.table.classes[name.word.label]
                )
        return found


def _one_for_each(claims: dict[Key, Claim]) -> dict[Key, Claim]:
    """A wrong number answers one question only: that which names it best."""

    def rank(key: Key) -> tuple[bool, int, float, bool, bool]:
        claim = claims[key]
        kind = key.right.step.kind
        return claim.is_right, claim.naming, claim.strength, kind == "prior", kind == "posterior"

    kept: dict[Key, Claim] = {}
    ranked = sorted(claims, key=rank, reverse=True)
    for key in ranked:
        is_taken = any(other.printed == claims[key].printed for other in kept.values())
        if claims[key].is_right or not is_taken:
            kept[key] = claims[key]
    return {key: kept[key] for key in claims if key in kept}
