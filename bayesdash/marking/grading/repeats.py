"""Which of a student's repeated attempts counts."""

import pandas as pd

from bayesdash.core.errors import Notice
from bayesdash.marking.handed_in.exports import unfinished_rows
from bayesdash.marking.handed_in.roster import Roster


def counted(marks: pd.DataFrame, roster: Roster, rule: str) -> pd.DataFrame:
    """`rule` is one of the scheme's ATTEMPTS. An empty or unfinished one gives way to any other."""
    attempts: dict[str, list[str]] = {}
    for student in dict.fromkeys(entry.student for entry in roster.entries):
        attempts.setdefault(student.attempt_of or student.name, []).append(student.name)
    repeated = [names for names in attempts.values() if len(names) > 1]
    if rule == "each" or not repeated:
        return marks
    totals = marks.groupby("student").points.sum()
    dropped = []
    unfinished = unfinished_rows(roster.sheet.columns)
    finished = {
        e.student.name for e in roster.entries if e.answer.strip(" -") and e.row not in unfinished
    }
    for names in repeated:
        done = [name for name in names if name in finished] or names
        kept = {"first": done[0], "last": done[-1], "best": max(done, key=totals.__getitem__)}
        dropped += [name for name in names if name != kept[rule]]
    result = marks[~marks.student.isin(dropped)].reset_index(drop=True)
    notice = Notice("Attempts that do not count: {students}.", students=dropped)
    result.attrs["notices"] = (*marks.attrs["notices"], notice)
    return result
