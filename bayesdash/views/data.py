"""What a table holds."""

import textwrap

import numpy as np
import pandas as pd

from bayesdash.core.summary import Summary
from bayesdash.locale import Text, _, display, number, percent
from bayesdash.reading.dataset import Dataset
from bayesdash.reading.roles import Column
from bayesdash.solutions.document import MOST_ROWS, Grid, grid
from bayesdash.views.parts import Beside, Figures, Pieces

LONGEST_LIST = 300  # characters
WORDS = {
    "numeric": Text("numeric"),
    "nominal": Text("nominal"),
    "text": Text("text"),
    "class": Text("class"),
    "feature": Text("feature"),
    "unused": Text("not used"),
}


def _values(column: Column) -> str:
    if isinstance(column, pd.Categorical):
        return textwrap.shorten(display(list(column.categories)), LONGEST_LIST, placeholder=" …")
    return f"{number(np.fmin.reduce(column))} … {number(np.fmax.reduce(column))}"


def column_summary(data: Dataset) -> pd.DataFrame:
    roles = dict.fromkeys(data.features, "feature") | {data.target: "class"}
    kinds = data.kinds
    return pd.DataFrame(
        [
            (
                name,
                kinds[name],
                roles.get(name, "unused"),
                int(pd.isna(cells).sum()),
                _values(cells),
            )
            for name, cells in data.columns.items()
        ],
        columns=["column", "kind", "role", "missing", "values"],
    )


def overview(data: Dataset, columns: pd.DataFrame) -> Pieces:
    table = data.table
    counts = {
        _("Rows"): len(table.labels),
        _("Features"): len(table.features),
        _("Classes"): len(table.classes),
        _("Missing cells"): int(columns.missing.sum()),
    }
    yield Figures([(name, display(count)) for name, count in counts.items()])
    lines = [
        (n, WORDS[kind], WORDS[role], *rest) for n, kind, role, *rest in columns.values.tolist()
    ]
    grids = [grid([_("column"), _("kind"), _("role"), _("missing"), _("values")], lines)]
    if table.classes:
        sizes = Summary(table).sizes.tolist()
        shares = [
            (c, n, percent(n / sum(sizes))) for c, n in zip(table.classes, sizes, strict=True)
        ]
        grids.append(grid([_("class"), _("rows"), _("share")], shares))
    yield Beside(grids)


def rows_grid(
    data: Dataset,
    rows: np.ndarray,
    stressed: str = "",
    caption: str = "",
    most_rows: int = MOST_ROWS,
) -> Grid:
    names = [*data.features, *filter(None, [data.target])]
    lines = (
        [int(row) + 1, *(None if pd.isna(v := data.columns[n][row]) else v for n in names)]
        for row in rows
    )
    marked = [(n, names.index(stressed) + 1) for n in range(len(rows[:99])) if stressed in names]
    return grid([_("row"), *names], lines, caption, marked, most_rows, len(rows))
