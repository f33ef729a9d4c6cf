"""A grid of text to edit, which always shows what the work holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from bayesdash.ui import internals, widgets
from bayesdash.ui.desk import in_view
from bayesdash.ui.show import show_messages

ROW_PIXELS, MOST_ROWS_IN_VIEW = 33, 14


@dataclass(eq=False)
class Grid:
    """Streamlit reports all the edits since `start`, and forgets them if its arguments change."""

    key: str
    start: pd.DataFrame
    cells: pd.DataFrame  # as they stand
    shows: object  # the part of the work that `cells` are
    has_deleted: bool = False


def _with_edits(start: pd.DataFrame, edits: Mapping[str, Any]) -> pd.DataFrame:
    cells = start.astype(object)
    for row, changed in edits["edited_rows"].items():
        for column, value in changed.items():
            cells.loc[cells.index[int(row)], column] = value
    kept = cells.drop(cells.index[edits["deleted_rows"]])
    added = pd.DataFrame(edits["added_rows"], columns=cells.columns, dtype=object)
    begun = added[(added.fillna("") != "").any(axis=1)]
    return pd.concat([kept, begun], ignore_index=True).fillna("")


def editor(
    name: str,
    shows: Callable[[], object],
    frame: Callable[[], pd.DataFrame],
    keep: Callable[[pd.DataFrame, pd.DataFrame], object],
    **how: Any,
) -> Grid:
    """`keep` gets the cells before and after an edit.

    The grid starts again from `frame` if `keep` refuses, or if `shows` changes by some other way.
    """
    visit = in_view.get().visit

    def state() -> object:
        return visit.work.language, shows()

    grid = visit.widgets.get(name)
    if not grid or grid.key not in st.session_state or grid.shows != state():
        start = frame()
        start.attrs = {}  # notices, which the browser has no use for
        cells = start.reset_index(drop=True).astype(object).fillna("")
        grid = visit.widgets[name] = Grid(widgets.new_key(name), start, cells, state())

    def edited() -> None:
        edits = internals.widget_value(grid.key)
        after = _with_edits(grid.start, edits)
        if after.equals(grid.cells) or grid.shows != state():
            return  # a quick click has sent the edits of a grid that is being replaced
        grid.shows = None
        keep(grid.cells, after)
        grid.cells, grid.shows, grid.has_deleted = after, state(), bool(edits["deleted_rows"])

    spare_rows = 3 if how.get("num_rows") == "dynamic" else 0
    rows_in_view = min(len(grid.start) + spare_rows, MOST_ROWS_IN_VIEW) + 1
    show_messages(name)
    st.data_editor(
        grid.start,
        key=grid.key,
        on_change=widgets.acting(edited, name),
        placeholder="",
        height=ROW_PIXELS * rows_in_view + 3,
        **how,
    )
    return grid
