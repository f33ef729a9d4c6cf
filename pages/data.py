from bayesdash.locale import _
from bayesdash.teaching.document import Paragraph
from bayesdash.ui import reading, shell, widgets
from bayesdash.ui.show import download, show
from bayesdash.views.data import column_summary, overview
from bayesdash.views.parts import note, remarks
from bayesdash.views.spreadsheet import as_csv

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
show(note(_("Read as {form}.", form=data.form)), remarks(data.notices))

view, tab = widgets.tabs("data.tab", {"cells": _("Rows"), "summary": _("Columns and classes")})
with tab:
    if view == "summary":
        show(overview(data, visit.bench.remember("columns", lambda: column_summary(data))))
    else:
        reading.cells(visit)
    download(_("Table as CSV"), "table.csv", lambda: as_csv(data.frame))
