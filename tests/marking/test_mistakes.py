"""Each wrong value is worked out here, by hand or in plain numpy, and never by the marker."""

from fractions import Fraction as F

import numpy as np
import pytest
from scipy.stats import norm

import bayesdash as bd
from bayesdash.marking.mistakes import MISTAKES
from bayesdash.marking.verdicts import judge

DAY = "P(yes|outlook=sunny,temperature=cool,humidity=high,windy=true)"
YES, NO = (2, 3, 3, 3), (3, 1, 4, 3)  # the day's counts among 9 yes and 5 no
VALUES = (3, 3, 2, 2)


def factors(counts, rows, above=(1, 1, 1, 1), below=VALUES):
    return [F(n + a, rows + b) for n, a, b in zip(counts, above, below, strict=True)]


def posterior(yes, no, prior=(9, 5)):
    first, second = prior[0] * np.prod(yes), prior[1] * np.prod(no)
    return first / (first + second)


def smoothed(above, below, below_in_no=None):
    return posterior(factors(YES, 9, above, below), factors(NO, 5, above, below_in_no or below))


ONES, ZEROS = (1,) * 4, (0,) * 4
RIGHT_YES, RIGHT_NO = factors(YES, 9), factors(NO, 5)
REVERSED = [[F(n + 1, y + m + 2) for n, y, m in zip(c, YES, NO, strict=True)] for c in (YES, NO)]

FRAME = bd.load("log770").frame
X, Y = FRAME.iloc[:, 1:].to_numpy(), FRAME.x1.to_numpy()


def g(x, rows, covariance=None, with_determinant=True):
    covariance = np.cov(rows.T) if covariance is None else covariance
    gap = x - rows.mean(axis=0)
    distance = (gap @ np.linalg.inv(covariance) * gap).sum(axis=-1)
    determinant = with_determinant * np.log(np.linalg.det(covariance))
    return -(distance + determinant) / 2 + np.log(len(rows) / len(X))


FIRST = X[Y == "1"]
WRONG = [
    ("no-smoothing", "tennis", DAY, smoothed(ZEROS, ZEROS)),
    ("values-within-class", "tennis", DAY, smoothed(ONES, VALUES, (2, 3, 2, 2))),
    ("numerator-only", "tennis", DAY, smoothed(ONES, ZEROS)),
    ("denominator-plus-one", "tennis", DAY, smoothed(ONES, ONES)),
    ("smoothed-zeros-only", "tennis", DAY, smoothed((1, 0, 0, 0), (3, 0, 0, 0))),
    (
        "zero-skipped",
        "tennis",
        DAY.replace("sunny", "overcast"),
        posterior([F(5, 12), *RIGHT_YES[1:]], RIGHT_NO[1:]),
    ),
    ("no-prior", "tennis", DAY, posterior(RIGHT_YES, RIGHT_NO, (1, 1))),
    ("no-prior", "tennis", DAY.replace("P", "score"), np.prod(RIGHT_YES)),
    ("sum-not-product", "tennis", DAY, sum(RIGHT_YES) / (sum(RIGHT_YES) + sum(RIGHT_NO))),
    ("reversed-conditional", "tennis", DAY, posterior(*REVERSED)),
    ("not-normalised", "tennis", DAY, F(9, 14) * np.prod(RIGHT_YES)),
    ("variance-as-sd", "tennis-numeric", "P(temperature=71|yes)", norm.pdf(71, 73, 38)),
    ("no-centring", "log770", "eigenvalue(1)", np.linalg.eigvalsh(X.T @ X / 249)[-1]),
    ("no-centring", "log770", "determinant(1)", np.linalg.det(FIRST.T @ FIRST / 149)),
    ("unsorted-eigenvalues", "log770", "eigenvalue(1)", np.linalg.eigvalsh(np.cov(X.T))[0]),
    ("total-covariance", "log770", "discriminant(1|row 1)", g(X[0], FIRST, np.cov(X.T))),
    ("no-log-determinant", "log770", "g(1|row 1)", g(X[0], FIRST, with_determinant=False)),
]


@pytest.mark.parametrize(("id", "example", "question", "value"), WRONG)
def test_a_mistake_is_named(marker, id, example, question, value):
    mark = judge(marker(example).key(question), f"{float(value):.6g}")
    assert (mark.verdict, mark.explanations) == ("mistake", (id,))


def test_training_on_the_test_rows_is_named(marker):
    predicted = np.where(g(X, FIRST) >= g(X, X[Y == "2"]), "1", "2")
    key = marker("log770", "qda", folds="loo").key("cv_error")
    mark = judge(key, f"{(predicted != Y).sum()}/250")
    assert "trained-on-test" in mark.explanations


def test_every_mistake_is_tested():
    assert {variant.id for variant in MISTAKES} == {case[0] for case in WRONG} | {"trained-on-test"}


@pytest.mark.parametrize(
    ("example", "question"),
    [("tennis", DAY), ("restaurant", "P(Yes|row 3)"), ("tennis-numeric", "P(temperature=71|yes)")],
)
def test_random_answers_seldom_get_a_mistake(marker, example, question):
    key = marker(example).key(question)
    answers = np.random.default_rng(0).integers(1, 10_000, 2000)
    assert np.mean([judge(key, f"0.{n:04}").verdict == "mistake" for n in answers]) < 0.01
