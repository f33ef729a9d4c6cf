"""Weka's ARFF files, dense and sparse."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO

import arff
import numpy as np

from bayesdash.core.errors import DataError
from bayesdash.locale import Text
from bayesdash.reading.formats.text import as_lines, ascii_of, survey
from bayesdash.reading.options import ReadingOptions
from bayesdash.reading.raw import RawColumn, RawTable, SpeltCells, WordCollector, damaged_as

QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.I)
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|[^%])*+")
VALUE = re.compile(rf"{QUOTED}|[^\s,]+")
BATCH_CELLS = 2**17


def recognises(start: bytes) -> bool:
    return bool(re.search(rb"^[ \t]*@relation\s", ascii_of(start), re.I | re.M))


class _Lines:
    """The file's lines, in the part of Weka's grammar that the library knows."""

    def __init__(self, lines: Iterable[str], options: ReadingOptions) -> None:
        self.lines, self.options = lines, options
        self.number = 0
        self.text = ""
        self.attributes = 0
        self.declared = 0

    def __iter__(self) -> Iterator[str]:
        for line in self.lines:
            self.number += 1
            if "%" in line and (found := BEFORE_COMMENT.match(line)):
                line = found[0]
            self.text = line = line.strip()
            if line.startswith("@"):
                yield self._declaration(line)
            elif line.startswith("{") or not (" " in line or "\t" in line or line.endswith(",")):
                yield line
            else:
                yield ",".join(VALUE.findall(line))

    def _declaration(self, line: str) -> str:
        if not (found := ATTRIBUTE.match(line)):
            return "@relation table" if line.lower().startswith("@relation") else line
        self.attributes += 1
        self.declared += line.count(",")
        self.options.require_shape(1, self.attributes)
        self.options.require_texts(self.declared)
        # The library would cut the decimals off an `integer`, and knows no `date`.
        kind = re.sub(r"(?i)^(integer|real|numeric)\b.*", "numeric", found[2])
        return f"@attribute {found[1]} {re.sub(r'(?i)^date.*', 'string', kind)}"


def read(file: BinaryIO, options: ReadingOptions) -> RawTable:
    encoding, line_count, *_rest = survey(file, options)
    with damaged_as("ARFF"), as_lines(file, encoding) as text:
        lines = _Lines(text, options)
        try:
            parsed = arff.load(iter(lines), return_type=arff.DENSE_GEN)
            options.require_shape(line_count - lines.number, len(parsed["attributes"]))
            columns = _columns(parsed["attributes"], parsed["data"], options)
        except arff.ArffException as fault:
            raise DataError(
                "Line {line} (“{text}”) does not fit the ARFF header. Correct it, or declare its "
                "values. Weights and relational attributes cannot be read.",
                line=lines.number,
                text=lines.text[:60],
            ) from fault
    return RawTable(columns, Text("an ARFF file"))


def _columns(
    attributes: list[Any], rows: Iterator[list[Any]], options: ReadingOptions
) -> list[RawColumn]:
    numbers = {at: [np.empty(0)] for at, (_, kind) in enumerate(attributes) if kind == "NUMERIC"}
    words = WordCollector(options)
    count = 0
    while batch := list(islice(rows, BATCH_CELLS // len(attributes))):
        options.require_shape(count := count + len(batch), len(attributes))
        for at, cells in enumerate(zip(*batch, strict=True)):
            if at in numbers:
                numbers[at].append(np.array(cells, float))
            else:
                words.add(at, np.array(cells, object))
    return [
        RawColumn(name, np.concatenate(numbers.pop(at)), "numeric")
        if at in numbers
        else _of_words(name, words.pop(at), kind)
        for at, (name, kind) in enumerate(attributes)
    ]


def _of_words(name: str, cells: SpeltCells, declared: str | list[str | None]) -> RawColumn:
    if declared == "STRING":
        return RawColumn(name, cells, "string")
    return RawColumn(name, cells, "nominal", tuple(filter(None, declared)))
