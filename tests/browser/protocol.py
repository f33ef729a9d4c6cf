"""What browser_tab.js sends, for tests and benchmarks that have no browser."""

import json

from streamlit.components.v2.bidi_component.main import _make_trigger_id


def tab_answers(component_id, storage, by_link=True):
    events = [{"event": "answered", "value": {**storage, "cameByLink": by_link}}]
    return {
        "id": _make_trigger_id(component_id, "events"),
        "json_trigger_value": json.dumps(events),
    }
