"""Finding an answer that is a name: the predicted class, or the best attribute.

A name is right by chance too often for its value to say anything, so the label alone decides.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bayesdash.marking.finding.labels import Labels, Said
from bayesdash.marking.finding.numerals import blank, without_noise
from bayesdash.marking.finding.vocabulary import SAYS_NO, SAYS_YES
from bayesdash.marking.finding.wanted import Wanted
from bayesdash.marking.finding.words import Word

LONGEST_LINE = 400
IS_TRUE, IS_FALSE = r"\btrue\W*$", r"\bfalse\W*$"
MAY_BE_A_SENTENCE = re.compile("|".join((SAYS_NO, SAYS_YES, IS_TRUE, IS_FALSE)), re.I)
LETTER = re.compile(r"[^\W\d_eE]")
REASON = re.compile(
    r" (?:with|avec) (?:a |une )?(?:prob|score|post|gain)"
    r"| (?:because|since|rather than|instead of|car|parce que|plutôt que|au lieu de|sest|kuna) "
)
NO_STATEMENT = re.compile(
    r"\b(?:if|whether|did)\b|%|\b(?:with|avec) (?:a |une )?prob|^[^,;]*[:=] *[\d.,e-]+$", re.I
)
A_CHOICE = ("or", "ou", "või")
ASKS = re.compile(r"\?\s+\w+\W*$")  # Do we play? No
# => no; 0.28 0.72 -> no
CONCLUDES = re.compile(r"^\s*=+>|\.\d[\d.e%-]*\]? *(?:[-=]>|\||(?<=\])) +\w+\W*$")
A_LIST = re.compile(r"\[[^\[\]]*,[^\[\]]*,[^\[\]]*\]")
STATED = re.compile(r"[:=>]|\b(?:is|est|on|class\w*|klass)\b", re.I)
A_RULE = re.compile(r"\b(?:then|alors|siis)\b", re.I)
DECIDED = Word("", role="decision")
CLAUSE = re.compile(r"(?:[^,;().]|(?<=\w)\([^()]*\)|,(?=\d)|\.(?! [A-Z]\w* ))+")


class Name(NamedTuple):
    start: int
    end: int
    word: Word
    said: list[Word]  # before it in its clause or, if it stands alone, on the line above
    context: tuple[str, ...]  # the lines above, and its own


def _sentence(line: str, labels: Labels) -> tuple[re.Match[str], Word] | None:
    """`We do not play`, or `wait? True`."""
    if NO_STATEMENT.search(line):
        return None
    for pattern, name in ((SAYS_NO, "no"), (SAYS_YES, "yes"), (IS_FALSE, "no"), (IS_TRUE, "yes")):
        (word,) = labels.words.of(name)
        if word.label is not None and (found := re.search(pattern, line, re.I)):
            is_a_boolean = pattern in (IS_FALSE, IS_TRUE)
            roles = {other.role for other in labels.words.of(line[: found.start()])[-1:]}
            return (found, word) if not is_a_boolean or roles & {"class", "decision"} else None
    return None


def _names_on(line: str, start: int, above: list[str], labels: Labels) -> Iterator[Name]:
    before: list[Word] = []
    for clause in CLAUSE.finditer(A_LIST.sub(blank, line)):
        words = labels.words.of(REASON.split(clause[0])[0])
        is_a_header = sum(word.label is not None and word.number is None for word in words[-2:]) > 1
        is_undecided = any(word.text in A_CHOICE or word.role == "not" for word in words[-2:-1])
        is_a_name = words and (words[-1].label is not None or words[-1].column)
        if is_a_name and not (is_a_header or is_undecided):
            said = words[:-1] or ([] if before else labels.words.of(above[-1]))
            is_asked = ASKS.search(clause[0]) and any(word.role == "class" for word in said)
            is_concluded = is_asked or CONCLUDES.search(clause[0])
            if is_concluded or (before and before[0].role == "decision"):
                said = [DECIDED, *said]
            place = start + clause.start() + REASON.split(clause[0])[0].rfind(words[-1].text)
            yield Name(place, place + len(words[-1].text), words[-1], said, (*above, line))
        before += words


def _column_of_decisions(line: str, labels: Labels) -> int | None:
    """Counted from the right, if this is the header of a table of predictions."""
    titles = [labels.words.of(title) for title in line.split()]
    if len(titles) < 2 or re.search(r"[:=,]", line):
        return None
    places = [at for at, words in enumerate(titles) if words and words[0].role == "decision"]
    is_a_confusion = places == [0] and titles[-1] and titles[-1][0].label is not None
    return places[0] - len(titles) if places and not is_a_confusion else None


def _in_a_table(line: str, start: int, column: int, labels: Labels) -> Name | None:
    cells = list(re.finditer(r"\S+", line))
    words = labels.words.of(cells[column][0]) if len(cells) >= max(-column, 2) else []
    if len(words) != 1 or words[0].label is None:
        return None
    row = f"row {line}" if cells[0][0].isdigit() else line
    return Name(
        start + cells[column].start(), start + cells[column].end(), words[0], [DECIDED], (row,)
    )


def names_in(text: str, labels: Labels) -> Iterator[Name]:
    """Each class or column that ends a clause."""
    start = 0
    above = ["", ""]
    column = None
    for whole in without_noise(text).split("\n"):
        line = whole[:LONGEST_LINE]
        has_words = LETTER.search(whole)
        if column and (name := _in_a_table(line, start, column, labels)):
            yield name
        elif (has_words or len(line.split()) == 1) and not A_RULE.search(line):
            column = None if "." in line else _column_of_decisions(line, labels)
            yield from _stated_on(line, start, above, labels)
            above = [above[-1], line] if has_words else above
        start += len(whole) + 1


def _stated_on(line: str, start: int, above: list[str], labels: Labels) -> list[Name]:
    names = []
    if labels.words.names_something(line):
        names = list(_names_on(line, start, above, labels))
    if not names and MAY_BE_A_SENTENCE.search(line) and (sentence := _sentence(line, labels)):
        found, word = sentence
        return [Name(start + found.start(), start + found.end(), word, [DECIDED], (*above, line))]
    return names


def _only(names: list[Name]) -> Name | None:
    return names[-1] if len({(name.word.label, name.word.column) for name in names}) == 1 else None


def _roles(name: Name) -> set[str]:
    return {word.role for word in name.said}


def decision(names: list[Name], wanted: Wanted, labels: Labels) -> Name | None:
    """Of several decisions that differ, the one that is said to be for the question's row."""

    def has_its_number(said: Said) -> bool:
        return wanted.row is not None and said.row == wanted.row - counts_from_zero

    def is_about(name: Name, lines: int) -> bool:
        said = labels.said(name.context[-lines:])
        has_row = len(said.values) > 1 or has_its_number(said)
        return has_row and not wanted.is_of_another_row(said)

    def may_be(name: Name) -> bool:
        said = labels.said(name.context[-1:])
        is_a_value = name.said and name.word.value_of(name.said[-1].column)
        is_other = wanted.is_of_another_row(said) or (
            None not in (said.row, wanted.row) and not has_its_number(said)
        )
        is_unsmoothed = said.is_smoothed is False and wanted.is_smoothed
        is_given = _roles(name) & {"truth", "quoted"}
        return not (is_a_value or is_other or is_unsmoothed or is_given)

    def follows_another_row(name: Name) -> bool:
        """With a class, the line above is only the table's last row."""
        above = labels.said(name.context[-2:-1])
        return len(above.values) > 1 and above.label is None and wanted.is_of_another_row(above)

    counts_from_zero = any(labels.said(name.context).row == 0 for name in names)
    classes = [name for name in names if name.word.label is not None and may_be(name)]
    stated = [name for name in classes if "decision" in _roles(name)]
    for lines in (1, 2, 3):
        if about := [name for name in stated if is_about(name, lines)]:
            return _only(about)
    if stated:
        return _only([name for name in stated if not follows_another_row(name)])
    of_the_class = [
        name
        for name in classes
        if name.said
        and name.said[-1].role in ("class", "")
        and "class" in _roles(name)
        and not any(word.kinds for word in name.said)
        and (STATED.search(name.context[-1]) or len(name.context[-1].split()) == 1)
        and (len(labels.said(name.context[-1:]).values) < 2 or re.search("[-=]>", name.context[-1]))
    ]
    alone = [
        name
        for name in classes
        if len(labels.words.of(name.context[-1])) == 1 and name.word.number is None
    ]
    return _only(of_the_class) if of_the_class else _only(alone)


def best_attribute(names: list[Name], wanted: Wanted, labels: Labels) -> Name | None:
    """The root's is the first that is called best."""
    stated = [name for name in names if name.word.column and "best" in _roles(name)]
    if not wanted.values:
        return stated[0] if stated else None
    at_the_node = [
        n for n in stated if wanted.values.items() <= dict(labels.said(n.context).values).items()
    ]
    return at_the_node[0] if at_the_node else None
