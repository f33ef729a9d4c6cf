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
    result = bd.check_predictions("iris", labels, "qda", held_out=True, folds=2, split="contiguous")
    assert (result.verdict, result.explanations) == ("convention", ("split=interleaved",))


@pytest.mark.parametrize(
    ("labels", "cause"), [("yes no", "2 labels for 14"), ("yes " * 13 + "y", "Label 14")]
)
def test_a_list_that_does_not_fit(labels, cause):
    with pytest.raises(bd.DataError, match=cause):
        bd.check_predictions("tennis", labels, "naive-bayes")
