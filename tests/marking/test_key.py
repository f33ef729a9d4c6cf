import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import KFold, cross_val_score
from sklearn.preprocessing import StandardScaler

import bayesdash as bd
from bayesdash.marking.feedback import feedback, side_by_side
from bayesdash.marking.verdicts import judge
from bayesdash.teaching.document import as_text

DAY = "P(yes|outlook=sunny,temperature=cool,humidity=high,windy=true)"
IRIS = bd.load("iris").frame
X, Y = IRIS.iloc[:, :4].to_numpy(), IRIS["class"].to_numpy()


@pytest.mark.parametrize(
    ("question", "answer", "verdict", "ids"),
    [
        (DAY, "1176/4201", "correct", ()),
        (DAY, "0.280", "correct", ()),
        (DAY, "0.280000", "unexplained", ()),
        (DAY, "0.2805", "correct", ("rounded",)),
        (DAY, "0.3", "imprecise", ("values-within-class", "smoothed-zeros-only")),
        (DAY, "0.2647", "convention", ("weka",)),
        (DAY, "0.2046", "mistake", ("no-smoothing",)),  # and not R's convention
        (DAY, "0", "unexplained", ()),
        (DAY, "0.007084/(0.007084+0.018222)", "correct", ()),
        ("P(yes)", "1", "mistake", ("no-prior", "sum-not-product")),
        ("P(yes)", "0.6428", "convention", ("truncated",)),
        ("P(overcast|no)", "0.000", "mistake", ("no-smoothing",)),
        ("class(sunny, cool, high, true)", "The class is no (0.72)", "correct", ()),
        ("class(sunny, cool, high, true)", "no idea", "unreadable", ()),
        ("class(sunny, cool, high, true)", "no; maybe; yes", "unreadable", ()),
        ("Q3 - gain(humidity)", "0.151", "correct", ("rounded",)),
        ("gain_ratio(outlook)", "0.157", "correct", ("rounded",)),
        (DAY, " ", "blank", ()),
        (DAY, "no", "unreadable", ()),
        ("P(overcast|no)", "0.125", "correct", ()),
        ("P(overcast|no)", "0", "mistake", ("no-smoothing",)),
        ("P(overcast|no)", "0.001", "convention", ("r",)),
        ("P（OVERCAST|NO） [LAPLACE=0]", "0/5", "correct", ()),
        ("P(overcast|no) [laplace=0]", "1/8", "unexplained", ()),
        ("Q2: Pr(play = yes) =", "0.643", "correct", ()),
        ("class(sunny, cool, high, true)", "No.", "correct", ()),
        ("class(sunny, cool, high, true)", "yes, no", "unreadable", ()),
        ("class(sunny, cool, high, true)", "yes", "mistake", ("reversed-conditional",)),
        ("gain(outlook)", "0.2467", "correct", ()),
        ("gain(outlook)", "0.246", "correct", ("rounded",)),
        ("gain(humidity|outlook=sunny)", "0.971", "correct", ()),
        ("gain_ratio(outlook)", "0.156", "correct", ()),
        ("entropy", "0.940", "correct", ()),
        ("best attribute", "windy", "unexplained", ()),
    ],
)
def test_verdicts_on_tennis(marker, question, answer, verdict, ids):
    mark = judge(marker().key(question), answer)
    assert (mark.verdict, mark.explanations) == (verdict, ids)


def test_the_other_divisor_is_a_convention(marker):
    key = marker("tennis-numeric").key("P(temperature=71|yes)")
    assert judge(key, "0.061399").verdict == "correct"
    assert judge(key, "0.064696").explanations == ("ddof=0", "scikit-learn")


def test_the_assistant_sets_the_digits_required(marker):
    assert judge(marker(digits=4).key("P(yes)"), "0.643").verdict == "imprecise"
    assert judge(marker(digits=4).key("P(overcast|no)"), "0.125").verdict == "correct"


def test_any_tied_attribute_is_right(marker):
    key = marker("restaurant").key("best_attribute(Pat=Full)")
    right = [
        name for name in bd.load("restaurant").features if judge(key, name).verdict == "correct"
    ]
    assert right == ["Hun", "Price", "Res", "Type", "Est"]


def test_eigenvectors_match_up_to_sign(marker):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    keys = marker("iris", "qda", pca=0.95)
    for sign in (1, -1):
        assert judge(keys.key("eigenvector(1)"), str(sign * vectors[:, -1])).verdict == "correct"
        basis = vectors[:, :-3:-1] * [1, sign]
        setosa = (X - X.mean(axis=0))[:50] @ basis
        assert judge(keys.key("eigenvectors"), repr(basis)).verdict == "correct"
        assert judge(keys.key("mean(setosa)"), str(setosa.mean(axis=0))).verdict == "correct"
        assert judge(keys.key("covariance(setosa)"), str(np.cov(setosa.T))).verdict == "correct"
        assert judge(keys.key("z(row 1)"), str(setosa[0])).verdict == "correct"
    assert judge(keys.key("eigenvector(1)"), str(np.abs(vectors[:, -1]))).verdict == "unexplained"
    assert judge(keys.key("eigenvalues"), str(np.diag(values[::-1]))).verdict == "correct"
    assert judge(keys.key("eigenvalues"), str(values)).explanations == ("unsorted-eigenvalues",)
    assert judge(keys.key("k"), "2").verdict == "correct"
    assert judge(keys.key("k"), "3").verdict == "unexplained"


