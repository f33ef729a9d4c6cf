"""Whole submissions as an answer sheet, in which one column holds each student's text."""

import os
from collections.abc import Mapping
from pathlib import Path

from bayesdash.core.errors import DataError
from bayesdash.core.validation import Progress
from bayesdash.marking.handed_in.bundles import (
    LONGEST_TEXT,
    MOST_MEGABYTES,
    is_bundle,
    read_bundle,
    require_little_text,
)
from bayesdash.marking.handed_in.sheets import (
    CANVAS_ID,
    MOODLE_ID,
    SUBMISSION,
    UNREAD,
    Sheet,
    read_sheet,
)
from bayesdash.reading.source import Source

HandedIn = Source | Mapping[str, str]


def bundle_sheet(source: bytes | Path, progress: Progress | None = None) -> Sheet:
    found = read_bundle(source, progress)
    columns = {
        "student": [owner.name for owner in found],
        MOODLE_ID: [owner.moodle_id for owner in found],
        CANVAS_ID: [owner.canvas_id for owner in found],
        UNREAD: [", ".join(submission.unread) for submission in found.values()],
    }
    filled = {title: cells for title, cells in columns.items() if any(cells)}
    return Sheet({**filled, SUBMISSION: [one.text for one in found.values()]}, (), ())


def require_short(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise DataError("One student's text may hold {limit} characters.", limit=LONGEST_TEXT)


def _of_texts(texts: Mapping[str, str]) -> Sheet:
    if not texts or not all(isinstance(text, str) for text in texts.values()):
        raise DataError("Give submissions as a dict from each student to their text.")
    require_little_text(sum(map(len, texts.values())))
    return Sheet({"student": list(map(str, texts)), SUBMISSION: list(texts.values())}, (), ())


def read_answers(source: HandedIn, sheet: str | int | None = None) -> Sheet:
    """A sheet, a zip, a folder, or a dict of texts."""
    if isinstance(source, Mapping):
        return _of_texts(source)
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):  # noqa: PTH112
        return bundle_sheet(Path(source))
    if isinstance(source, str | os.PathLike) and os.fspath(source).lower().endswith(".zip"):
        path = Path(source)
        if path.is_file() and path.stat().st_size <= 2 * MOST_MEGABYTES * 2**20:
            source = path.read_bytes()
    if isinstance(source, bytes) and is_bundle(source):
        return bundle_sheet(source)
    return read_sheet(source, sheet)
