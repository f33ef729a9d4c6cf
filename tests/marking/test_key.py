import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.preprocessing import StandardScaler

import bayesdash as bd
from bayesdash.marking.feedback import shown_steps, side_by_side
from bayesdash.solutions.document import plain_text
from bayesdash.solutions.tree_steps import node_steps
from tests.marking.marks import judge, marked
from tests.marking.solutions import entropy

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
        (DAY, "0.2647", "convention", ("smoothed-prior", "weka")),
        (DAY, "0.2046", "mistake", ("no-smoothing",)),  # and not R's convention
        (DAY, "0", "unexplained", ()),
        (DAY, "0.007084/(0.007084+0.018222)", "correct", ()),
        ("P(yes)", "0.5000", "mistake", ("no-prior",)),
        ("P(yes)", "0.6428", "correct", ("truncated",)),
        ("P(overcast|no)", "0.000", "mistake", ("no-smoothing",)),
        ("class(sunny, cool, high, true)", "The class is no (0.72)", "correct", ()),
        ("class(sunny, cool, high, true)", "no idea", "unreadable", ()),
        ("class(sunny, cool, high, true)", "no; maybe; yes", "unreadable", ()),
        ("Q3 - gain(humidity)", "0.151", "correct", ("truncated",)),
        ("gain_ratio(outlook)", "0.157", "correct", ("rounded",)),
        (DAY, " ", "blank", ()),
        (DAY, "no", "unreadable", ()),
        ("P(overcast|no)", "0.125", "correct", ()),
        ("P(overcast|no)", "0", "mistake", ("no-smoothing",)),
        ("P(overcast|no)", "0.001", "unexplained", ()),
        ("P(overcast|no) [laplace=0]", "0.001", "convention", ("r",)),
        ("P（OVERCAST|NO） [LAPLACE=0]", "0/5", "correct", ()),
        ("P(overcast|no) [laplace=0]", "1/8", "mistake", ("other-strength",)),
        ("Q2: Pr(play = yes) =", "0.643", "correct", ()),
        ("class(sunny, cool, high, true)", "No.", "correct", ()),
        ("class(sunny, cool, high, true)", "yes, no", "unreadable", ()),
        ("class(sunny, cool, high, true)", "yes", "unexplained", ()),
        ("gain(outlook)", "0.2467", "correct", ()),
        ("gain(outlook)", "0.246", "correct", ("truncated",)),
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
    assert judge(keys.key("eigenvalues"), str(values)).verdict == "undecided"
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


def test_the_first_step_where_two_calculations_part(marker):
    key = marker().key(DAY)
    (account,) = judge(key, "0.2538").accounts
    text = plain_text(side_by_side(key.right.step, account.match.step))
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
    comma, point = (keys.key(f"P(yes|temperature=66{m}5,sunny)").right.step for m in ",.")
    assert comma.value == point.value != keys.key("P(yes|temperature=66,sunny)").right.step.value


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
    assert judge(marker(laplace=0).key("P(overcast|no)"), "1/8").verdict == "mistake"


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


def test_the_steps_and_the_key_agree_on_a_name(marker):
    keys = marker("tennis-numeric", "c45")
    steps = {str(s.label): s.value for s in shown_steps(keys.key("best_attribute").right.step)}
    assert steps["C4.5's gain (temperature ≤ 70)"] == pytest.approx(-0.181, abs=5e-4)
    assert not {"gain (temperature)", "gain ratio (temperature)"} & set(steps)
    gain = entropy(9, 5) - 13 / 14 * entropy(9, 4)
    assert keys.key("gain(temperature)").right.step.value == pytest.approx(gain)
    page = plain_text(node_steps(bd.fit("tennis-numeric", "c45").scorer, ()))
    plain, charged = (line for line in page.splitlines() if "temperature" in line)
    assert f"{gain:.6g}" in plain
    assert charged.startswith("temperature ≤ 70, for C4.5")
    assert "-0.181" in charged


def test_a_gaussian_score_is_what_the_steps_print(marker):
    assert "183.188 / " in str(bd.fit("iris", "qda").explain(IRIS.head(1)))
    key = marker("iris", "qda").key("score(setosa|row 1)")
    density = multivariate_normal(X[:50].mean(axis=0), np.cov(X[:50].T)).pdf(X[0]) / 3
    answers = 183.188, density, np.log(183.188), np.log(density)
    assert [marked(key.marker, {key.question.text: f"{value:.6g}"})[0] for value in answers] == [
        "correct",
        "convention with-2pi",
        "convention log-score",
        "convention log-score with-2pi",
    ]


