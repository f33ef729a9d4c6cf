"""A visit as URL parameters, and back."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

from bayesdash.core.errors import Notice, require_one_of
from bayesdash.locale import LANGUAGES
from bayesdash.reading.dataset import Dataset
from bayesdash.reading.examples import EXAMPLES
from bayesdash.reading.snapshot import restore, snapshot
from bayesdash.teaching.presets import OPTIONS, option_from_text, settings_and_plan
from bayesdash.ui.tables import BY_COLUMN, Origin
from bayesdash.ui.visit import PRIVATE, Visit

LONGEST_PACKED = 6000  # characters; servers refuse much longer addresses
LARGEST_UNPACKED = 200_000
MOST_PACKED_CELLS = 20_000


def pack(data: Dataset) -> str | None:
    """None if the table is too large for a link."""
    if len(data.columns) * len(data.table.labels) > MOST_PACKED_CELLS:
        return None
    plain = _json(snapshot(data)).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(plain, 9)).decode().rstrip("=")
    return packed if len(packed) <= LONGEST_PACKED and len(plain) <= LARGEST_UNPACKED else None


def unpack(packed: str) -> Dataset:
    """Anything larger than the cap is cut off, and so fails to parse."""
    compressed = base64.urlsafe_b64decode(packed + "==")
    return restore(json.loads(zlib.decompressobj().decompress(compressed, LARGEST_UNPACKED)))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _parsed(text: str) -> Any:
    """Through UTF-8, which refuses the half characters that JSON can spell."""
    return json.loads(_json(json.loads(text)).encode())


def parameters(visit: Visit, with_table: bool = True) -> dict[str, str]:
    """Without the table, nothing is given of a visitor's own: not even a row or a column's name."""
    origin, found = visit.origin, {}
    choices = {name: value for name, value in visit.choices.items() if name[0] != PRIVATE}
    if origin.example and not visit.awaits_upload:
        found["example"] = origin.example
        found |= {"reading": _json(origin.reading)} if origin.reading else {}
    elif with_table and not visit.awaits_upload and (packed := pack(visit.data)):
        found["table"] = packed
    else:
        found["upload"] = "needed"
        if not with_table:
            choices = {n: v for n, v in choices.items() if n in OPTIONS and not isinstance(v, dict)}
    for name in filter(choices.__contains__, OPTIONS):
        value = choices.pop(name)
        found[name] = _json(value) if isinstance(value, dict) else str(value).lower()
    return found | ({"view": _json(choices)} if choices else {})


def follow(visit: Visit, given: Mapping[str, str]) -> None:
    """A value that cannot be used gives a notice, and the default stays."""
    for name in ("lang", "example", "table", "reading", "upload", *OPTIONS, "view"):
        if name in given:
            try:
                _apply(visit, name, given[name])
            except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
                notice = Notice(
                    "The link's {name} (“{value}”) cannot be used, so the default stays.",
                    name=name,
                    value=given[name][:40],
                )
                visit.messages.append(notice)
    if visit.language == "fr":
        visit.speak("fr")


def _apply(visit: Visit, name: str, text: str) -> None:
    if name == "lang":
        require_one_of(name, text, LANGUAGES)
        visit.language = text
    elif name == "example":
        require_one_of(name, text, EXAMPLES)
        visit.open_example(text)
    elif name == "table":
        visit.open_loaded("link", unpack(text))
    elif name == "reading":
        reading = {key: value for key, value in _parsed(text).items() if key in BY_COLUMN}
        visit.open(Origin(visit.origin.name, visit.origin.source, reading))
    elif name == "upload":
        visit.awaits_upload = True
    elif name == "view":
        view = _parsed(text).items()
        visit.choices |= {n: v for n, v in view if n not in OPTIONS and n[0] != PRIVATE}
    else:
        visit.choices[name] = _option(name, text)


def _option(name: str, text: str) -> Any:
    value = _parsed(text) if text.startswith("{") else option_from_text(name, text)
    settings_and_plan(**{"model": "qda", name: value})
    return value
