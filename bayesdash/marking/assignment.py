"""An assignment as one readable file: data, settings, questions and points."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bayesdash.core.errors import DataError
from bayesdash.marking.gradebook import Scheme
from bayesdash.marking.sheets import MOST_QUESTIONS
from bayesdash.reading.dataset import Dataset
from bayesdash.reading.snapshot import restore, snapshot
from bayesdash.teaching.presets import settings_and_plan

FORMAT, VERSION = "bayesdash-assignment", 2
MOST_CELLS = 500_000
MOST_BYTES = 20 * 2**20


@dataclass(frozen=True, eq=False)
class Assignment:
    data: Dataset
    options: Mapping[str, Any]  # the model and its settings, by the API's names
    scheme: Scheme


def require_savable(data: Dataset) -> None:
    if len(data.columns) * len(data.table.labels) > MOST_CELLS:
        raise DataError("An assignment holds at most {limit} cells of data.", limit=MOST_CELLS)


def save(assignment: Assignment) -> str:
    """JSON with a line for each question and for each column of the data."""

    def lines(items: list[Any]) -> str:
        return (
            "[\n" + ",\n".join(f"    {json.dumps(i, ensure_ascii=False)}" for i in items) + "\n  ]"
        )

    require_savable(assignment.data)
    scheme, table = assignment.scheme, snapshot(assignment.data)
    plain = {
        "format": FORMAT,
        "version": VERSION,
        "settings": dict(assignment.options),
        "digits": scheme.digits,
        "convention_credit": scheme.convention_credit,
        "imprecise_credit": scheme.imprecise_credit,
        "carried_credit": scheme.carried_credit,
        "conventions": dict(scheme.conventions),
        "target": table["target"],
        "features": table["features"],
    }
    parts = {name: json.dumps(value, ensure_ascii=False) for name, value in plain.items()}
    parts["questions"] = lines([{"question": q, "points": p} for q, p in scheme.points.items()])
    parts["columns"] = lines(table["columns"])
    return "{\n" + ",\n".join(f'  "{name}": {text}' for name, text in parts.items()) + "\n}\n"


def open_assignment(content: bytes) -> Assignment:
    if len(content) > MOST_BYTES:
        raise DataError("An assignment holds at most {limit} cells of data.", limit=MOST_CELLS)
    try:
        stored = json.loads(content)
        if stored["format"] != FORMAT:
            raise KeyError(FORMAT)
        if stored["version"] not in (1, VERSION):
            raise DataError(
                "This assignment has format version {version}. Update bayesdash to open it.",
                version=stored["version"],
            )
        settings_and_plan(**stored["settings"])
        points = {str(entry["question"]): entry["points"] for entry in stored["questions"]}
        if len(points) > MOST_QUESTIONS:
            raise DataError("A sheet may hold {limit} questions. Split it.", limit=MOST_QUESTIONS)
        names = ["convention_credit", "imprecise_credit", "digits"]
        names += ["carried_credit", "conventions"] if stored["version"] > 1 else []
        scheme = Scheme(points, **{name: stored[name] for name in names})
        return Assignment(restore(stored), stored["settings"], scheme)
    except DataError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError) as fault:
        raise DataError("This is not a saved assignment, or it is damaged.") from fault
