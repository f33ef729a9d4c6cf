"""With megabytes=1 the limits are 100,000 cells, 20,000 in a sheet, and 8,000 different texts."""

import sys

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csc_matrix

from bayesdash import load
from tests.notices import said
from tests.reading import writers
from tests.reading.tables import ROWS, refusal

ARFF = "@relation r\n" + "".join(f"@attribute a{n} real\n" for n in range(100)) + "@data\n"
IDS = "".join(f"s{n}\n" for n in range(8002))
TOO_LARGE = {
    "bytes": (b"1,2\n" * 2**19, "holds 2 MB"),
    "cells": (b"1,2\n" * 50_001, "100,002 cells"),
    "cells, mixed line ends": (b"1,2\n1,2\r" * 30_000, "the limit is 100,000"),
    "columns": (writers.text([range(2001)] * 2), "2001 columns"),
    "texts": (IDS, "8000 different texts"),
    "long texts": ("".join(f"s{n:0160}\n" for n in range(1000)), "different texts"),
    "numbers as texts": ("D#a,C#b\n" + "".join(f"{n},1\n" for n in range(8002)), "different texts"),
    "long line": (b"1," * 2**17, "too long"),
    "frame": (pd.DataFrame(np.zeros((50_001, 2))), "100,002 cells"),
    "sparse ARFF": (ARFF + "{}\n" * 100_000, "10,000,000 cells"),
    "ARFF texts": ("@relation r\n@attribute a string\n@data\n" + IDS, "different texts"),
    "Octave": ("# name: X\n# type: matrix\n# rows: 99999\n# columns: 99999\n", "cells"),
    "compressed mat": (writers.matlab(True, X=np.zeros((1000, 101))), "101,000 cells"),
    "sparse mat": (writers.matlab(X=csc_matrix((10**6, 1000))), "1,000,000,000 cells"),
    "unpacked": (writers.xlsx(ROWS, " " * 2**21), "Unpacked, the workbook holds 3 MB"),
    "sheet cells": (writers.xls(ROWS, [(9999, 3, 1)]), "40,000 cells"),
}
VAST = {
    "xlsx": writers.xlsx(ROWS, '<row r="1000000"><c r="Z1000000"><v>1</v></c></row>'),
    "xls": writers.xls(ROWS, [(65_535, 255, 1)]),
    "ods": writers.ods(ROWS, writers.ods_row([1], down=50_000, across=1000)),
}


@pytest.mark.parametrize("case", TOO_LARGE)
def test_each_limit_is_named(case):
    source, cause = TOO_LARGE[case]
    assert cause in refusal(source, megabytes=1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps the worker's memory")
@pytest.mark.parametrize("case", VAST)
def test_a_small_file_of_a_vast_sheet_is_never_laid_out(case):
    assert "more memory than the limit of 20 MB" in refusal(VAST[case], megabytes=1)


def test_a_table_at_the_limit_is_read():
    assert load(b"a,b\n" + b"1,2\n" * 50_000, megabytes=1).frame.shape == (50_000, 2)


def test_classes():
    frame = pd.DataFrame({"a": 0.5, "b": list(range(101)) * 2})
    assert "101 values" in refusal(frame, target="b")
    assert len(load(frame[frame["b"] < 100], target="b").classes) == 100


def test_values_of_a_nominal_column():
    frame = pd.DataFrame({"a": [f"v{n}" for n in range(1001)] * 2, "b": 0.5, "class": "p"})
    assert "more than 1000 values: a" in said(load(frame))
    assert "too many" in refusal(frame, features=["a"])
