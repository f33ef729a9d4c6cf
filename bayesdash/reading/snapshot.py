"""A loaded table as plain JSON values and back, for links and saved assignments."""

from typing import Any

import pandas as pd

from bayesdash.core.errors import DataError
from bayesdash.reading.dataset import Dataset, load

MOST_CELLS = 500_000


def snapshot(data: Dataset) -> dict[str, Any]:
    columns = []
    for name, column in data.columns.items():
        levels = {"levels": list(column.categories)} if isinstance(column, pd.Categorical) else {}
        values = [None if value != value else value for value in column.tolist()]
        columns.append({"name": name, **levels, "values": values})
    return {"target": data.target, "features": data.features, "columns": columns}


def restore(stored: dict[str, Any], most_cells: int = MOST_CELLS) -> Dataset:
    try:
        (rows,) = {len(column["values"]) for column in stored["columns"]}
        if rows * len(stored["columns"]) > most_cells:
            raise ValueError("more cells than could have been stored")
        columns = {
            str(column["name"]): pd.Series(
                column["values"],
                dtype=pd.CategoricalDtype(column["levels"]) if "levels" in column else float,
            )
            for column in stored["columns"]
        }
        target, features = stored["target"] or "", list(stored["features"])
    except (KeyError, TypeError, ValueError, OverflowError) as fault:
        raise DataError("The stored table is damaged. Load the original file again.") from fault
    return load(pd.DataFrame(columns), target, features)
