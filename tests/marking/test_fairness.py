"""Whole students, worked out here with no code from the product, and the marks that they get."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import KFold, cross_val_predict

import bayesdash as bd
from bayesdash.analysis.workbench import Workbench
from bayesdash.marking.feedback import diagnosis, feedback
from bayesdash.marking.judging.key import Marker
from bayesdash.marking.judging.verdicts import mark_student
from bayesdash.marking.predictions import check_labels
from tests.marking.marks import judge, marked
from tests.marking.solutions import LOG770, RECORDED, entropy, log770, recorded

DAY = "sunny,cool,high,true"
PRIORS = {"yes": 9 / 14, "no": 5 / 14}
FACTORS = {"yes": (3 / 12, 4 / 12, 4 / 11, 4 / 11), "no": (4 / 8, 2 / 8, 5 / 7, 4 / 7)}
TABLE = np.loadtxt(RECORDED.parents[2] / "data" / "log770.txt")
OPEN_FOLDS = {name: value for name, value in LOG770.items() if name != "split"}
SQUARE = b"a,b,c,class\n3,0,0,u\n-3,0,0,v\n0,3,0,u\n0,-3,0,v\n0,0,1,u\n0,0,-1,v\n"


def tennis(step=float, digits=6, factors=FACTORS, priors=PRIORS):
    scores = {c: step(step(priors[c]) * step(math.prod(map(step, factors[c])))) for c in priors}
    answers = {
        "P(sunny|yes)": step(factors["yes"][0]),
        f"score(yes|{DAY})": scores["yes"],
        f"score(no|{DAY})": scores["no"],
        f"P(yes|{DAY})": scores["yes"] / step(sum(scores.values())),
    }
    return {question: f"{value:.{digits}g}" for question, value in answers.items()}


def verdicts(marks):
    return [mark.split()[0] for mark in marks]


@pytest.fixture(scope="module")
def keys():
    return Marker(Workbench(bd.load("tennis")), {"model": "naive-bayes"})


@settings(max_examples=150)
@given(st.randoms(), st.integers(3, 7))
def test_any_steps_may_be_rounded_to_three_digits_or_more(keys, random, digits):
    answers = tennis(lambda value: float(f"{value:.{random.choice([3, 3, 4, 15])}g}"), digits)
    assert set(verdicts(marked(keys, answers))) == {"correct"}
    *_others, last = answers.items()
    assert verdicts(marked(keys, dict([last]))) == ["correct"]


@settings(max_examples=40)
@given(st.randoms())
def test_entropies_may_be_rounded_too(keys, random):
    def step(value):
        return round(value, random.choice([3, 4, 9]))

    remainder = step(8 / 14 * step(entropy(6, 2)) + 6 / 14 * step(entropy(3, 3)))
    gain = step(entropy(9, 5)) - remainder
    answers = {
        "gain(windy)": f"{gain:.4f}",
        "gain_ratio(windy)": f"{gain / step(entropy(8, 6)):.4f}",
    }
    assert verdicts(marked(keys, answers)) == ["correct"] * 2


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (f"score(yes|{DAY})", "0.64*0.25*0.33*0.36*0.36"),
        (f"score(yes|{DAY})", f"{0.64 * 0.25 * 0.3333333 * 0.3636364**2:.7g}"),
        (
            "P(no|overcast,true)",
            f"{0.36 * 0.13 * 0.57 / (0.36 * 0.13 * 0.57 + 0.64 * 0.42 * 0.36):.4f}",
        ),
        ("gain(temperature)", "0.03"),
        ("entropy", "-0.64*log2(0.64)-0.36*log2(0.36) = 0.943"),
        ("entropy", "0.41+0.53"),
        ("P(yes|sunny,hot,normal,true) [laplace=0]", "0.4"),  # 0.407, or 0.404 from 0.64 and 0.36
        ("score(no|overcast,hot)", f"{0.36 * 0.12 * 0.38:.4g}"),  # halves go to the even digit
        ("gain(outlook)", "0.94 - 2 * 0.36 * 0.97 = 0.2416"),
        ("gain(windy|outlook=sunny)", "0.02"),
        ("gain(humidity)", "0.94 - (0.5*0.99 + 0.5*0.59)"),
    ],
)
def test_two_decimals_cost_nothing(keys, question, answer):
    assert judge(keys.key(question), answer).verdict == "correct"


def test_a_short_right_answer_does_not_excuse_a_wrong_one_after_it(keys):
    score = 5 / 14 * math.prod(FACTORS["no"])
    answers = {"P(no)": "0.36", "P(sunny|no)": "0.5", f"score(no|{DAY})": f"{score * 1.035:.4g}"}
    assert marked(keys, answers) == ["correct", "correct", "unexplained"]


def test_a_determinant_from_a_rounded_covariance(marker):
    sigma = np.cov(bd.pca("log770").scores[:150].T).round(1)
    assert (
        judge(
            marker("log770", **LOG770).key("determinant(1)"), f"{np.linalg.det(sigma):.2f}"
        ).verdict
        == "correct"
    )


@pytest.mark.parametrize("printed", ["log770.m.txt", "log770.R.txt"])
def test_right_work_as_octave_and_r_print_it(marker, printed):
    marks = marked(marker("log770", **LOG770), recorded(RECORDED / printed))
    assert len(marks) > 12
    assert set(verdicts(marks)) <= {"correct", "convention"}


def test_eigenvalues_in_the_tools_order_need_the_rest_to_show_the_right_ones_kept(marker):
    keys, answers = marker("log770", **LOG770), recorded(RECORDED / "log770.m.txt")
    for question in ("eigenvalues", "eigenvectors"):
        given = {question: answers[question]}
        assert verdicts(marked(keys, given)) == ["undecided"]
        assert verdicts(marked(keys, given | {"k": "2"})) == ["convention", "correct"]
        unsorted = {"mean(1)": log770(TABLE, "unsorted-eigenvalues")["mean(1)"]}
        assert all("unsorted-eigenvalues" in mark for mark in marked(keys, given | unsorted))


@settings(max_examples=8)
@given(st.floats(0.1, 1.4))
def test_any_axes_of_an_eigenspace_are_right(angle):
    cos, sin = np.cos(angle), np.sin(angle)
    axes = np.array([[cos, -sin], [sin, cos], [0, 0]])
    tilted = axes + np.array([[0, 0], [0, 0], [0.1, 0]])
    rows = [
        ("right", "eigenvectors", str(axes.round(4))),
        ("right", "z(row 1)", str((3 * axes[0]).round(4))),
        ("no axes", "z(row 1)", str((3 * axes[0]).round(4))),
        ("tilted", "eigenvectors", str(tilted.round(4))),
    ]
    sheet = pd.DataFrame(rows, columns=["student", "question", "answer"])
    marks = bd.check(SQUARE, sheet, "lda", components=2)
    assert marks.verdict.tolist() == ["correct", "correct", "undecided", "unexplained"]
    assert "not unique" in str(marks.attrs["notices"])


def test_an_eigenvector_of_another_length(marker):
    vector = bd.pca("iris").vectors[:, 0]
    answers = {"eigenvector(1)": str((vector / vector[0]).round(3))}
    assert marked(marker("iris", "qda"), answers) == ["mistake not-unit-length"]


@settings(max_examples=40)
@given(st.floats(0.1, 0.16), st.sampled_from([float, lambda value: float(f"{value:.3g}")]))
def test_a_slip_is_charged_once(keys, mistyped, step):
    answers = tennis(step, 4, FACTORS | {"yes": (round(mistyped, 3), *FACTORS["yes"][1:])})
    first, *later = verdicts(marked(keys, answers))
    assert first in ("unexplained", "mistake")
    assert later == ["carried", "correct", "carried"]


def test_a_slip_is_carried_through_steps_of_two_decimals(keys):
    score = 0.64 * 0.15 * 0.33 * 0.36 * 0.36
    answers = {"P(sunny|yes)": "0.15", f"score(yes|{DAY})": f"{score:.4g}"}
    assert marked(keys, answers) == ["unexplained", "carried"]


def test_a_label_is_carried_from_the_students_own_scores(keys):
    answers = {f"score(yes|{DAY})": "0.0713", f"score(no|{DAY})": "0.0182", f"class({DAY})": "yes"}
    assert marked(keys, answers) == ["unexplained", "correct", "carried"]
    assert marked(keys, answers | {f"score(yes|{DAY})": "0.00713"})[2] == "unexplained"


def test_a_gain_is_carried_from_the_students_own_entropy(keys):
    answers = {"gain(outlook)": f"{0.7312 - 10 / 14 * entropy(2, 3):.4f}", "entropy": "0.7312"}
    assert marked(keys, answers) == ["carried", "unexplained"]


def test_two_mistakes_and_a_slip_make_one_diagnosis(keys):
    unsmoothed = {"yes": (2 / 9, 3 / 9, 3 / 9, 3 / 9), "no": (3 / 5, 1 / 5, 4 / 5, 3 / 5)}
    answers = tennis(factors=unsmoothed, priors={"yes": 1, "no": 1})
    answers["entropy"] = f"{entropy(8, 6):.4f}"
    marks = mark_student([(keys.key(question), text) for question, text in answers.items()])
    assert [mark.verdict for mark in marks] == ["mistake"] * 3 + ["carried", "mistake"]
    text = diagnosis(marks)
    assert text.startswith("Almost certainly: Laplace left out; the prior left out")
    assert "a count off by one, at H" in text
    assert "Multiply by P(class)" in text


@pytest.mark.parametrize(
    ("answers", "ids"),
    [
        ({"P(sunny|yes)": "2/9", f"P(yes|{DAY})": "0.1250"}, {"no-smoothing", "no-prior"}),
        (
            {"P(sunny|yes)": "0.2333", "P(overcast|no)": "0.0200"},
            {"other-strength", "numerator-only"},
        ),
        (
            {
                "P(sunny|no)": "4/7",
                f"score(yes|{DAY})": "0.01102",
                f"score(no|{DAY})": "0.05831",
                f"P(yes|{DAY})": "0.01102",
            },
            {"values-within-class", "no-prior", "not-normalised"},
        ),
    ],
)
def test_a_further_mistake_does_not_hide_the_first(keys, answers, ids):
    assert ids <= set(" ".join(marked(keys, answers)).split())


def test_a_small_score_printed_as_zero_is_no_missing_laplace(marker):
    answers = {"score(Yes|row 1)": "0.0002", "score(No|row 1)": "0.0000"}
    assert verdicts(marked(marker("restaurant"), answers)) == ["imprecise"] * 2


def test_an_answer_of_another_size_says_so(marker):
    mark = judge(marker("iris", "qda").key("eigenvalues"), "[4.2282 0.2427]")
    assert feedback(mark).startswith("Numbers given: 2. Asked for: 4.")


def test_no_honest_shuffle_is_called_a_mistake(marker):
    keys, right = marker("log770", **OPEN_FOLDS), log770(TABLE)
    z, y = bd.pca("log770").scores, TABLE[:, 0].astype(int)
    found = set()
    for seed in range(12):
        labels = cross_val_predict(QDA(), z, y, cv=KFold(10, shuffle=True, random_state=seed))
        own = {"cv_error": str(np.mean(labels != y)), "confusion": str(confusion_matrix(y, labels))}
        found |= set(verdicts(marked(keys, right | own)))
        found.add(check_labels(keys, labels, None).verdict)
    assert found == {"correct", "convention", "undecided"}


def test_a_value_that_never_matched(keys):
    factors = {"yes": (*FACTORS["yes"][:3], 1 / 11), "no": (*FACTORS["no"][:3], 1 / 7)}
    assert marked(keys, tennis(factors=factors))[1:3] == [
        "carried value-unmatched",
        "mistake value-unmatched",
    ]


def test_a_student_may_err_once_and_be_right_elsewhere(keys):
    answers = tennis() | {"P(yes|sunny,true)": f"{3 / 12 * 4 / 11 * 9 / 14:.6g}"}
    assert marked(keys, answers) == ["correct"] * 4 + ["mistake not-normalised"]


def test_guesses_earn_nothing_and_get_no_cause(keys):
    rng, right = np.random.default_rng(0), tennis()
    guesses = (
        {
            question: f"{float(value) * rng.uniform(0.7, 0.96):.3g}"
            for question, value in right.items()
        }
        for _student in range(300)
    )
    assert np.mean([set(marked(keys, answers)) == {"unexplained"} for answers in guesses]) > 0.95


def test_the_other_answers_decide_between_right_and_wrong_work(marker):
    keys = marker("log770", **OPEN_FOLDS)
    right, no_prior = log770(TABLE), log770(TABLE, "no-prior")
    shuffled = {
        "cv_error": f"{bd.cross_validate('log770', **OPEN_FOLDS, seed=5).error + 0.008:.3f}"
    }
    assert verdicts(marked(keys, shuffled)) == ["undecided"]
    assert marked(keys, right | shuffled)[-1].startswith("convention split=")
    assert marked(keys, right)[-1] == "convention split=contiguous"
    assert verdicts(marked(keys, no_prior))[-1] == "carried"
    assert verdicts(marked(keys, log770(TABLE, "trained-on-test")))[-1] == "undecided"


@pytest.mark.parametrize("options", [{}, {"split": "contiguous"}])
def test_few_values_of_e_on_tennis_earn_the_point(marker, options):
    key = marker(**options).key("cv_error")
    earning = [
        n for n in range(21) if judge(key, f"{n / 20:.3f}").verdict in ("correct", "convention")
    ]
    assert earning == ([12] if options else [])


@pytest.mark.parametrize(
    ("question", "options", "conventions", "verdict"),
    [
        ("sd(temperature|yes)", {}, {}, "convention"),
        ("sd(temperature|yes)", {}, {"divisor": False}, "mistake"),
        ("sd(temperature|yes)", {"ddof": 1}, {}, "mistake"),
        ("sd(temperature|yes)", {"ddof": 1}, {"divisor": True}, "convention"),
        ("sd(temperature|yes) [ddof=1]", {}, {"divisor": True}, "mistake"),
    ],
)
def test_what_the_assistant_sets_binds(question, options, conventions, verdict):
    sheet = f"student,{question}\na,{(304 / 9) ** 0.5:.5f}\n".encode()
    marks = bd.check("tennis-numeric", sheet, "naive-bayes", conventions=conventions, **options)
    assert (marks.verdict[0], marks.explanations[0][0]) == (verdict, "ddof=0")
    assert ("N or N − 1" in marks.attrs["conventions"]) == conventions.get("divisor", not options)


def test_standardising_is_a_mistake_until_it_is_opened():
    value = np.linalg.eigvalsh(np.corrcoef(TABLE[:, 1:].T))[-1]
    sheet = f"student,eigenvalue(1)\na,{value:.5f}\n".encode()
    found = [bd.check("log770", sheet, "qda", conventions=c) for c in ({}, {"standardize": True})]
    assert [marks.verdict[0] for marks in found] == ["mistake", "convention"]
    with pytest.raises(bd.DataError, match="divisor"):
        bd.check("log770", sheet, "qda", conventions={"ddof": True})
