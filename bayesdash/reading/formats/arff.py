"""Weka's ARFF files, dense and sparse."""

import re
from typing import BinaryIO

import arff
import numpy as np

from bayesdash.core.errors import DataError
from bayesdash.locale import Text
from bayesdash.reading.formats.text import ascii_of, read_text
from bayesdash.reading.options import Options
from bayesdash.reading.raw import RawColumn, RawTable, Words, damaged_as

ATTRIBUTE = re.compile(r"""^[ \t]*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)[ \t]*(.*)$""", re.I | re.M)


def recognises(start: bytes) -> bool:
    return bool(re.search(rb"^[ \t]*@relation\s", ascii_of(start), re.I | re.M))


def _plain_attribute(found: re.Match[str]) -> str:
    """The library would cut the decimals off an `integer`, and knows no `date`."""
    kind = re.sub(r"(?i)^(integer|real|numeric)\b.*", "numeric", found[2].strip())
    return f"@attribute {found[1]} {re.sub(r'(?i)^date.*', 'string', kind)}"


def read(file: BinaryIO, options: Options) -> RawTable:
    text, count = ATTRIBUTE.subn(_plain_attribute, read_text(file, options))
    options.require_shape(text.count("\n") - count, count)
    with damaged_as("ARFF"):
        try:
            parsed = arff.loads(re.sub(r"(?i)@relation\s.*", "@relation table", text, count=1))
        except arff.ArffException as fault:
            raise DataError(
                "Line {line} does not fit the ARFF header. Correct it, or declare its values.",
                line=fault.line,
            ) from fault
    columns = []
    for (name, kind), cells in zip(
        parsed["attributes"], zip(*parsed["data"], strict=True), strict=False
    ):
        if kind == "NUMERIC":
            columns.append(RawColumn(name, np.array(cells, float), "numeric"))
        elif kind == "STRING":
            columns.append(RawColumn(name, Words.of(cells), "nominal", role="label"))
        else:
            columns.append(RawColumn(name, Words.of(cells), "nominal", tuple(kind)))
    return RawTable(columns, Text("an ARFF file"))
