"""Which delimiter a text uses. Titles and decimal commas mislead a general sniffer."""

import csv
import re
from collections import Counter
from itertools import islice

from bayesdash.locale import Text
from bayesdash.reading.layout import HEAD_ROWS, Row, extent
from bayesdash.reading.numerals import is_number
from bayesdash.reading.options import DELIMITERS

DELIMITER_NAMES = {
    "tab": Text("tabs"),
    "semicolon": Text("semicolons"),
    "pipe": Text("vertical bars"),
    "comma": Text("commas"),
    "space": Text("spaces"),
}
SEP_LINE = re.compile(r'"?sep=([\t;|, ])"?[;,]*\s*', re.IGNORECASE)
BRACKETED = re.compile(r'\([^()"\t;]*\)')  # the bar in P(yes|sunny) is no delimiter


def split(lines: list[str], delimiter: str) -> tuple[list[Row], list[int]]:
    """The first rows, and the number of lines before each."""
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip(" \r\n") for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, starts = [], [0]
    for row in islice(reader, HEAD_ROWS):
        rows.append(row)
        starts.append(reader.line_num)
    return rows, starts


def _regularity(rows: list[Row]) -> float:
    """The share of rows that split into the usual number of cells."""
    rows = [row for row in rows if any(row)]
    widths = Counter(len(row) for row in rows if extent(row) > 1)
    padding = [row[0].endswith((",", ";")) for row in rows]
    if not widths or 2 * sum(padding) > len(rows):
        return 0
    # Rows that split at all count for half, so that a ragged file still names its delimiter.
    return (max(widths.values()) + widths.total()) / (2 * len(rows))


def guess_delimiter(lines: list[str]) -> str:
    """The first in DELIMITERS that splits about as regularly as any."""
    lines = [BRACKETED.sub("()", line) for line in lines]
    rows = {mark: split(lines, mark)[0] for mark in DELIMITERS.values()}
    scores = {mark: _regularity(found) for mark, found in rows.items()}
    with_commas = [cell for row in rows[" "][1:] for cell in row if "," in cell]
    if scores[" "] >= scores[","] and all(map(is_number, with_commas)):
        scores[","] = 0
    good_enough = min(0.75 * max(scores.values()), 0.6)
    if scores[" "] > max(scores["\t"], 0.99) and scores["\t"] < 0.9:
        scores["\t"] = 0  # tabs used to line columns up
    return next(mark for mark, score in scores.items() if score >= good_enough)