def test_ways_to_report_a_validation_error(marker):
    folds = KFold(4)
    rates = 1 - cross_val_score(LinearDiscriminantAnalysis(), X, Y, cv=folds)
    errors = round(rates @ [38, 38, 37, 37])
    key = marker("iris", "lda", folds=4, split="contiguous", ddof=0).key("cv_error")
    assert judge(key, f"{rates.mean():.5f}").verdict == "correct"
    assert "pooled-error" in judge(key, f"{errors}/150").explanations
    assert judge(key, f"{errors / 4}").explanations == ("error-count",)


def test_a_shuffle_is_in_range_and_never_exact(marker):
    key = marker("log770", "qda", pca=0.9, split="contiguous").key("cv_error")
    shuffled = bd.cross_validate("log770", "qda", pca=0.9, split="shuffled", seed=1234).error
    assert any(low - 1e-9 <= shuffled <= high + 1e-9 for low, high in key.shuffled)
    mark = judge(key, f"{key.shuffled[-1][0]:.4f}")
    assert mark.verdict == "convention"
    assert "no exact match" in feedback(key, mark)
    assert judge(key, "0.0417").verdict == "unexplained"  # no count of 250 rows gives it
    assert judge(key, "0.200").verdict == "unexplained"


def test_the_first_step_where_two_calculations_part(marker):
    key = marker().key(DAY)
    (mistake,) = judge(key, "0.2538").mistakes
    text = as_text(side_by_side(key.right, mistake))
    assert "first part at: P(outlook = sunny | no)" in text
    assert "(3+1)/(5+3) = 0.5" in text
    assert "(3+1)/(5+2) = 0.571429" in text


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("P(maybe)", "maybe"),
        ("P(outlook=foggy|no)", "foggy"),
        ("P(yes|colour=red)", "colour"),
        ("median(x)", "known form"),
        ("eigenvalue(1)", "numeric column"),
        ("class(row 15)", "1 to 14"),
        ("sd(outlook|yes)", "not a numeric"),
        ("P(yes) [laplace=-1]", "laplace"),
        ("P(yes) [colour=red]", "colour"),
    ],
)
def test_a_bad_question_names_its_fault(marker, question, cause):
    with pytest.raises(bd.DataError, match=cause):
        marker().key(question)


def test_a_decimal_comma_inside_a_row(marker):
    keys = marker("tennis-numeric")
    comma, point = (keys.key(f"P(yes|temperature=66{m}5,sunny)").right.answer for m in ",.")
    assert comma.value == point.value != keys.key("P(yes|temperature=66,sunny)").right.answer.value


def test_a_numeric_gain_is_the_textbooks_and_c45s_is_a_convention(marker):
    assert judge(marker("tennis-numeric").key("gain(temperature)"), "0.113").verdict == "correct"
    key = marker("iris").key("gain(petal_length)")
    assert judge(key, "0.918").verdict == "correct"
    assert judge(key, "0.8838").explanations == ("cut-rules",)


def test_a_posterior_next_to_certainty(marker):
    keys = marker("iris", "qda")
    assert judge(keys.key("P(setosa|row 1)"), "1.0000").verdict == "correct"
    assert judge(keys.key("P(virginica|row 1)"), "0.0000").verdict == "correct"


def test_an_assignment_without_laplace_means_it(marker):
    assert judge(marker(laplace=0).key("P(overcast|no)"), "1/8").verdict == "unexplained"


def test_scikit_learns_scaler_and_its_rows_of_components(marker):
    keys = marker("iris", "qda", pca=0.95)
    scaled = PCA().fit(StandardScaler().fit_transform(X)).explained_variance_[0]
    assert judge(keys.key("eigenvalue(1)"), f"{scaled:.4f}").explanations == ("standardize",)
    assert judge(keys.key("eigenvectors"), str(PCA(2).fit(X).components_)).verdict == "correct"


def test_other_folds_reported_as_a_count(marker):
    errors = bd.cross_validate("iris", "qda", 5, "contiguous", pca=0.9).fold_errors
    mark = judge(marker("iris", "qda", pca=0.9, folds=5).key("cv_error"), f"{errors.mean()}")
    assert {"split=contiguous", "error-count"} <= set(mark.explanations)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("mean(setosa)", "5.006 3 1 0"),
        ("covariance(setosa)", "0 " * 16),
    ],
)
def test_answers_that_earn_nothing(marker, question, answer):
    assert judge(marker("iris", "qda").key(question), answer).verdict == "unexplained"


def test_a_stated_family_is_no_matter_of_convention(marker):
    keys, question = marker("tennis-numeric"), "P(temperature=71|yes)"
    assert judge(keys.key(question), "0.13124").explanations == ("weka",)
    assert judge(keys.key(f"{question} [families=normal]"), "0.13124").verdict == "unexplained"
