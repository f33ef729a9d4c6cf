import streamlit as st

from bayesdash.ui import controls, reading, shell, widgets
from bayesdash.core.errors import Notice
from bayesdash.locale import _
from bayesdash.solutions.document import Paragraph
from bayesdash.ui.show import download, show
from bayesdash.views.data import column_summary, overview
from bayesdash.views.parts import note, remarks
from bayesdash.views.spreadsheet import table_csv

desk = shell.begin(
    "data", _("Choose an example above or bring a table, then check that it is read as you meant.")
)
data = desk.data

reading.source(desk)
with st.container():  # what comes and goes stays in containers, so the grid keeps its focus
    if refused := desk.shelf.refused:
        text = _("{name} was not read, and the table in use stays.", name=refused.name)
        show(Paragraph(text, "notice"))
    reading.file_options(desk)
reading.roles(desk)
notices = list(data.assumed)
if desk.origin.kind == "edited":
    notices.append(Notice("You are using your edit. The original is still in the menu of tables."))
if not data.target:
    notices.append(Notice("No column is the class. Choose one to use the classifiers."))
elif len(data.classes) < 2:
    notices.append(
        Notice("{column} has a single class, and a classifier needs two.", column=data.target)
    )
with st.container():
    show(note(_("Read as {form}.", form=data.form)), remarks(notices))
    if not data.table.nominal and desk.origin.slot == "upload":
        controls.log770_protocol(desk)

view, tab = widgets.tabs("data.tab", {"cells": _("Rows"), "summary": _("Columns and classes")})
with tab:
    if view == "summary":
        show(overview(data, desk.memo("columns", None, lambda: column_summary(data))))
    else:
        reading.cells(desk)
    download(_("Table as CSV"), "table.csv", lambda: table_csv(data))
