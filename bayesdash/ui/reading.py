"""Bringing a table in, correcting how it is read, and editing it."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from bayesdash.ui import controls, widgets
from bayesdash.core.errors import DataError
from bayesdash.locale import _, marks
from bayesdash.reading.dataset import Dataset
from bayesdash.reading.formats.dialect import DELIMITER_NAMES
from bayesdash.ui.rows import typed_number
from bayesdash.ui.show import show, show_frame
from bayesdash.ui.tables import BY_COLUMN, Origin, is_counted
from bayesdash.ui.visit import Visit
from bayesdash.views.parts import note

ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1257", "mac-roman", "iso-8859-15")
MOST_EDITED_CELLS = 50_000
MOST_LISTED_FEATURES = 20
ROW_PIXELS, ROWS_IN_VIEW = 33, 14


def _try(visit: Visit, origin: Origin) -> None:
    try:
        visit.open(origin)
    except DataError:
        if is_counted(origin):
            visit.refused = origin
        raise


def source(visit: Visit) -> None:
    file, pasted = st.columns([3, 2])
    with file:
        label = _("Upload a table: CSV, text, Excel, ODS, ARFF, Orange, MATLAB or Octave")
        widgets.uploader(
            label, "table-file", lambda name, content: _try(visit, Origin(name, content))
        )

    def keep(text: str) -> None:
        visit.choose(_pasted=text)
        if text.strip():
            _try(visit, Origin(_("pasted table"), text.encode()))

    with pasted:
        widgets.text(
            _("Or paste one"),
            "_pasted",
            visit.choices.get("_pasted", ""),
            keep,
            lines=True,
            height=96,
        )


def roles(visit: Visit) -> None:
    data, origin = visit.data, visit.origin

    def reread(**changes: Any) -> None:
        visit.open(replace(origin, reading={**origin.reading, **changes}))

    def keep_target(target: str) -> None:
        chosen = origin.reading.get("features")
        reread(target=target, features=chosen and [name for name in chosen if name != target])

    def keep_nominal(nominal: list[str]) -> None:
        wanted = {name: "nominal" if name in nominal else "numeric" for name in others}
        changed = {name: kind for name, kind in wanted.items() if kind != kinds[name]}
        reread(kinds={**origin.reading.get("kinds", {}), **changed})

    kinds, others = data.kinds, [name for name in data.columns if name != data.target]
    first, second, third = st.columns([2, 4, 3])
    with first:
        targets = {name: name for name in data.columns} | {"": _("none")}
        widgets.select(_("Class column"), "target", targets, data.target or "", keep_target)
    with second:
        if len(others) <= MOST_LISTED_FEATURES:
            widgets.several(
                _("Features"),
                "features",
                others,
                data.features,
                lambda names: reread(features=[n for n in others if n in names]),
            )
        else:
            unused = [name for name in others if name not in data.features]
            widgets.several(
                _("Columns left out"),
                "unused",
                others,
                unused,
                lambda names: reread(features=[n for n in others if n not in names]),
            )
    with third:
        nominal = [name for name in others if kinds[name] == "nominal"]
        widgets.several(
            _("Nominal columns (the rest are numeric)"), "nominal", others, nominal, keep_nominal
        )


def file_options(visit: Visit) -> None:
    """For the file in use, or for the last one that was refused."""
    origin = visit.refused or visit.origin
    if not isinstance(origin.source, bytes):
        return

    def option(label: str, name: str, choices: dict[Any, object]) -> None:
        def keep(value: Any) -> None:
            # Columns may now have other names.
            kept = {n: v for n, v in origin.reading.items() if n not in (*BY_COLUMN, name)}
            _try(visit, replace(origin, reading=kept | ({} if value == "" else {name: value})))

        widgets.select(
            label,
            f"reading.{name}",
            {"": _("as guessed")} | choices,
            origin.reading.get(name, ""),
            keep,
            width=190,
        )

    label = _("How the file is read")
    box = st.expander(
        label, bool(visit.refused), key=f"reading.{bool(visit.refused)}", on_change="rerun"
    )
    if not box.open:
        return
    with box, controls.row():
        if len(sheets := visit.data.sheets) > 1 and not visit.refused:
            option(_("Sheet"), "sheet", {name: name for name in sheets})
        option(_("Delimiter"), "delimiter", dict(DELIMITER_NAMES))
        option(_("Decimal mark"), "decimal", {".": "1.5", ",": "1,5"})
        option(_("First row"), "header", {True: _("holds names"), False: _("holds data")})
        option(_("Lines above the table"), "skip", {count: count for count in range(31)})
        option(_("Encoding"), "encoding", {name: name for name in ENCODINGS})
        missing = [("?",), ("?", "NA"), ("?", "NA", "None"), ("?", "-999"), ()]
        option(_("Read as missing"), "missing", {m: " ".join(m) or _("none") for m in missing})
        option(_("A stray Yes among yes"), "merge_spellings", {False: _("kept apart")})


def _editable(data: Dataset) -> pd.DataFrame:
    """As text, so that a number can be typed with either decimal mark, and a value can be new."""
    frame, mark = data.frame, marks()[0]
    for name in (name for name, kind in data.kinds.items() if kind == "numeric"):
        frame[name] = frame[name].astype("str").str.removesuffix(".0").str.replace(".", mark)
    return frame.astype("str").set_axis(pd.RangeIndex(1, len(frame) + 1))


def _typed_again(data: Dataset, edited: pd.DataFrame) -> pd.DataFrame:
    frame = edited.dropna(how="all").reset_index(drop=True)
    for name, column in data.columns.items():
        cells = frame[name].astype("str").str.strip().replace(["", "?"], None)
        if isinstance(column, pd.Categorical):
            # Values that a file declared and never used still count in Laplace's V.
            gone = set(column.dropna()) - set(cells.dropna())
            levels = [level for level in column.categories if level not in gone]
            frame[name] = pd.Categorical(cells, levels + sorted(set(cells.dropna()) - set(levels)))
        else:
            frame[name] = cells.map(partial(typed_number, name), na_action="ignore").astype(float)
    return frame


def cells(visit: Visit) -> None:
    data = visit.data
    if len(data.columns) * len(data.table.labels) > MOST_EDITED_CELLS:
        show_frame(data.frame, _("Table"))
        show(note(_("Tables of up to {limit} cells can be edited here.", limit=MOST_EDITED_CELLS)))
        return
    show(note(_("Double-click a cell to edit it. Add a row at the end, or tick one to delete it.")))
    # The editor starts again only when the table changed by some other way.
    if st.session_state.get("edited") != (data.digest, visit.origin.slot):
        st.session_state.edited = data.digest, visit.origin.slot
        st.session_state.editions = st.session_state.get("editions", 0) + 1
    how = {"num_rows": "dynamic", "hide_index": False, "alt": _("Table")}
    height = ROW_PIXELS * (min(len(data.table.labels), ROWS_IN_VIEW) + 2) + 3
    edited = widgets.editor(
        "cells", st.session_state.editions, lambda: _editable(data), height=height, **how
    )
    if edited is not None:
        try:
            frame = _typed_again(data, edited)
            visit.choose(row=visit.row, model=visit.options()["model"])
            visit.open(Origin.like(visit.origin.name, data, frame, edited=True))
            if len(frame) >= len(data.table.labels):  # after a deletion the rows are renumbered
                st.session_state.edited = visit.data.digest, visit.origin.slot
        except DataError as fault:
            visit.messages.append(fault)
        st.rerun()
