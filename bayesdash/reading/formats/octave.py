"""Octave's text format, which `save` writes by default whatever the extension."""

import re
from typing import BinaryIO

import numpy as np

from bayesdash.reading.formats.matlab import join
from bayesdash.reading.formats.text import ascii_of, read_text
from bayesdash.reading.options import Options
from bayesdash.reading.raw import RawTable, damaged_as

MATRIX = re.compile(
    r"^# name: (\S+)\n# type: (?:bool |float )?matrix\n# rows: (\d+)\n# columns: (\d+)\n([^#]*)",
    re.M,
)


def recognises(start: bytes) -> bool:
    return bool(re.search(rb"^# name: \S+\n# type: ", ascii_of(start), re.M))


def read(file: BinaryIO, options: Options) -> RawTable:
    variables = {}
    with damaged_as("Octave"):
        for name, rows, columns, cells in MATRIX.findall(read_text(file, options)):
            options.require_shape(int(rows) * int(columns), 1)
            values = np.fromstring(cells.replace("NA", "nan"), sep=" ")
            variables[name] = values.reshape(int(rows), int(columns))
    return join(variables, options)
