"""A fault on a page, with buttons for the ways out."""

import streamlit as st

from bayesdash.ui import controls, navigation, widgets
from bayesdash.core.errors import DataError, NoCovariance
from bayesdash.locale import _
from bayesdash.reading.examples import EXAMPLES
from bayesdash.ui.show import show_fault
from bayesdash.ui.visit import Visit

SOME_SHRINKAGE = 0.1
NUMERIC_COLUMNS_NEEDED = {"pca": 1, "gaussian": 1, "scatter": 2}


def ways_out(visit: Visit, fault: DataError, page: str) -> None:
    show_fault(fault)
    table = visit.table
    with controls.row():
        if len(table.numeric) < NUMERIC_COLUMNS_NEEDED.get(page, 0) or len(table.classes) < 2:
            example = visit.in_my_language(navigation.PAGES[page][2])
            label = _("Open the example: {title}", title=EXAMPLES[example].title)
            widgets.button(label, lambda: visit.open_example(example), type="primary")
            st.page_link(navigation.page("data"))
            return
        if isinstance(fault, NoCovariance):
            if visit.options()["model"] != "lda":
                widgets.button(_("Pool the covariance"), lambda: visit.choose(model="lda"))
            widgets.button(_("Use shrinkage"), lambda: visit.choose(shrinkage=SOME_SHRINKAGE))
            if not visit.settings().reduces:
                widgets.button(_("Use PCA"), lambda: visit.choose(pca=visit.alpha))
        if page == "trees" and table.numeric and visit.choices.get("model") == "id3":
            widgets.button(_("Use C4.5"), lambda: visit.choose(model="c45"), type="primary")
        widgets.button(_("Reset the settings"), visit.reset, key="reset")
        st.page_link(navigation.page("data"))
