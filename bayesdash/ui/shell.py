"""The frame round every page: navigation, language, the table in use, sharing and faults."""

from contextvars import ContextVar
from functools import partial
from urllib.parse import urlencode

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from bayesdash.core.errors import DataError, NoCovariance
from bayesdash.locale import LANGUAGES, Text, _, speaking
from bayesdash.reading.examples import EXAMPLES, ROOT
from bayesdash.teaching.document import Paragraph
from bayesdash.ui import controls, links, widgets
from bayesdash.ui.show import download, show, show_fault
from bayesdash.ui.visit import Visit, current
from bayesdash.views.html import as_html, stylesheet
from bayesdash.views.parts import note
from bayesdash.views.report import report

# By file stem, which is also the address: title, icon, and an example that suits the page.
PAGES = {
    "home": (Text("Start"), "home", "tennis"),
    "data": (Text("Data"), "table", "tennis"),
    "pca": (Text("PCA"), "compress", "log770"),
    "scatter": (Text("Scatter"), "scatter_plot", "iris"),
    "distributions": (Text("Distributions"), "bar_chart", "shapes"),
    "gaussian": (Text("Gaussian classifier"), "blur_circular", "log770"),
    "naive_bayes": (Text("Naive Bayes"), "calculate", "tennis-numeric"),
    "trees": (Text("Decision trees"), "account_tree", "tennis"),
    "cross_validation": (Text("Cross-validation"), "view_week", "log770"),
    "predict": (Text("Predict"), "ads_click", "restaurant"),
    "check": (Text("Check answers"), "grading", "tennis"),
}
SOME_SHRINKAGE = 0.1

_inside = ContextVar("inside", default=False)


def page(name: str) -> StreamlitPage:
    title, icon, _example = PAGES[name]
    path = ROOT / "pages" / f"{name}.py"
    return st.Page(path, title=str(title), icon=f":material/{icon}:", default=name == "home")


def _navigation() -> StreamlitPage:
    st.set_page_config(page_icon="🎲", layout="wide", initial_sidebar_state=230)
    return st.navigation(list(map(page, PAGES)), expanded=True)


def main() -> None:
    visit = current()
    if (given := st.query_params.to_dict()) != visit.link_seen:
        visit.link_seen = given
        links.follow(visit, given)
    token = _inside.set(True)
    try:
        with speaking(visit.language):
            chosen = _navigation()
            st.html(stylesheet())
            try:
                chosen.run()
            except DataError as fault:
                _ways_out(visit, fault, chosen.url_path or "home")
            _sidebar(visit)
    finally:
        _inside.reset(token)


def ensure() -> Visit:
    """On a cold server a deep link runs the page without app.py. Declaring the pages mends that."""
    if not _inside.get():
        _navigation()
        st.rerun()
    return current()


def begin(name: str, sentence: str) -> Visit:
    visit = ensure()
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.html(as_html([], str(PAGES[name][0])), width="content")
        with st.container(horizontal=True, width="content"):
            _table_picker(visit)
            with st.popover(
                _("Settings"), icon=":material/tune:", key="settings", on_change="rerun"
            ) as box:
                if box.open:
                    controls.all_settings(visit)
            with st.popover(
                _("Share"), icon=":material/link:", key="share", on_change="rerun"
            ) as box:
                if box.open:
                    _share(visit)
    show(note(sentence), messages(visit))
    return visit


def messages(visit: Visit) -> list[Paragraph]:
    waiting, visit.messages = visit.messages, []
    return [Paragraph(str(m), "fault" if isinstance(m, DataError) else "notice") for m in waiting]


def _table_picker(visit: Visit) -> None:
    def keep(slot: str) -> None:
        if slot in visit.own:
            visit.use(*visit.own[slot])
        else:
            visit.open_example(slot)

    tables: dict[str, object] = {
        slot: _("Edited: {name}", name=origin.name)
        if slot == "edited"
        else _("Yours: {name}", name=origin.name)
        for slot, (origin, _bench) in visit.own.items()
    }
    tables |= {name: example.title for name, example in EXAMPLES.items()}
    how = {"width": 290, "label_visibility": "collapsed", "icon": ":material/table:"}
    widgets.select(_("Table"), "table", tables, visit.origin.slot, keep, **how)


def _share(visit: Visit) -> None:
    found = links.parameters(visit)
    if "table" in found:
        show(
            Paragraph(
                _("This link contains your table: whoever has it can read the data."), "notice"
            )
        )
    elif "upload" in found:
        show(Paragraph(_("Your table is too large for a link. Send the file too."), "notice"))
    # Community Cloud serves the app in a frame under /~/+.
    address = (st.context.url or "").replace("/~/+", "")
    st.code(f"{address}?{urlencode(found)}", language=None, wrap_lines=True, height=130, width=420)
    show(
        note(
            _("It restores this page, the settings and the row. Answers and marks are never in it.")
        )
    )


def _sidebar(visit: Visit) -> None:
    with st.sidebar:
        widgets.select(
            _("Language"), "language", LANGUAGES, visit.language, visit.speak, filter_mode=None
        )
        lab = partial(
            report, visit.origin.name, visit.bench, visit.settings(), visit.plan, visit.row
        )
        help = _("The data, settings, figures and steps in one file that prints and opens offline.")
        download(_("Lab report"), "report.html", lab, help=help, width="stretch")


def _ways_out(visit: Visit, fault: DataError, name: str) -> None:
    show_fault(fault)
    example = visit.in_my_language(PAGES[name][2])
    with controls.row():
        if isinstance(fault, NoCovariance):
            if visit.options()["model"] != "lda":
                widgets.button(_("Pool the covariance"), lambda: visit.choose(model="lda"))
            widgets.button(_("Use shrinkage"), lambda: visit.choose(shrinkage=SOME_SHRINKAGE))
            if not visit.settings().reduces:
                widgets.button(_("Use PCA"), lambda: visit.choose(pca=visit.alpha))
        if example != visit.origin.example:
            label = _("Open the example: {title}", title=EXAMPLES[example].title)
            widgets.button(label, lambda: visit.open_example(example))
        widgets.button(_("Reset the settings"), lambda: controls.reset(visit), key="reset")
        st.page_link(page("data"))
