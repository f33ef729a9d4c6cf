"""The form for one row, and a file of many."""

from functools import partial

import streamlit as st

from bayesdash.ui import widgets
from bayesdash.core.errors import DataError
from bayesdash.core.scoring import Scorer
from bayesdash.locale import _, display, percent
from bayesdash.reading.numerals import plain_value
from bayesdash.reading.options import Options
from bayesdash.reading.queries import Query, match
from bayesdash.teaching.batch import classify_rows
from bayesdash.ui.show import download, plain, show, show_frame
from bayesdash.ui.visit import Visit
from bayesdash.views.parts import Figures, note, remarks
from bayesdash.views.spreadsheet import as_csv
from bayesdash.views.validation import confusion_tables

MOST_FIELDS = 40
ROWS_MEGABYTES = 10


def typed_number(column: str, text: str) -> float:
    if (value := plain_value(text)) is None:
        raise DataError("{column} needs a number, not “{text}”.", column=column, text=text)
    return value


def query(visit: Visit) -> Query:
    row = visit.row
    for name in visit.table.numeric:
        if row[name].strip() not in ("", "?"):
            typed_number(name, row[name].strip())
    return match(visit.data, row)


def form(visit: Visit) -> None:
    table, row = visit.table, visit.row

    def keep(name: str, value: str | None) -> None:
        visit.choose(row=visit.row | {name: value or ""})

    def fill(number: int | None) -> None:
        visit.choose(from_row=number, **{"row": visit.table_row(number - 1)} if number else {})

    levels = dict(zip(table.nominal, table.levels, strict=True))
    with st.container(horizontal=True):
        st.number_input(
            _("Fill from row"),
            1,
            len(table.labels),
            None,
            placeholder=f"1 … {len(table.labels)}",
            width=150,
            **widgets.bound("from_row", visit.row_number, fill),
        )
        for at, (name, value) in enumerate(list(row.items())[:MOST_FIELDS]):
            label, tied = (
                plain(name),
                partial(widgets.bound, f"field.{at}", keep=partial(keep, name)),
            )
            if name in levels:
                known = list(dict.fromkeys([*levels[name], *filter(None, [value])]))
                st.selectbox(
                    label,
                    known,
                    None,
                    placeholder=_("unknown"),
                    accept_new_options=True,
                    width=150,
                    **tied(value or None),
                )
            else:
                st.text_input(label, placeholder=_("unknown"), width=150, **tied(value))
    if len(row) > MOST_FIELDS:
        show(note(_("First {shown} of {total} columns.", shown=MOST_FIELDS, total=len(row))))


def uploaded_rows(visit: Visit, label: str) -> Query | None:
    def read(content: bytes) -> Query:
        return match(visit.data, content, Options(megabytes=ROWS_MEGABYTES))

    def take(name: str, content: bytes) -> None:
        visit.memo("rows", content, lambda: read(content))
        visit.choose(_rows=(name, content))

    widgets.uploader(label, "rows-file", take, max_upload_size=ROWS_MEGABYTES)
    if "_rows" not in visit.choices:
        return None
    name, content = visit.choices["_rows"]
    show(note(_("File: {name}", name=name)))
    return visit.memo("rows", content, lambda: read(content))


def many(visit: Visit, model: Scorer) -> None:
    label = _(
        "A file of rows with the same column names. With a class column it is scored as a test set."
    )
    if not (given := uploaded_rows(visit, label)):
        return
    batch = visit.memo("batch", (model, given), lambda: classify_rows(model, given))
    figures = [(_("Rows"), display(given.cells.size))]
    if batch.scored:
        title = _("Test error, {errors}/{rows}", errors=batch.errors, rows=batch.scored)
        figures.append((title, percent(batch.errors / batch.scored)))
    show(Figures(figures), remarks(batch.notices))
    show_frame(batch.frame, _("Predictions"))
    download(_("Predictions"), "predictions.csv", lambda: as_csv(batch.frame))
    if batch.scored:
        show(confusion_tables(batch.confusion, visit.table.classes))
