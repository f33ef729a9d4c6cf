"""Loading a table, for every public function."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from bayesdash.api.keywords import FileOptions, LoadOptions, public, taken
from bayesdash.reading import loading
from bayesdash.reading.dataset import Dataset
from bayesdash.reading.source import Source

Data = Dataset | Source


@public
def load(
    source: Data,
    target: Any = None,
    features: Sequence[str] | None = None,
    sheet: str | int | None = None,
    **options: Unpack[FileOptions],
) -> Dataset:
    """Read a table. What had to be guessed or left out is in its `.notices`.

    Args:
        source: An example's name, a path, an open file, bytes, a DataFrame, an array or a dict.
        target: The class column, "" for none, or a label for each row. By default it is guessed.
        features: The columns to use. By default, all that do not merely name the rows.
        sheet: A workbook's sheet, by name or by position from 0.

    Example:
        >>> load("tennis").classes
        ['no', 'yes']
    """
    return loading.load(source, target, features, sheet, **taken(options, FileOptions))


def loaded(data: Data, options: Mapping[str, Any], guesses_class: bool = True) -> Dataset:
    reading = taken(options, LoadOptions)
    if isinstance(data, Dataset) and not reading:
        return data
    return loading.load(data, guesses_class=guesses_class, **reading)
