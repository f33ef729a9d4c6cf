from functools import partial

import streamlit as st

from bayesdash.ui import navigation, shell, widgets
from bayesdash.labs import LABS, in_language
from bayesdash.locale import _
from bayesdash.solutions.document import Heading, Paragraph
from bayesdash.ui.show import messages, preload_charts, show
from bayesdash.views.html import as_html
from bayesdash.views.parts import note

desk = shell.ensure()
introduction = _(
    "Work through Bayesian classification with the hand calculation behind every number. "
    "Then check a student's answer, and see which mistake gives it."
)
st.html(as_html([Paragraph(introduction), *messages()], "bayesdash"))


def open_stop(page: str, example: str) -> None:
    desk.open_example(in_language(example, desk.visit.work.language))
    desk.visit.next_page = page


for lab, card in zip(LABS, st.columns(len(LABS), border=True), strict=True):
    with card:
        show(note(lab.course), Heading(str(lab.title)), Paragraph(str(lab.task)))
        with st.container(gap="xsmall"):
            for step, (label, page, example) in enumerate(lab.stops, 1):
                stop = partial(open_stop, page, example)
                icon = f":material/counter_{step}:"
                widgets.button(str(label), stop, icon=icon, width="stretch")

own, marking = st.columns(2, border=True)
with own:
    text = _("Upload it from Excel, MATLAB, R, Weka or Orange. Every page then works on it.")
    show(Heading(_("Your own table")), Paragraph(text))
    st.page_link(navigation.page("data"), label=_("Upload a table"), icon=":material/upload:")
with marking:
    text = _("Check one number or a whole class, name each mistake, and download the gradebook.")
    show(Heading(_("For teaching assistants")), Paragraph(text))
    st.page_link(navigation.page("check"))

preload_charts()
