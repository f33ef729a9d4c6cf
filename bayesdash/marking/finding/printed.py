"""The numbers and matrices in a text, each with the words that stand round it."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from bayesdash.marking.finding.numerals import blank, numerals_of, value_of, without_noise
from bayesdash.marking.finding.words import TableWords

MOST_HEADINGS = 3
MOST_COLUMNS = 50
LONGEST_LABEL = 200
LONGEST_HEADER = 1000

# A number in a label, as in P(t=66|yes) = …, or in the working, as in 7/250 = 2.8 %.
IN_A_LABEL = re.compile(
    r"""\([^()|]*\|[^()]*\) | [(\[][^()\[\]]*[)\]](?=['"]?\s*(?:[:=≈*/]|->))
      | \((?:n\ ?=\ ?\d+|[\d.,]+\ [^\W\d]+)\)""",
    re.X,
)
GOES_ON = re.compile(
    r"""['"]?\ *(?: [:≈*/^] | =(?!>) | ->\ *-?[\d./]++(?!\ ?%) | \+ | -\x20
                  | -?(?:folds?|plis)\b | \)\ *[*/+=] )""",
    re.X,
)
# Arithmetic left undone at the end of a line, as in 1 - 5/14.
UNDONE = re.compile(r"(?<=[:=] )(?=[\d.() /]*(?:[+*]|- ))[(\d][-+*/\d.() ]{2,200}(?<=[\d)])(?= *$)")
AND = re.compile(r"(?:(?<=\.\d)|(?<=\d[\d%,])) (?:and|et|ja) (?=-?[\d.])")
TITLE = re.compile(r"[^\s|]+(?:\|\S+)?(?: [^\s|]+(?:\|\S+)?)*")
COUNTED = re.compile(r" (?:compo|kompon|dimension|err)", re.I)
WRAPPED = re.compile(r"\s*Columns? (\d+)(?: (?:through|and) \d+)?:?\s*$")
SCALE = re.compile(r"\s*1\.0+(e[-+]\d+) *\*\s*$")  # MATLAB's common factor
A_LIST = re.compile(r"\[[^\[\]A-Za-df-hk-z]*\]")
A_LIST_OF_LISTS = re.compile(rf"\[(?:[\s,]*{A_LIST.pattern})+\s*\]")
LETTER = re.compile(r"[^\W\d_]|[{}$]")
PUNCTUATION = re.compile(r"[{},()\[\]]")

LabelTexts = tuple[str, ...]


class Printed(NamedTuple):
    start: int
    end: int
    text: str  # as the judge is to read it
    numbers: tuple[float, ...]
    near: LabelTexts  # its own label, its row and column, and what it is nested in
    far: LabelTexts  # headings above it. Both go from the outermost inwards.
    is_listed: bool = False  # one of a run of numbers that share a label


class _Heading(NamedTuple):
    indent: int
    text: str
    has_numbers: bool


@dataclass
class _Block:
    """Lines of numbers, one under another."""

    near: LabelTexts
    far: LabelTexts
    rows: list[list[Printed]] = field(default_factory=list)
    leads: list[str] = field(default_factory=list)
    is_wrapped: bool = False


def _label(text: str) -> str:
    return " ".join(text[-LONGEST_LABEL:].split())


def _counts(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and any(
        list(cells) == [str(n) for n in range(first, first + len(cells))] for first in (0, 1)
    )


def _together(rows: Sequence[Sequence[Printed]], near: LabelTexts, far: LabelTexts) -> Printed:
    text = "; ".join(" ".join(cell.text for cell in row) for row in rows)
    numbers = tuple(cell.numbers[0] for row in rows for cell in row)
    return Printed(rows[0][0].start, rows[-1][-1].end, f"[{text}]", numbers, near, far)


def _cells_over(found: list[re.Match[str]], header: str) -> list[re.Match[str]]:
    """A title for each number, or none if the line is no header of theirs."""
    most = len(found) + MOST_COLUMNS
    cells = list(islice(TITLE.finditer(header), most))
    if len(cells) < len(found):
        cells = list(islice(re.finditer(r"[^\s|]\S*", header), most))
    if 0 <= len(cells) - len(found) <= 2 and len(cells) > 1:
        return cells[-len(found) :]
    if 1 < len(cells) < len(found) and header.startswith(" "):  # each spans several columns
        return [[cells[0], *(c for c in cells if c.start() < n.end())][-1] for n in found]
    return []


class Reader:
    """Goes down the lines once."""

    def __init__(self, text: str, words: TableWords) -> None:
        self.numbers: list[Printed] = []
        self._text = text
        self._words = words
        self._runs = list[Printed]()
        self._blocks = list[_Block]()
        self._headings: list[_Heading] = []
        self._above: list[str] = []  # the lines of words just over the numbers in hand
        self._nested: list[str] = []  # the keys of the dicts that are open
        self._is_in_block = self._is_under_numbers = False
        self._scale = ""
        self._shape = (False, 0, False)
        self._wrapped: list[list[Printed]] = []  # the rows that wait for more columns
        start = 0
        lines = AND.sub(blank, without_noise(text)).split("\n")
        for line, following in zip(lines, [*lines[1:], ""], strict=True):
            as_printed = text[start : start + len(line)]
            self._indent = len(line) - len(as_printed.lstrip())
            self._line(line, start, following)
            start += len(line) + 1

    def arrays(self) -> Iterator[Printed]:
        """Every run of numbers, list in brackets and block of lines, and a block's columns."""
        yield from self._runs
        starts = [number.start for number in self.numbers]
        for found in (*A_LIST.finditer(self._text), *A_LIST_OF_LISTS.finditer(self._text)):
            inside = self.numbers[bisect(starts, found.start()) : bisect(starts, found.end() - 1)]
            if len(inside) > 1:
                yield _together([inside], inside[0].near, inside[0].far)
        for block in (block for block in self._blocks if len(block.rows) > 1 or block.is_wrapped):
            has_one_label = not any(block.leads[1:2])
            near = (*block.near, block.leads[0]) if has_one_label else block.near
            yield _together(block.rows, near, block.far)
            widths = set(map(len, block.rows))
            if len(widths) == 1 and 1 < min(widths) <= MOST_COLUMNS:
                for column in zip(*block.rows, strict=True):
                    title = () if column[0].is_listed else column[0].near[-1:]
                    array = _together([column], (*near, *title), block.far)
                    yield array._replace(is_listed=not title)

    def _line(self, line: str, start: int, following: str) -> None:
        if not line.strip():
            self._is_in_block = False
        elif wrapped := WRAPPED.match(line):
            self._is_in_block = False
            goes_on = wrapped[1] != "1" and self._blocks
            self._wrapped = list(self._blocks[-1].rows) if goes_on else []
        elif scale := SCALE.match(line):
            self._scale = scale[1]
        elif found := self._numbers_in(line, following):
            self._numbered(line, start, found)
        elif re.search(r"[\w{}]", line):
            self._worded(line)

    def _numbers_in(self, line: str, following: str) -> list[re.Match[str]]:
        if not re.search(r"\d", line) or (_counts(line.split()) and "." in following):
            return []
        named = self._words.odd_names.sub(blank, line)
        if (undone := UNDONE.search(named)) and value_of(undone[0]) is not None:
            return [*self._numbers_in(line[: undone.start()], following), undone]
        found = numerals_of(line).finditer(IN_A_LABEL.sub(blank, named))
        values = [number for number in found if not GOES_ON.match(line, number.end())]
        is_row_name = len(values) > 1 and values[0][0].isdigit() and not values[1][0].isdigit()
        has_header = self._above and not self._above[-1].rstrip().endswith(("=", ":"))
        if is_row_name and has_header and not line[values[0].end() : values[1].start()].strip(" |"):
            before = line[: values[0].start()].rstrip()
            return values if before.endswith(("[", "(", ":", "=")) else values[1:]
        return values

    def _leave(self, indent: int, has_numbers: bool, has_words: bool) -> None:
        """A heading holds for what is indented under it, and beside it until the next one."""

        def holds(heading: _Heading) -> bool:
            if heading.indent != indent:
                return heading.indent < indent
            if heading.has_numbers:
                return has_numbers and not has_words
            if has_words and heading.text.endswith(" =") and heading.text[0] != "=":
                return False
            return has_numbers or not self._is_under_numbers

        self._headings = list(filter(holds, self._headings))[-2 * MOST_HEADINGS :]

    def _worded(self, line: str) -> None:
        indent = self._indent
        label = self._nest(line)
        self._leave(indent, has_numbers=False, has_words=True)
        if self._is_under_numbers:
            self._end_table()
        del self._above[: 1 - MOST_HEADINGS]
        if label and not self._nested:
            self._headings.append(_Heading(indent, label, False))
            self._above.append(line[:LONGEST_HEADER])
        self._is_in_block = self._is_under_numbers = False
        self._scale = ""

    def _end_table(self) -> None:
        """Its titles say nothing of what follows."""
        titles = [_label(line) for line in self._above if not line.rstrip().endswith(":")]
        if self._shape[2]:
            self._headings = [heading for heading in self._headings if heading.text not in titles]
        self._above = []

    def _nest(self, gap: str) -> str:
        """Follows the braces in the text before a value, and gives what is left as its label."""
        begin, depth = 0, 0
        if self._nested or "{" in gap:
            for mark in PUNCTUATION.finditer(gap):
                depth = max(depth + (mark[0] in "([") - (mark[0] in ")]"), 0)
                if mark[0] == "{":
                    self._nested.append(_label(gap[begin : mark.start()]))
                elif mark[0] == "}" and self._nested:
                    self._nested.pop()
                elif not (mark[0] == "," and self._nested and not depth):
                    continue
                begin = mark.end()
                depth = 0
            del self._nested[: -2 * MOST_HEADINGS]
        return _label(gap if begin and not self._nested and "{" in gap else gap[begin:])

    def _titles(self, found: list[re.Match[str]]) -> tuple[list[LabelTexts], dict[str, str]]:
        """For each number of a table's row, the titles over it; and what is left of their lines."""
        titles: list[LabelTexts] = [()] * len(found)
        corners = {}
        for line in (line for line in self._above if not line.rstrip().endswith((":", "="))):
            if over := _cells_over(found, line):
                titles = [(*known, cell[0]) for known, cell in zip(titles, over, strict=True)]
                corners[_label(line)] = _label(line[: over[0].start()])
        return titles, corners

    def _names_after(self, gaps: list[str], rest: str) -> list[str]:
        """A name for each number, in `0.72 (no), 0.28 (yes)`."""
        if len(gaps) < 2 or not self._words.names_something(rest):
            return []
        names = [self._words.listed_in(gap, 1) for gap in (*gaps[1:], rest)]
        has_own_labels = any(re.search("[:=]", gap) for gap in gaps[1:])
        if has_own_labels or not all(names) or self._words.listed_in(_label(gaps[0]), 1):
            return []
        return [name for (name,) in names]

    def _names_before(self, lead: str, count: int) -> list[str]:
        """A name for each number, in `[yes, no]: [0.64, 0.36]` or under a line of the classes."""
        if count < 2:
            return []
        names = self._words.listed_in(lead[-LONGEST_LABEL:], count)
        if names or not self._above or self._words.names_something(lead):
            return names
        return self._words.listed_in(self._above[-1][-LONGEST_LABEL:], count)

    def _context(self, is_row: bool, corners: dict[str, str]) -> tuple[LabelTexts, LabelTexts]:
        """The labels near the line in hand, and the headings beside it."""
        far = [heading.text for heading in self._headings if heading.indent == self._indent]
        near = [heading.text for heading in self._headings if heading.indent < self._indent]
        if is_row:
            near += [text for text in map(_label, self._above) if text not in near]
        return tuple(corners.get(t, t) for t in near), tuple(corners.get(t, t) for t in far)

    def _numbered(self, line: str, start: int, found: list[re.Match[str]]) -> None:
        edges = [0, *(number.end() for number in found)]
        gaps = [line[edge : number.start()] for edge, number in zip(edges, found, strict=False)]
        rest = line[edges[-1] :]
        indent = self._indent
        after = self._names_after(gaps, rest)
        if after:
            gaps = [gaps[0], *[" "] * len(gaps[1:])]
            rest = ""
        has_lead = bool(re.search(r"\w", gaps[0]))
        is_one_run = not LETTER.search("".join(gaps[1:]))
        is_row = is_one_run and not re.search(r"[:=\[(]", gaps[0][-2:]) and not self._nested
        shape = has_lead, len(found), is_row
        if self._is_under_numbers and shape != self._shape and not (is_row and has_lead):
            self._end_table()
        self._shape = shape
        self._leave(indent, has_numbers=True, has_words=has_lead)
        titles, corners = self._titles(found) if is_row else ([()] * len(found), {})
        if is_one_run and not titles[0]:
            titles = [
                (name,) for name in after or self._names_before(gaps[0], len(found))
            ] or titles
        near, far = self._context(is_row, corners)
        unit = (_label(rest),) if LETTER.search(rest) and not re.search("[:={}]", rest) else ()
        runs = list[list[Printed]]()
        on_the_line = list[str]()
        labels: LabelTexts = ()
        for gap, number, title in zip(gaps, found, titles, strict=True):
            if not runs or LETTER.search(gap) or ":" in gap:
                own = self._nest(gap)
                earlier = self._nested or [*on_the_line[:1], *on_the_line[1:][-2:]]
                labels = (*near, *(unit if is_one_run else ()), *earlier, own)
                on_the_line.append(f"{own} {number[0]}" if number[0].isdigit() else own)
                runs.append([])
            counted = COUNTED.match(line, number.end())
            title += (line[counted.start() :].split()[0],) if counted else ()
            text = number[0] + self._scale
            if (value := value_of(text)) is not None:
                place = start + number.start(), start + number.end()
                runs[-1].append(Printed(*place, text, (value,), (*labels, *title), far))
        self._nest(rest)
        self._keep([run for run in runs if run], bool(titles[0]))
        lead = _label(gaps[0]) if has_lead else ""
        self._join_block(runs[0] if is_one_run else [], lead, (*near, *self._nested), far)
        if has_lead and not self._nested:
            self._headings.append(_Heading(indent, lead, True))
        self._is_under_numbers = True

    def _keep(self, runs: list[list[Printed]], has_titles: bool) -> None:
        for run in runs:
            if len(run) > 1:
                shared = run[0].near if not has_titles else _shared(run[0].near, run[-1].near)
                self._runs.append(_together([run], shared, run[0].far))
                if not has_titles:
                    run[:] = [cell._replace(is_listed=True) for cell in run]
            self.numbers += run

    def _join_block(self, row: list[Printed], lead: str, near: LabelTexts, far: LabelTexts) -> None:
        block = self._blocks[-1] if self._blocks else None
        if row and block and self._wrapped:
            self._wrapped.pop(0).extend(row)
            block.is_wrapped = True
        elif row:
            goes_on = block and self._is_in_block and "=" not in lead
            if not (
                block
                and goes_on
                and (not lead or (block.leads[-1] and len(row) == len(block.rows[-1])))
            ):
                block = _Block(near, far)
                self._blocks.append(block)
            block.rows.append(list(row))
            block.leads.append(lead)
        self._is_in_block = bool(row)


def _shared(first: LabelTexts, last: LabelTexts) -> LabelTexts:
    return tuple(label for label in first if label in last)
