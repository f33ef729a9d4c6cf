"""What a program hands over in place of a file: arrays, lists, dicts and open files."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from bayesdash.core.errors import DataError
from bayesdash.reading.options import LOCAL_MEGABYTES

ARRAYS = (np.ndarray, pd.api.extensions.ExtensionArray, pd.Index, list, tuple)
IN_MEMORY = (*ARRAYS, Mapping, pd.Series, pd.DataFrame)


def content_of(source: Any) -> Any:
    """An open file's bytes, as it can be read only once. Anything else stays as it is."""
    if not callable(getattr(source, "read", None)):
        return source
    try:
        content = source.read(LOCAL_MEGABYTES * 2**20 + 1)
    except (OSError, ValueError) as fault:
        raise DataError("The open file cannot be read ({reason}).", reason=str(fault)) from fault
    return content.encode("utf-8-sig") if isinstance(content, str) else content


def _length(row: object) -> int:
    return len(row) if isinstance(row, ARRAYS) else 1


def as_frame(source: Any) -> pd.DataFrame:
    """Of anything that is IN_MEMORY."""
    if isinstance(source, pd.DataFrame):
        return source
    if isinstance(source, pd.Series):
        return source.to_frame()
    try:
        if isinstance(source, list | tuple) and len({*map(_length, source)}) > 1:
            raise ValueError("unequal rows")  # which pandas would pad
        return pd.DataFrame(dict(source) if isinstance(source, Mapping) else source)
    except (ValueError, TypeError) as fault:
        raise DataError(
            "This is no table ({reason}). Give rows of equal length, or a list for each column.",
            reason=str(fault),
        ) from fault


def has_names(frame: pd.DataFrame) -> bool:
    """A choice among numbered columns is a RangeIndex too, but its numbers name them."""
    columns = frame.columns
    return not (isinstance(columns, pd.RangeIndex) and columns.equals(pd.RangeIndex(len(columns))))


def as_labels(target: Any, source: object, rows: int) -> pd.Series:
    """The classes that were given beside a table, one for each row in order."""
    frame = as_frame(target if isinstance(target, IN_MEMORY) else list(target))
    if frame.shape != (rows, 1):
        raise DataError(
            "target is a column's name, or a label for each of the {rows} rows. It holds {count}.",
            rows=rows,
            count=frame.size,
        )
    if isinstance(source, pd.DataFrame) and isinstance(target, pd.Series | pd.DataFrame):
        is_reordered = not frame.index.equals(source.index) and frame.index.isin(source.index).all()
        if is_reordered:
            raise DataError(
                "The labels' index is in another order than the table's. Give target.loc[X.index] "
                "to go by the index, or target.to_numpy() to go by position."
            )
    labels = frame.iloc[:, 0]
    return labels if isinstance(labels.name, str) else labels.rename(None)
