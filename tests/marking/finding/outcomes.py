"""How the answers in model-written, model-labelled outputs fare. A benchmark uses it too."""

from collections import Counter

import bayesdash as bd
from bayesdash.labs import EXAMPLE_OPTIONS


def outcomes(cases):
    """Counts by the label (right, wrong or absent) and the result (full, less or missing)."""
    counts = Counter()
    for lab in dict.fromkeys(case["lab"] for case in cases):
        own = {case["program"]: case for case in cases if case["lab"] == lab}
        questions = list(next(iter(own.values()))["answers"])
        options = {"model": "naive-bayes"} | EXAMPLE_OPTIONS.get(lab, {})
        texts = {name: case["output"] for name, case in own.items()}
        for mark in bd.check(lab, texts, questions=questions, **options).itertuples():
            result = "full" if mark.points == mark.out_of else "less"
            result = "missing" if mark.verdict == "missing" else result
            counts[own[mark.student]["answers"][mark.question], result] += 1
    return counts
