"""Octave's text format, which `save` writes by default whatever the extension."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

import numpy as np

from bayesdash.reading.formats.matlab import Variable, join
from bayesdash.reading.formats.text import as_lines, ascii_of, survey
from bayesdash.reading.options import ReadingOptions
from bayesdash.reading.raw import RawTable, damaged_as

FIELD = re.compile(r"# (\w+): (.*?)\s*$")
MATRIX = re.compile(r"(global )?((bool|float|u?int\d+) )?matrix")


def recognises(start: bytes) -> bool:
    return bool(re.search(rb"^# name: \S+\n# type: ", ascii_of(start), re.M))


def read(file: BinaryIO, options: ReadingOptions) -> RawTable:
    with damaged_as("Octave"), as_lines(file, survey(file, options).encoding) as lines:
        variables = _variables(lines, options)
    return join(variables, options)


def _variables(lines: Iterator[str], options: ReadingOptions) -> dict[str, Variable]:
    variables: dict[str, Variable] = {}
    fields = dict[str, str]()
    labels = list[str]()
    size = 0
    for found in filter(None, map(FIELD.match, lines)):
        key, value = found.groups()
        fields[key] = value
        if key == "name" and value != "<cell-element>":
            labels = variables[value] = []
            options.require_shape(1, len(variables))
        elif key == "length":
            options.require_texts(len(labels))
            options.require_shape(size := size + 1, 1)
            labels.append(next(lines).strip())
        elif key in ("columns", "ndims") and MATRIX.fullmatch(fields["type"]):
            # Under "ndims" the cells come one to a line, column after column.
            given = (fields["rows"], value) if key == "columns" else next(lines).split()
            rows, columns, *deeper = map(int, given)
            if deeper or min(rows, columns) < 1:
                continue
            options.require_shape(size := size + rows * columns, 1)
            shape = (rows, columns) if key == "columns" else (rows * columns, 1)
            variables[fields["name"]] = _cells(lines, *shape).reshape(rows, columns, order="F")
    return variables


def _cells(lines: Iterator[str], rows: int, columns: int) -> np.ndarray:
    cells = (line.replace("NA", "nan").split() for line in islice(lines, rows))
    return np.fromiter(cells, np.dtype((float, (columns,))), rows)
