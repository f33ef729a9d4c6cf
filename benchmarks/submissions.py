"""Finding answers in whole submissions: python -m benchmarks.submissions

The programs in solutions/ are model-written, and their answers model-labelled. Each one's .txt is
what Python, Octave or R printed when it ran in data/.
"""

import io
import json
import random
import time
import zipfile
from pathlib import Path

import bayesdash as bd
from bayesdash.labs import EXAMPLE_OPTIONS
from tests.marking.finding.outcomes import outcomes

SOLUTIONS = Path(__file__).with_name("solutions")
LINES = 300


def cases():
    found = json.loads((SOLUTIONS / "manifest.json").read_bytes())
    outputs = ((SOLUTIONS / case["program"]).with_suffix(".txt") for case in found)
    return [
        case | {"output": path.read_text("utf-8")}
        for case, path in zip(found, outputs, strict=True)
    ]


def moodle_zip(outputs, students):
    """Each output after a log of its own, so that no two texts are alike."""
    rng, content = random.Random(0), io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in range(students):
            output = outputs[student % len(outputs)]
            log = [
                f"step {step}: loss {rng.random():.4f}, {rng.randrange(999)} rows"
                if step % 2
                else "  ".join(f"{rng.gauss(0, 5):8.4f}" for _column in range(5))
                for step in range(LINES - output.count("\n"))
            ]
            name = f"S {student}_{student}_assignsubmission_file/out.txt"
            archive.writestr(name, "\n".join([*log, "", output]))
    return content.getvalue()


def seconds(job, *arguments, **options):
    start = time.perf_counter()
    job(*arguments, **options)
    return time.perf_counter() - start


def main():
    written = cases()
    for (label, result), count in sorted(outcomes(written).items()):
        print(f"{label:7} → {result:8} {count}")
    for lab in dict.fromkeys(case["lab"] for case in written):
        own = [case for case in written if case["lab"] == lab]
        options = {"model": "naive-bayes"} | EXAMPLE_OPTIONS.get(lab, {})
        outputs, questions = [case["output"] for case in own], list(own[0]["answers"])
        laps = [
            seconds(bd.check, lab, moodle_zip(outputs, count), questions=questions, **options)
            for count in (60, 300)
        ]
        pasted = max(seconds(bd.check_output, lab, output, **options) for output in outputs)
        print(
            f"{lab:15} 60: {laps[0]:.2f} s · 300: {laps[1]:.1f} s · slowest paste: {pasted:.2f} s"
        )


if __name__ == "__main__":
    main()
