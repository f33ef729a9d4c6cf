"""Writes the two synthetic examples. Run: python data/synthetic.py"""

from pathlib import Path

import numpy as np
import pandas as pd


def log770() -> str:
    """Two classes in a plane, mixed into five columns with a little noise."""
    rng = np.random.default_rng(770)
    plane = np.vstack(
        [
            rng.multivariate_normal([6, 4], [[45, -20], [-20, 55]], 150),
            rng.multivariate_normal([-11, -6], [[70, -30], [-30, 50]], 100),
        ]
    )
    mixing = np.array([[0.75, 0.55, -0.1, 0.05, 0.35], [0.0, 0.1, 0.68, 0.72, 0.1]])
    numbers = plane @ mixing + rng.normal(size=(250, 5)) * [0.3, 0.3, 1.2, 1.2, 0.2]
    labels = [1] * 150 + [2] * 100
    rows = zip(labels, numbers, strict=True)
    return "".join(f"{label} {' '.join(f'{x:.6f}' for x in row)}\n" for label, row in rows)


def shapes() -> str:
    """Classes that differ in shape more than in mean and variance."""
    rng, rows = np.random.default_rng(5), 300
    first = {
        "income": rng.lognormal(3.0, 1.0, rows),
        "arrival": rng.normal(0, 0.6, rows) + rng.choice([9.0, 15.0], rows),
        "visits": rng.poisson(2, rows),
        "height": rng.normal(170, 8, rows),
        "class": "A",
    }
    second = {
        "income": rng.lognormal(3.6, 0.6, rows),
        "arrival": rng.normal(12, 2.8, rows),
        "visits": rng.poisson(3.2, rows),
        "height": rng.normal(173, 8, rows),
        "class": "B",
    }
    frame = pd.concat([pd.DataFrame(first), pd.DataFrame(second)])
    return frame.round(2).to_csv(index=False, lineterminator="\n")


if __name__ == "__main__":
    Path(__file__).with_name("log770.txt").write_text(log770(), newline="\n")
    Path(__file__).with_name("shapes.csv").write_text(shapes(), newline="\n")
