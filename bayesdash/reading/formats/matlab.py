"""MATLAB's binary .mat files: one matrix, or X and y."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any, BinaryIO

import numpy as np

from bayesdash.core.errors import DataError, Notice
from bayesdash.locale import Text
from bayesdash.reading.formats.isolated import ask_worker
from bayesdash.reading.options import ReadingOptions
from bayesdash.reading.raw import RawColumn, RawTable, SpeltCells

Variable = np.ndarray | list[Any]  # a matrix, or a column of labels


def recognises(start: bytes) -> bool:
    return start.startswith(b"MATLAB ") and b"MAT-file" in start[:32]


def read(file: BinaryIO, options: ReadingOptions) -> RawTable:
    if file.read(10) == b"MATLAB 7.3":
        raise DataError("MATLAB 7.3 files cannot be read. Save it again with the option -v7.")
    size, variables = ask_worker("matlab", "MATLAB", file, options, options.most_cells)
    options.require_shape(size, 1)
    return join(variables, options)


def join(variables: Mapping[str, Variable], options: ReadingOptions) -> RawTable:
    """The matrix that `sheet` names or the largest, with its vector of classes if it has one."""
    matrices = {
        name: value
        for name, value in variables.items()
        if isinstance(value, np.ndarray) and value.ndim == 2 and value.size > 1
    }
    if not matrices or options.sheet not in (None, *matrices):
        raise DataError(
            "No such matrix of numbers was found. Save one matrix, or X and y. "
            "Matrices here: {names}.",
            names=list(matrices) or None,
        )
    name = str(
        options.sheet or ("X" if "X" in matrices else max(matrices, key=lambda n: matrices[n].size))
    )
    matrix = matrices[name]
    notices = []
    vectors: dict[str, Variable] = {n: m.ravel() for n, m in matrices.items() if 1 in m.shape}
    vectors |= {n: v for n, v in variables.items() if isinstance(v, list) and len(v) > 1}
    vectors.pop(name, None)
    by_column = [n for n, v in vectors.items() if len(v) == matrix.shape[1] > len(matrix)]
    if len(matrix) == 1 or (by_column and len(matrix) not in map(len, vectors.values())):
        matrix = matrix.T
        notices.append(Notice("Each column of {name} is read as a row of the table.", name=name))
    options.require_shape(*matrix.shape)
    columns = [RawColumn("", _numbers(column)) for column in matrix.T]
    used = [name]
    if fitting := [n for n, vector in vectors.items() if len(vector) == len(matrix)]:
        partner = name.lower().replace("x", "y", 1)  # Xtest goes with ytest
        used.append(max(fitting, key=lambda n: SequenceMatcher(None, partner, n.lower()).ratio()))
        labels = vectors[used[1]]
        cells = SpeltCells.of(labels) if isinstance(labels, list) else _numbers(labels)
        columns.append(RawColumn(used[1], cells, role="class"))
    if unused := [n for n in matrices | vectors if n not in used]:
        notices.append(Notice("Variables that are not read: {names}.", names=unused))
    choices = tuple(n for n, value in matrices.items() if 1 not in value.shape)
    return RawTable(columns, Text("the variables {names}", names=used), notices, choices)


def _numbers(column: np.ndarray) -> np.ndarray:
    """Octave's NA is a NaN with bits of its own, which would warn in arithmetic."""
    with np.errstate(invalid="ignore"):
        return np.where(np.isnan(column), np.nan, column.astype(float))
