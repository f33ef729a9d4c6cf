"""A tree printed as a dict, as rules or as indented text, read as the rules of its leaves."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bayesdash.marking.finding.numerals import without_noise
from bayesdash.marking.finding.words import TableWords, Word

MARKS = re.compile(r"[{},;\n]")
TALLY = re.compile(r"[(\[][^()\[\]]*\d[^()\[\]]*[)\]]\s*$")  # as in Weka's `yes (4.0)`
ARROW = re.compile(r"[-=]{1,9}>|→")
DENIAL = re.compile(r"[!~]=|≠|\b(?:not|or|ou|pas|või|mitte)\b", re.I)
SIGNS = ("<", "<=", "≤", ">", ">=", "≥")
LONGEST_PART, DEEPEST = 400, 50


class Condition(NamedTuple):
    column: str
    level: str | None = None
    threshold: float | None = None
    is_above: bool = False


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    label: int


@dataclass
class PrintedTree:
    start: int
    end: int = 0
    rules: dict[Rule, None] = field(default_factory=dict)  # a set that keeps its order


class _Part(NamedTuple):
    """A line, or one entry of a dict."""

    depth: tuple[int, int]  # in braces, and then in indentation
    start: int
    end: int
    text: str


class _Path(NamedTuple):
    """What some parts have said on the way down."""

    conditions: tuple[Condition, ...] = ()
    column: str | None = None  # named, and waiting for its value
    label: int | None = None


def _parts(text: str) -> Iterator[_Part]:
    begin, braces, indent = 0, 0, 0
    for mark in MARKS.finditer(text + "\n"):
        if mark[0] == "," and not braces:
            continue
        part = text[begin : mark.start()]
        if begin == 0 or text[begin - 1] == "\n":
            indent = len(re.split(r"[\w<>]", part, maxsplit=1)[0])
        if part.strip():
            yield _Part((braces, 0 if braces else indent), begin, mark.start(), part[:LONGEST_PART])
        braces = max(braces + (mark[0] == "{") - (mark[0] == "}"), 0)
        begin = mark.end()


def _cut(column: str, sign: str, number: float) -> Condition:
    """x < v is x ≤ the number just under v."""
    threshold = math.nextafter(number, -math.inf) if sign in ("<", ">=", "≥") else number
    return Condition(column, threshold=threshold, is_above=sign in (">", ">=", "≥"))


def _further(path: _Path, words: list[Word], has_arrow: bool) -> _Path | None:
    """None if the words are no part of a tree."""
    conditions = path.conditions
    column = path.column
    label = None
    sign = ""
    for word in words:
        if label is not None and (word.number is not None or word.label is not None or word.values):
            return None
        if word.text in SIGNS:
            sign = word.text if not word.values else ""
        if column and (level := word.value_of(column)):
            conditions = (*conditions, Condition(column, level))
            column = None
        elif column and word.number is not None and sign:
            conditions = (*conditions, _cut(column, sign, word.number))
            column = None
            sign = ""
        elif column and word.text in ("0", "1") and word.label is None:
            conditions = (*conditions, Condition(column, word.text))
            column = None
        elif word.column:
            column = word.column
        elif word.label is not None:
            label = word.label
        elif len(word.values) == 1 and has_arrow:
            conditions = (*conditions, Condition(*word.values[0]))
        elif word.values:
            return None
    return _Path(conditions, column, label)


def printed_trees(text: str, words: TableWords, features: int) -> list[PrintedTree]:
    trees = [PrintedTree(0)]
    stack = list[tuple[_Part, _Path, bool]]()
    for part in _parts(without_noise(text)):
        if not (words.names_something(part.text) or re.search("[<>≤≥]", part.text)):
            continue
        said = words.of(ARROW.sub(" ", TALLY.sub("", part.text)))
        known = [word for word in said if word.column or word.values or word.label is not None]
        if not known and not any(word.text in SIGNS for word in said):
            continue
        while stack and stack[-1][0].depth >= part.depth:
            # A column may stand level with its own branches.
            above, _path, is_a_column = stack[-1]
            if is_a_column and above.depth == part.depth and not (known and known[0].column):
                break
            stack.pop()
        parent = stack[-1][1] if stack else _Path()
        path = _further(parent, said, bool(ARROW.search(part.text)))
        if DENIAL.search(part.text) or len(stack) > DEEPEST:
            path = None
        added = len(path.conditions) - len(parent.conditions) if path else 0
        is_a_prediction = added == features > 2
        if path is None or is_a_prediction or (path.label is not None and not path.conditions):
            trees.append(PrintedTree(part.end))
            stack.clear()
        elif path.label is None:
            stack.append((part, path, not added))
        else:
            rule = Rule(path.conditions, path.label)
            if rule in trees[-1].rules:
                trees.append(PrintedTree(part.start))  # it is printed a second time
            if not trees[-1].rules:
                first = stack[0][0] if stack else part
                trees[-1].start = text.rfind("\n", 0, first.start) + 1
            trees[-1].rules[rule] = None
            trees[-1].end = part.end + len(re.split(r"[^}]", text[part.end :][:99])[0])
    return [tree for tree in trees if len(tree.rules) > 1]
