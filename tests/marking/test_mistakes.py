"""Each wrong value is worked out here, by hand or in plain numpy, and never by the marker."""

from fractions import Fraction as F
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.naive_bayes import GaussianNB

import bayesdash as bd
from bayesdash.marking.causes.mistakes import MISTAKES
from tests.marking.marks import judge, marked
from tests.marking.solutions import LOG770, entropy, log770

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


TENNIS = bd.load("tennis").frame
CODES = np.array([TENNIS[name].cat.codes for name in TENNIS.columns[:4]]).T
FIRST = X[Y == "1"]
WRONG = [
    ("other-strength", "tennis", DAY, smoothed((2,) * 4, (6, 6, 4, 4))),
    ("denominator-plus-two", "tennis", DAY, smoothed(ONES, (2,) * 4)),
    (
        "codes-as-numbers",
        "tennis",
        DAY,
        GaussianNB().fit(CODES, TENNIS.play).predict_proba([[2, 0, 0, 1]])[0, 1],
    ),
    (
        "variance-squared",
        "tennis-numeric",
        "P(temperature=71|yes)",
        np.exp(-4 / (2 * 38**2)) / np.sqrt(76 * np.pi),
    ),
    ("not-divided", "log770", "eigenvalue(1)", np.linalg.eigvalsh(249 * np.cov(X.T))[-1]),
    ("not-divided", "log770", "determinant(1)", np.linalg.det(149 * np.cov(FIRST.T))),
    ("row-left-out", "log770", "eigenvalue(1)", np.linalg.eigvalsh(np.cov(X[1:].T))[-1]),
    ("log-base", "tennis", "entropy", entropy(9, 5, base=np.e)),
    ("log-base", "tennis", "entropy", entropy(9, 5, base=10)),
    ("gini", "tennis", "entropy", 2 * 9 * 5 / 14**2),
    ("remainder-as-gain", "tennis", "gain(outlook)", 10 / 14 * entropy(2, 3)),
    ("miscount", "tennis", "entropy", entropy(8, 6)),
    (
        "miscount",
        "tennis",
        "gain(outlook)",
        entropy(9, 5) - 5 / 14 * (entropy(2, 3) + entropy(1, 4)),
    ),
    ("miscount", "tennis", "P(outlook=sunny|yes)", F(2, 12)),
    ("wrong-cell", "tennis-numeric", "P(temperature=71|yes)", norm.pdf(71, 74.6, 62.3**0.5)),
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
    ("prior-from-sizes", "tennis", f"{DAY} [prior=equal]", posterior(RIGHT_YES, RIGHT_NO)),
    ("cost-ignored", "tennis", f"weighted{DAY[1:]} [cost=yes:3]", posterior(RIGHT_YES, RIGHT_NO)),
    ("m-not-shared", "tennis", "P(overcast|no) [m=6]", F(0 + 6, 5 + 3 * 6)),
    ("repeats-ignored", "messages", "score(spam|free free claim)", F(10, 24) * F(4, 69 + 84) ** 2),
    ("other-word-model", "messages", "P(claim|spam)", F(3 + 1, 10 + 2)),
    (
        "absent-words-skipped",
        "messages",
        "score(spam|claim cash) [families=bernoulli]",
        F(10, 24) * F(4, 12) ** 2,
    ),
    ("no-prior", "tennis", DAY, posterior(RIGHT_YES, RIGHT_NO, (1, 1))),
    ("no-prior", "tennis", DAY.replace("P", "score"), np.prod(RIGHT_YES)),
    ("sum-not-product", "tennis", DAY, sum(RIGHT_YES) / (sum(RIGHT_YES) + sum(RIGHT_NO))),
    ("reversed-conditional", "tennis", DAY.replace("P", "score"), F(9, 14) * np.prod(REVERSED[0])),
    ("divided-by-all-rows", "tennis", "P(sunny|yes)", F(3, 17)),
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


def test_a_slip_costs_the_same_whichever_question_showed_it_first(marker):
    keys = marker("restaurant")
    assert marked(keys, {"gain(Pat)": "0.1234"}) == ["unexplained"]
    assert marked(keys, {"entropy": f"{entropy(7, 5):.3f}"}) == ["mistake miscount"]


IN_A_WHOLE_LAB = (
    *("no-centring", "not-divided", "unsorted-eigenvalues", "uncentred-projection"),
    *("total-covariance", "no-log-determinant", "no-prior"),
)
IN_THE_FOLDS = ("trained-on-test", "first-row-of-fold")
TABLE = np.column_stack([Y.astype(float), X])


def test_every_set_of_up_to_three_mistakes_in_log770_is_named(marker):
    keys = marker("log770", **LOG770)
    sets = [bugs for size in (1, 2, 3) for bugs in combinations(IN_A_WHOLE_LAB, size)]
    for bugs in (*sets, *([bug] for bug in IN_THE_FOLDS)):
        marks = marked(keys, log770(TABLE, *bugs))
        assert {id for mark in marks for id in mark.split()[1:]} - {"signs"} == set(bugs)
        assert "unexplained" not in marks, bugs


def test_every_mistake_is_tested():
    tested = {*(case[0] for case in WRONG), *IN_A_WHOLE_LAB, *IN_THE_FOLDS}
    assert {edit.id for edit in MISTAKES} <= tested


@pytest.mark.parametrize(
    ("example", "question"),
    [("tennis", DAY), ("restaurant", "P(Yes|row 3)"), ("tennis-numeric", "P(temperature=71|yes)")],
)
def test_random_answers_seldom_get_a_mistake(marker, example, question):
    key = marker(example).key(question)
    answers = np.random.default_rng(0).integers(1, 10_000, 2000)
    assert np.mean([judge(key, f"0.{n:04}").verdict == "mistake" for n in answers]) < 0.01
    assert "mistake" not in {judge(key, f"0.{n:02}").verdict for n in range(1, 100) if n % 25}
