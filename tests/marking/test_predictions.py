import pytest
from sklearn.naive_bayes import CategoricalNB

import bayesdash as bd

FRAME = bd.load("tennis").frame
CODES = FRAME.iloc[:, :4].apply(lambda column: column.cat.codes)


def test_the_right_list():
    labels = CategoricalNB().fit(CODES, FRAME.play).predict(CODES)
    assert bd.check_predictions("tennis", repr(labels), "naive-bayes").verdict == "correct"


def test_a_mistake_that_gives_the_whole_list():
    labels = CategoricalNB(fit_prior=False).fit(CODES, FRAME.play).predict(CODES)
    right = CategoricalNB().fit(CODES, FRAME.play).predict(CODES)
    result = bd.check_predictions("tennis", "\n".join(labels), "naive-bayes")
    assert "no-prior" in result.explanations
    assert result.differences.row.tolist() == [
        at + 1 for at in range(14) if labels[at] != right[at]
    ]


def test_labels_from_validation():
    labels = bd.cross_validate("iris", "qda", split="interleaved", folds=2).predictions
    options = {"held_out": True, "folds": 2}
    result = bd.check_predictions("iris", labels, "qda", **options)
    assert (result.verdict, result.explanations) == ("convention", ("split=interleaved",))
    result = bd.check_predictions("iris", labels, "qda", split="contiguous", **options)
    assert (result.verdict, result.explanations) == ("mistake", ("split=interleaved",))


def test_both_checkers_charge_smoothing_that_was_not_asked_for():
    smoothed = bd.cross_validate("tennis", "naive-bayes", "loo")
    options = {"laplace": 0, "folds": "loo"}
    labels = bd.check_predictions(
        "tennis", smoothed.predictions, "naive-bayes", held_out=True, **options
    )
    posterior = CategoricalNB().fit(CODES, FRAME.play).predict_proba(CODES)[0, 1]
    sheet = f"student,P(yes),P(yes|row 1),cv_error\na,9/14,{posterior},{smoothed.error}\n"
    marks = bd.check("tennis", sheet.encode(), "naive-bayes", **options)
    assert labels.verdict == marks.verdict[1] == "mistake"
    assert "other-strength" in set(labels.explanations) & set(marks.explanations[2])


@pytest.mark.parametrize(
    ("labels", "cause"), [("yes no", "2 labels for 14"), ("yes " * 13 + "y", "Label 14")]
)
def test_a_list_that_does_not_fit(labels, cause):
    with pytest.raises(bd.DataError, match=cause):
        bd.check_predictions("tennis", labels, "naive-bayes")
