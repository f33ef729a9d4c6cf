"""Writes the sample zip and its worksheet, for made-up students: python data/submissions.py"""

import json
import math
import zipfile
from pathlib import Path

import pandas as pd

HERE = Path(__file__).parent
DAYS = pd.read_csv(HERE / "tennis.csv", dtype=str)
DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}
WORKSHEET = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)


def entropy(days: pd.DataFrame) -> float:
    return -sum(share * math.log2(share) for share in days.play.value_counts(normalize=True))


def results(added: int = 1, adds_below: bool = True, has_prior: bool = True) -> dict[str, float]:
    def factor(column: str, value: str, label: str) -> float:
        own = DAYS[DAYS.play == label]
        below = len(own) + added * adds_below * DAYS[column].nunique()
        return float(((own[column] == value).sum() + added) / below)

    scores = {}
    for label in ("yes", "no"):
        prior = (DAYS.play == label).mean() if has_prior else 1
        scores[label] = prior * math.prod(factor(*cell, label) for cell in DAY.items())
    after = sum(len(days) / len(DAYS) * entropy(days) for _value, days in DAYS.groupby("outlook"))
    return {
        "prior": float((DAYS.play == "yes").mean()),
        "factor": factor("outlook", "overcast", "no"),
        "posterior": scores["yes"] / sum(scores.values()),
        "gain": entropy(DAYS) - after,
    }


PYTHON = """Trained on 14 days
P(yes) = {prior:.4f}
P(overcast | no), without Laplace = 0.0000
P(overcast | no), with Laplace = {factor:.4f}
P(yes | sunny, cool, high, windy) = {posterior:.4f}
Predicted class: no
Information gain of outlook: {gain:.4f}
"""
OCTAVE = """p_oui = {prior:.4f}
p_couvert_non_sans_lissage = 0
p_couvert_non_laplace = {factor:.4f}
posterior_oui = {posterior:.4f}
decision = non
gain_ciel = {gain:.4f}
"""
R = """$prior.yes
[1] {prior:.7f}

$overcast
[1] 0.000 {factor:.3f}

$posterior.yes
[1] {posterior:.7f}

$decision
[1] "no"

$gain.outlook
[1] {gain:.7f}
"""
CRASH = """P(yes) = {prior:.4f}
Traceback (most recent call last):
  File "lab.py", line 31, in <module>
KeyError: 'overcast'
"""


def notebook(text: str) -> str:
    cell = {"cell_type": "code", "outputs": [{"output_type": "stream", "text": text}]}
    return json.dumps({"nbformat": 4, "cells": [cell]})


def files() -> list[tuple[str, str]]:
    right = results()
    return [
        ("output.txt", PYTHON.format(**right)),
        ("lab.ipynb", notebook(PYTHON.format(**results(has_prior=False)))),
        ("diary.log", OCTAVE.format(**right)),
        ("output.txt", PYTHON.format(**results(adds_below=False))),
        ("lab.Rout", R.format(**right)),
        ("report.html", f"<h1>Lab</h1><pre>{OCTAVE.format(**results(has_prior=False))}</pre>"),
        ("output.txt", PYTHON.format(**right | {"posterior": 0.3918})),
        ("output.txt", CRASH.format(**right)),
    ]


def main() -> None:
    lines, handed_in = [WORKSHEET], files()
    with zipfile.ZipFile(HERE / "tennis-submissions.zip", "w") as archive:
        for number, (name, text) in enumerate(handed_in, 1):
            folder = f"Student {number:02}_{100 + number}_assignsubmission_file"
            archive.writestr(zipfile.ZipInfo(f"{folder}/{name}"), text)
    for number in range(1, len(handed_in) + 2):
        status = "Submitted for grading" if number <= len(handed_in) else "No submission"
        lines.append(f"Participant {100 + number},Student {number:02},{status},,20.00,Yes,-,-,")
    (HERE / "tennis-worksheet.csv").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
