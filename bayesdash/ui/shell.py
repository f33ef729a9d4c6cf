"""The frame round every page: the title, the table in use, sharing and the sidebar."""

from contextvars import ContextVar
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from bayesdash.ui import controls, links, navigation, reading, widgets
from bayesdash.core.errors import DataError
from bayesdash.locale import LANGUAGES, _, speaking
from bayesdash.reading.examples import EXAMPLES
from bayesdash.teaching.document import Paragraph
from bayesdash.ui.faults import ways_out
from bayesdash.ui.show import download, show, show_to_copy
from bayesdash.ui.tables import keep_uploads_in_memory
from bayesdash.ui.visit import Visit, current
from bayesdash.views.html import as_html, stylesheet
from bayesdash.views.parts import note
from bayesdash.views.report import report

_inside = ContextVar("inside", default=False)


class AwaitingUpload(Exception):
    """Ends a page early. Unlike st.stop, it lets the sidebar be drawn."""


def main() -> None:
    is_new, visit = "visit" not in st.session_state, current()
    if is_new:
        keep_uploads_in_memory()
        links.follow(visit, st.query_params.to_dict())  # only now, so Back never swaps the table
    token = _inside.set(True)
    try:
        with speaking(visit.language):
            page = navigation.declare()
            name = page.url_path or "home"
            st.html(stylesheet())
            try:
                page.run()
            except DataError as fault:
                ways_out(visit, fault, name)
            except AwaitingUpload:
                reading.source(visit)
            _sidebar(visit, name)
    finally:
        _inside.reset(token)


def ensure() -> Visit:
    """On a cold server a deep link runs the page without app.py. Declaring the pages mends that."""
    if not _inside.get():
        navigation.declare()
        st.rerun()
    return current()


def begin(name: str, sentence: str) -> Visit:
    visit = ensure()
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.html(as_html([], str(navigation.PAGES[name][0])), width="content")
        with st.container(horizontal=True, width="content"):
            _table_picker(visit)
            for key, label, icon, fill in (
                ("settings", _("Settings"), ":material/tune:", controls.all_settings),
                ("share", _("Share"), ":material/link:", _share),
            ):
                with st.popover(label, icon=icon, key=key, on_change="rerun") as box:
                    if box.open:
                        fill(visit)
    if visit.awaits_upload:
        text = _("This address does not hold its table. Upload that table, or choose an example.")
        show(Paragraph(text, "answer"), messages(visit))
        raise AwaitingUpload
    show(note(sentence), messages(visit))
    return visit


def messages(visit: Visit) -> list[Paragraph]:
    waiting, visit.messages = visit.messages, []
    return [Paragraph(str(m), "fault" if isinstance(m, DataError) else "notice") for m in waiting]


def _table_picker(visit: Visit) -> None:
    tables: dict[str, object] = {"": "…"} if visit.awaits_upload else {}
    for slot, (origin, _bench) in visit.own.items():
        if origin.edited:
            tables[slot] = _("Edited: {name}", name=origin.name)
        elif not origin.example:
            tables[slot] = _("Yours: {name}", name=origin.name)
    tables |= {name: example.title for name, example in EXAMPLES.items()}
    in_use = "" if visit.awaits_upload else visit.origin.slot
    how = {"width": 290, "label_visibility": "collapsed", "icon": ":material/table:"}
    widgets.select(_("Table"), "table", tables, in_use, visit.switch_to, **how)


def _share(visit: Visit) -> None:
    found = links.parameters(visit)
    if "table" in found:
        text = _("This link contains your table: whoever has it can read the data.")
        show(Paragraph(text, "notice"))
    elif "upload" in found:
        show(Paragraph(_("Your table is too large for a link. Send the file too."), "notice"))
    # Community Cloud serves the app in a frame under /~/+.
    address = (st.context.url or "").replace("/~/+", "")
    show_to_copy(f"{address}?{urlencode(found)}")
    text = _("It restores this page, the settings and the row. Answers and marks are never in it.")
    show(note(text))


def _sidebar(visit: Visit, page: str) -> None:
    with st.sidebar:
        how = {"filter_mode": None}
        widgets.select(_("Language"), "language", LANGUAGES, visit.language, visit.speak, **how)
        lab = partial(
            report, visit.origin.name, visit.bench, visit.settings(), visit.plan, visit.row
        )
        help = _("The data, settings, figures and steps in one file that prints and opens offline.")
        download(_("Lab report"), "report.html", partial(lab, page), help=help, width="stretch")
        # So that a reload restores the page. st.query_params would fill the history of Back.
        query = urlencode(links.parameters(visit, with_table=False) | {"lang": visit.language})
        script = f"<script>history.replaceState(null, '', '?{query}')  // {page}</script>"
        st.html(script, unsafe_allow_javascript=True)
