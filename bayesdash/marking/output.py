"""One student's whole output, marked with no question chosen."""

from typing import NamedTuple

from bayesdash.marking.finding.catalogue import catalogue
from bayesdash.marking.finding.finder import Finder, Found, Row, searchable
from bayesdash.marking.finding.labels import Labels
from bayesdash.marking.handed_in.submissions import require_short
from bayesdash.marking.judging.key import Marker
from bayesdash.marking.judging.verdicts import Mark, mark_student

MOST_ROWS = 2
LONGEST_LINE = 400


class MarkedOutput(NamedTuple):
    found: list[Found]  # in the order of the text
    marks: list[Mark]  # one for each
    rows: list[Row]  # those that the scores and decisions were taken to be about


def rows_named_in(text: str, marker: Marker) -> list[Row]:
    """The rows that the student classified, if a line or two give every column's value."""
    labels = Labels(marker.bench.data)
    features = marker.bench.table.features
    rows = {}
    for line in searchable(text).split("\n"):
        values = dict(labels.said((line[:LONGEST_LINE],)).values)
        is_a_word = any(" " not in str(values.get(name)) for name in marker.bench.table.texts)
        if len(values) == len(features) and not is_a_word:
            rows[repr(values)] = {name: values[name] for name in features}
    return list(rows.values()) if len(rows) <= MOST_ROWS else []


def mark_output(marker: Marker, text: str, usual_row: Row) -> MarkedOutput:
    """`usual_row` is taken to be the one classified, unless the text names its own."""
    require_short(text)
    marker.bench.table.require_classes()
    rows = rows_named_in(text, marker) or [usual_row]
    places = Finder(marker, catalogue(marker, rows), are_asked=False).find(text)
    keys = sorted(places, key=lambda key: places[key].start)
    marks = mark_student([(key, places[key].answer) for key in keys])
    return MarkedOutput([places[key] for key in keys], marks, rows)
