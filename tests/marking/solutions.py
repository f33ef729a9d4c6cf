"""Students' solutions in plain numpy, with no code from the product."""

import math
import re
from pathlib import Path

import numpy as np

RECORDED = Path(__file__).with_name("recorded")
LOG770 = {"model": "qda", "pca": 0.9, "pca_fit": "all", "split": "contiguous"}


def recorded(path):
    """What a script beside it printed, by question."""
    _start, *parts = re.split(r"### (.*?) *\n", Path(path).read_text("utf-8"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def log770(table, *bugs, ddof=1):
    """The lab's answers as a notebook prints them. `table` has the class first."""
    y, x = table[:, 0].astype(int), table[:, 1:]
    centred = x - x.mean(axis=0)
    rows = x if "no-centring" in bugs else centred
    covariance = rows.T @ rows / (1 if "not-divided" in bugs else len(x) - ddof)
    values, vectors = np.linalg.eigh(covariance)
    if "unsorted-eigenvalues" not in bugs:
        values, vectors = values[::-1], vectors[:, ::-1]
    k = np.argmax(values.cumsum() / values.sum() >= 0.9) + 1
    z = (x if "uncentred-projection" in bugs else centred) @ vectors[:, :k]

    def estimates(train, label):
        own = z[train & (y == label)]
        spread = z[train] if "total-covariance" in bugs else own
        return len(own) / train.sum(), own.mean(axis=0), np.atleast_2d(np.cov(spread.T, ddof=ddof))

    def g(train, test, label):
        prior, mean, sigma = estimates(train, label)
        gap = z[test] - mean
        value = -(gap @ np.linalg.inv(sigma) * gap).sum(axis=1) / 2
        value -= 0 if "no-log-determinant" in bugs else np.log(np.linalg.det(sigma)) / 2
        return value + (0 if "no-prior" in bugs else np.log(prior))

    def classify(train, test):
        labels = 1 + (g(train, test, 2) > g(train, test, 1))
        return labels[:1] if "first-row-of-fold" in bugs else labels

    everything, first = np.ones(len(y), bool), np.arange(len(y)) == 0
    rates = []
    for test in np.arange(len(y)) * 10 // len(y) == np.arange(10)[:, None]:
        train = everything if "trained-on-test" in bugs else ~test
        rates.append(np.mean(classify(train, test) != y[test]))
    prior, mean, sigma = estimates(everything, 1)
    answers = {
        "eigenvalue(1)": values[0] + 0j,
        "k": k,
        "eigenvector(1)": vectors[:, 0] + 0j,
        "P(1)": prior,
        "mean(1)": mean,
        "covariance(1)": sigma,
        "discriminant(1|row 1)": g(everything, first, 1)[0],
        "class(row 1)": classify(everything, first)[0],
        "cv_error": np.mean(rates),
    }
    return {question: repr(value) for question, value in answers.items()}


def entropy(*counts, base=2):
    return -sum(n / sum(counts) * math.log(n / sum(counts), base) for n in counts if n)
