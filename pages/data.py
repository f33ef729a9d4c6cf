from bayesdash.ui import controls, reading, shell, widgets
from bayesdash.core.errors import Notice
from bayesdash.locale import _
from bayesdash.teaching.document import Paragraph
from bayesdash.ui.show import download, show
from bayesdash.views.data import column_summary, overview
from bayesdash.views.parts import note, remarks
from bayesdash.views.spreadsheet import table_csv

visit = shell.begin(
    "data", _("Choose an example above or bring a table, then check that it is read as you meant.")
)
data = visit.data

reading.source(visit)
if visit.refused:
    text = _("{name} was not read, and the table in use stays.", name=visit.refused.name)
    show(Paragraph(text, "notice"))
reading.file_options(visit)
reading.roles(visit)
notices = list(data.notices)
if visit.origin.edited:
    notices.append(Notice("You are using your edit. The original is still in the menu of tables."))
elif not data.target:
    notices.append(Notice("No column is the class. Choose one to use the classifiers."))
show(note(_("Read as {form}.", form=data.form)), remarks(notices))
if not data.table.nominal and visit.origin.slot == "upload":
    controls.log770_protocol(visit)

view, tab = widgets.tabs("data.tab", {"cells": _("Rows"), "summary": _("Columns and classes")})
with tab:
    if view == "summary":
        show(overview(data, visit.memo("columns", None, lambda: column_summary(data))))
    else:
        reading.cells(visit)
    download(_("Table as CSV"), "table.csv", lambda: table_csv(data))
