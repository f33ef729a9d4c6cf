"""A grid of text to edit. It shows what the work holds, and names any cell that it does not."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from bayesdash.ui import internals, widgets
from bayesdash.core.errors import DataError
from bayesdash.ui.desk import in_view
from bayesdash.ui.show import messages, show, show_fault

Keep = Callable[[pd.DataFrame, pd.DataFrame], object]

ROW_PIXELS, MOST_ROWS_IN_VIEW = 33, 14
MOST_TRIED_CELLS = 50


@dataclass(eq=False)
class EditedCells:
    """Streamlit reports all the edits since `start`, and forgets them if its arguments change."""

    key: str
    start: pd.DataFrame
    cells: pd.DataFrame  # as the work has them
    shows: object  # that part of the work
    has_deleted: bool = False
    refusals: list[DataError] = field(default_factory=list)

    def take(self, typed: pd.DataFrame, keep: Keep) -> None:
        """A cell that is refused holds up no other."""
        self.refusals = []
        if self._accepts(typed, keep):
            return
        known = self.cells.reindex(typed.index).fillna("")
        rows, columns = (typed != known).to_numpy().nonzero()
        if len(rows) > MOST_TRIED_CELLS:
            return
        self.refusals = []
        self._accepts(known, keep)  # the rows that were deleted
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            trial = known.copy()
            trial.iloc[[row], [column]] = typed.iloc[[row], [column]]
            if self._accepts(trial, keep):
                known = trial

    def _accepts(self, cells: pd.DataFrame, keep: Keep) -> bool:
        is_begun = (cells.index < len(self.start)) | (cells != "").any(axis=1)
        try:
            if not cells[is_begun].equals(self.cells):
                keep(self.cells, cells[is_begun])
        except DataError as fault:
            self.refusals.append(fault.with_traceback(None))
            return False
        self.cells = cells[is_begun]
        return True


def _as_cells(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.reset_index(drop=True).astype(object).fillna("")


def _with_edits(start: pd.DataFrame, edits: Mapping[str, Any]) -> pd.DataFrame:
    """A row keeps its number when another is deleted."""
    added = pd.DataFrame(edits["added_rows"], columns=start.columns, dtype=object)
    cells = _as_cells(pd.concat([start.astype(object), added]))
    for row, changed in edits["edited_rows"].items():
        for column, value in changed.items():
            cells.loc[int(row), column] = value or ""
    return cells.drop(edits["deleted_rows"])


def editor(
    name: str,
    shows: Callable[[], object],
    frame: Callable[[], pd.DataFrame],
    keep: Keep,
    **how: Any,
) -> EditedCells:
    """`keep` gets the cells before and after an edit, and may refuse it with a DataError.

    The grid starts again from `frame` if `shows` changes by some other way.
    """
    visit = in_view.get().visit

    def state() -> object:
        return visit.work.language, shows()

    grid = visit.widgets.get(name)
    if not grid or grid.key not in st.session_state or grid.shows != state():
        start = frame()
        start.attrs = {}  # notices, which the browser has no use for
        grid = visit.widgets[name] = EditedCells(
            widgets.new_key(name), start, _as_cells(start), state()
        )

    def edited() -> None:
        if grid.shows != state():
            return  # a quick click has sent the edits of a grid that is being replaced
        edits = internals.widget_value(grid.key)
        grid.take(_with_edits(grid.start, edits), keep)
        grid.shows = state()
        grid.has_deleted = bool(edits["deleted_rows"])

    spare_rows = 3 if how.get("num_rows") == "dynamic" else 0
    rows_in_view = min(len(grid.start) + spare_rows, MOST_ROWS_IN_VIEW) + 1
    st.data_editor(
        grid.start,
        key=grid.key,
        on_change=widgets.acting(edited, name),
        placeholder="",
        height=ROW_PIXELS * rows_in_view + 3,
        **how,
    )
    with st.container():  # below, so that the grid does not move under the visitor's hand
        for fault in grid.refusals:
            show_fault(fault)
        show(messages(name))
    return grid
