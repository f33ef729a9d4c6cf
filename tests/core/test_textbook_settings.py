"""A given prior, costs, the m-estimate and XOR. The tennis values are worked by hand."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

import bayesdash as bd

DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}
ROW = ",".join(DAY.values())
YES, NO = 3 / 12 * 4 / 12 * 4 / 11 * 4 / 11, 4 / 8 * 2 / 8 * 5 / 7 * 4 / 7  # the likelihoods
XOR = pd.DataFrame(
    [(a, b, a ^ b) for a, b in product((0, 1), repeat=2)], columns=["a", "b", "class"]
)


def test_shares_are_scaled_and_written_as_fractions():
    model = bd.fit("tennis", prior={"yes": 4, "no": 1})
    assert model.predict_proba(DAY).yes[0] == pytest.approx(4 * YES / (4 * YES + NO))
    assert "4/5 × 3/12 × 4/12" in str(model.explain(DAY))
    assert bd.fit("tennis", prior="equal").predict_proba(DAY).yes[0] == pytest.approx(
        YES / (YES + NO)
    )


def test_a_given_prior_is_scikit_learns():
    frame = bd.load("wine").frame
    rows, y = frame.drop(columns="class"), frame["class"]
    prior = dict(zip(y.cat.categories, [0.1, 0.1, 0.8], strict=True))
    ours = bd.fit(frame, prior=prior, preset="scikit-learn").predict_proba(rows)
    assert ours.values == pytest.approx(
        GaussianNB(priors=[0.1, 0.1, 0.8]).fit(rows, y).predict_proba(rows)
    )


@pytest.mark.parametrize(
    "options",
    [
        {"prior": {"yes": 1, "no": 3}},
        {"cost": {"no": 3}},
        {"m": 5},
        {"model": "lda", "prior": "equal"},
    ],
)
def test_leave_one_out_is_as_training_without_each_row(options):
    frame = bd.load("tennis-numeric").frame
    refitted = [
        bd.fit(frame.drop(row), **options).predict(frame.loc[[row]])[0] for row in range(14)
    ]
    assert bd.cross_validate(frame, folds="loo", **options).predictions.tolist() == refitted


def test_the_decision_is_the_largest_cost_times_posterior():
    frame = bd.load("iris").frame
    rows, y = frame.drop(columns="class"), frame["class"]
    peer = LinearDiscriminantAnalysis(solver="lsqr").fit(rows, y)
    expected = peer.classes_[(peer.predict_proba(rows) * [1, 50, 1]).argmax(axis=1)]
    assert (expected != peer.predict(rows)).any()
    assert (bd.fit(frame, "lda", ddof=0, cost={"versicolor": 50}).predict(rows) == expected).all()


def test_costs_show_in_the_steps_the_leaves_and_the_validation():
    assert "3 × 0.279933 = 0.8398" in str(bd.fit("tennis", cost={"yes": 3}).explain(DAY))
    tree = bd.fit("tennis", "id3", features="windy", cost={"no": 4})
    assert "windy = false → no  (no: 2 · yes: 6)" in tree.rules
    assert bd.cross_validate("tennis", cost={"no": 1000}).mean_cost == 9 / 14


def test_the_m_estimate_stays_an_exact_fraction():
    steps = str(bd.fit("tennis", m=1).explain({"outlook": "overcast"}))
    assert "(0+0.333333)/(5+1)" in steps
    assert "5/252 = " in steps  # 5/14 × 1/18


def test_id3_learns_xor_under_the_textbook_alone():
    assert bd.fit(XOR, "id3").predict(XOR).tolist() == [0, 1, 1, 0]
    nominal = {"a": "nominal", "b": "nominal"}
    assert len(bd.fit(XOR, "id3", preset="weka", kinds=nominal).rules) == 1


def test_a_students_tree_may_stop_where_nothing_gains():
    table = (
        XOR.astype(str)
        .replace({"0": "f", "1": "t"})
        .assign(c="u", **{"class": ["no", "yes", "yes", "no"]})
    )
    table = pd.concat([table, table.assign(c="v", **{"class": "yes"})]).rename(
        columns={"c": "side"}
    )
    marks = bd.check(table, {"s": "side = u: no\nside = v: yes"}, "id3", ["tree"])
    assert marks.verdict.tolist() == ["correct"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (f"P(yes|{ROW}) [prior=yes:0.8, no:0.2]", 4 * YES / (4 * YES + NO)),
        (f"weighted(yes|{ROW}) [cost=yes:3]", 3 * 1176 / 4201),
        ("P(outlook=overcast|no) [m=6]", 2 / 11),
    ],
)
def test_each_has_its_questions(question, answer):
    sheet = pd.DataFrame({"student": ["s"], question: [f"{answer:.6f}"]})
    assert bd.check("tennis", sheet).verdict.tolist() == ["correct"]


def test_a_questions_laplace_takes_the_place_of_the_assignments_m():
    sheet = pd.DataFrame({"student": ["s"], "P(outlook=overcast|no) [laplace=0]": ["0"]})
    assert bd.check("tennis", sheet, m=6).expected.tolist() == [0]


def test_a_cost_changes_the_right_label():
    assert (
        bd.check_predictions("tennis", np.array(["yes"]), rows=DAY, cost={"yes": 3}).verdict
        == "correct"
    )


def test_the_labels_of_a_tree_that_stops_at_zero_gain_are_right_by_convention():
    result = bd.check_predictions(pd.concat([XOR] * 3), ["0"] * 12, "id3")
    assert (result.verdict, result.explanations) == ("convention", ("zero-gain",))


def test_the_evidence_adds_up_to_the_decision_under_costs():
    (for_yes, _for_no) = bd.fit("tennis", cost={"yes": 5}).explain(DAY).plot().data
    assert (for_yes.name, for_yes.x[-1]) == ("for yes", pytest.approx(np.log(5 * 1176 / 3025)))
