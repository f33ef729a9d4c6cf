"""Taking a file. A saved assignment or marking opens wherever one is asked for."""

from collections.abc import Callable
from html import escape

import streamlit as st
from streamlit.typing import UploadedFile

from bayesdash.ui import internals, widgets
from bayesdash.locale import _
from bayesdash.marking.assignment import is_assignment, open_assignment
from bayesdash.ui.benches import megabytes
from bayesdash.ui.checking.desk import MarkingDesk
from bayesdash.ui.desk import in_view
from bayesdash.ui.show import show_messages
from bayesdash.ui.visit import Visit
from bayesdash.work.files import File
from bayesdash.work.marking import Marking
from bayesdash.work.packing import files_in, supplied

Take = Callable[[File], object]


def _supplies_a_missing_file(visit: Visit, file: File) -> bool:
    in_use = files_in([visit.work.shelf.present, visit.work.marking.present])
    missing = {known.digest for known in in_use if known.is_missing}
    given = [file]
    if missing and is_assignment(file.content):
        given = files_in(Marking.of(open_assignment(file.content), file.name))
    found = [part for part in given if part.digest in missing]
    for part in found:
        visit.change(**vars(supplied(visit.work, part)))
    return bool(found)


def _receive(visit: Visit, file: File, take: Take) -> None:
    if _supplies_a_missing_file(visit, file):
        return
    if is_assignment(file.content):
        MarkingDesk(visit).open_saved(file)
    else:
        take(file)


def uploader(label: str, name: str, take: Take, opens_saved: bool = True) -> None:
    """Hands each file to `take`, and empties itself for the next."""
    visit = in_view.get().visit
    key = visit.widgets.setdefault(name, widgets.new_key(name))

    def taken() -> None:
        upload = internals.widget_value(key)
        if not isinstance(upload, UploadedFile):
            return  # it is taken already, and a quick click has sent its name again
        visit.widgets.pop(name, None)
        internals.forget_upload(upload.file_id)
        file = File(upload.name, upload.getvalue())
        if opens_saved:
            _receive(visit, file, take)
        else:
            take(file)

    too_large = _(
        "This file was not taken: the limit is {limit} MB. Use fewer rows or columns.",
        limit=megabytes(),
    )
    with st.container(key=f"upload-{name}", gap="xsmall"):
        st.file_uploader(label, key=key, on_change=widgets.acting(taken, name))
        st.html(f'<div class="bd too-large"><p class="fault">{escape(too_large)}</p></div>')
        show_messages(name)