def test_a_log_score_too_small_for_a_float(marker):
    row = dict(zip(IRIS.columns[:4], (5, 3, 9, 3), strict=True))
    sigma, gap = np.cov(X[:50].T), [*row.values()] - X[:50].mean(axis=0)
    g = -(np.log(np.linalg.det(sigma)) + gap @ np.linalg.solve(sigma, gap)) / 2 - np.log(3)
    key = marker("iris", "qda").key("score(setosa|5,3,9,3)")
    assert g < -800
    assert [judge(key, f"{x:.2f}").verdict for x in (g, g * 1.3)] == ["convention", "unexplained"]


CONFUSION = confusion_matrix(Y, cross_val_predict(LinearDiscriminantAnalysis(), X, Y, cv=KFold(5)))
DENSITIES = [multivariate_normal(X[c == Y].mean(axis=0), np.cov(X[c == Y].T)) for c in np.unique(Y)]
FIVE_FOLDS = "[model=lda, ddof=0, folds=5, split=contiguous]"


@pytest.mark.parametrize(
    ("example", "question", "value"),
    [
        ("tennis", "P(sunny,true|yes)", 3 / 12 * 4 / 11),
        (
            "tennis",
            "P(outlook=sunny,windy=true)",
            9 / 14 * 3 / 12 * 4 / 11 + 5 / 14 * 4 / 8 * 4 / 7,
        ),
        ("iris", "P(row 71|virginica) [model=qda]", DENSITIES[2].pdf(X[70])),
        ("iris", "P(row 71) [model=qda]", np.mean([density.pdf(X[70]) for density in DENSITIES])),
        ("iris", f"accuracy {FIVE_FOLDS}", CONFUSION.trace() / 150),
        ("iris", f"confusion {FIVE_FOLDS}", CONFUSION),
        ("tennis", "split_information(outlook)", entropy(5, 4, 5)),
        ("tennis", "split_information(windy|outlook=sunny)", entropy(3, 2)),
        ("tennis-numeric", "threshold(humidity|outlook=sunny)", 70),
        (
            "tennis-numeric",
            "gain(temperature<=71.5)",
            entropy(9, 5) - 6 / 14 * entropy(4, 2) - 8 / 14 * entropy(5, 3),
        ),
    ],
)
def test_further_quantities(marker, example, question, value):
    key = marker(example).key(question)
    assert key.right.step.plain == pytest.approx(value)
    assert judge(key, str(value)).verdict == "correct"


def test_any_threshold_that_makes_the_best_cut_is_right(marker):
    key = marker("tennis-numeric").key("threshold(humidity|outlook=sunny)")
    verdicts = [judge(key, text).verdict for text in ("70", "≤ 75", "humidity <= 77,5", "85", "69")]
    assert verdicts == ["correct"] * 3 + ["unexplained"] * 2
    key = marker("iris", pca=0.9).key("threshold(z1)")
    low = np.sort(bd.pca("iris").scores[:, 0])[49]
    assert [judge(key, f"{low:.{digits}g}").verdict for digits in range(3, 9)] == ["correct"] * 6


def test_a_node_may_be_named_by_a_column_of_0s_and_1s(marker):
    keys = marker(b"a,b,class\n0,0,u\n0,1,u\n1,0,u\n1,1,v\n1,1,v\n")
    assert keys.key("entropy(a=1)").right.step.value == pytest.approx(entropy(1, 2))
    assert judge(keys.key("P(a=1|u)"), "2/5").verdict == "correct"
    assert keys.key("entropy(a=1) [model=c45]").right.step.value == pytest.approx(entropy(1, 2))
    assert keys.key("gain(a<=0.5)").right.step.value == keys.key("gain(a)").right.step.value
    with pytest.raises(bd.DataError, match="this value of b"):
        keys.key("P(a=1,b=2|u)")


def test_a_numeric_gain_may_be_asked_under_id3(marker):
    answers = {"gain(temperature)": "0.1134", "split_information(humidity)": "1"}
    answers["best_attribute"] = "outlook"
    assert marked(marker("tennis-numeric", "id3"), answers) == ["correct"] * 3
