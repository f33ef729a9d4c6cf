"""The offer to count numeric columns that look like codes."""

from dataclasses import replace

from bayesdash.ui import controls, widgets
from bayesdash.core.settings import GAUSSIAN, Settings
from bayesdash.locale import _
from bayesdash.ui.show import show
from bayesdash.ui.visit import Visit
from bayesdash.views.parts import note


def offer_to_count(visit: Visit, settings: Settings) -> None:
    if settings.model in GAUSSIAN or settings.reduces:
        return
    names = [name for name in visit.table.coded if name not in visit.table.binary]
    if not names:
        return

    def count() -> None:
        reading = visit.origin.reading
        kinds = {**reading.get("kinds", {}), **dict.fromkeys(names, "nominal")}
        visit.open(replace(visit.origin, reading={**reading, "kinds": kinds}))

    with controls.row():
        widgets.button(_("Count them as nominal values"), count)
        show(note(_("Read as measurements, but they may be codes: {columns}.", columns=names)))
