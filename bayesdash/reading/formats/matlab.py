"""MATLAB's binary .mat files: one matrix, or X and y."""

import math
from typing import BinaryIO

import numpy as np

from bayesdash.core.errors import DataError
from bayesdash.core.table import Floats
from bayesdash.locale import Text
from bayesdash.reading.options import Options
from bayesdash.reading.raw import RawColumn, RawTable, damaged_as

NUMERIC = ("double", "single", "logical", "int", "uint")


def recognises(start: bytes) -> bool:
    return start.startswith(b"MATLAB ") and b"MAT-file" in start[:32]


def read(file: BinaryIO, options: Options) -> RawTable:
    from scipy.io import loadmat, whosmat

    if file.read(10) == b"MATLAB 7.3":
        raise DataError("MATLAB 7.3 files cannot be read. Save it again with the option -v7.")
    with damaged_as("MATLAB"):
        shapes = {name: shape for name, shape, kind in whosmat(file) if kind.startswith(NUMERIC)}
        options.require_shape(sum(math.prod(shape) for shape in shapes.values()), 1)
        found = loadmat(file, variable_names=list(shapes))
        matrices = {name: found[name].astype(float, casting="safe") for name in shapes}
    return join(matrices, options)


def join(variables: dict[str, Floats], options: Options) -> RawTable:
    """The matrix that `sheet` names or the largest, with its vector of classes if it has one."""
    matrices = {
        name: value for name, value in variables.items() if value.ndim == 2 and value.size > 1
    }
    if not matrices or options.sheet not in (None, *matrices):
        raise DataError(
            "No such matrix of numbers was found. Save one matrix, or X and y. Matrices here: {names}.",
            names=list(matrices) or None,
        )
    name = str(
        options.sheet or ("X" if "X" in matrices else max(matrices, key=lambda n: matrices[n].size))
    )
    matrix = matrices[name]
    options.require_shape(*matrix.shape)
    columns = [RawColumn("", np.array(column)) for column in matrix.T]
    used = [name]
    vectors = [
        n
        for n, value in matrices.items()
        if n != name and value.size == len(matrix) and 1 in value.shape
    ]
    for vector in sorted(vectors, key=lambda n: n.lower() != "y")[:1]:
        columns.append(RawColumn(vector, matrices[vector].ravel(), role="class"))
        used.append(vector)
    choices = tuple(n for n, value in matrices.items() if 1 not in value.shape)
    return RawTable(columns, Text("the variables {names}", names=used), sheets=choices)
