"""The tennis values, worked by hand: 9/14, 1/8, 4/11, 0.007084, 0.018222 and 0.279933."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bayesdash as bd
from tests.marking.finding.outcomes import outcomes

DAY = "outlook=sunny,temperature=cool,humidity=high,windy=true"
POSTERIOR, SCORE, CLASS = f"P(yes|{DAY})", f"score(yes|{DAY})", f"class({DAY})"
LOG770 = {"model": "qda", "pca": 0.9, "pca_fit": "all", "split": "contiguous"}


def found(text, question, data="tennis", model="naive-bayes", **options):
    (mark,) = bd.check(data, {"s": text}, model, [question], **options).itertuples()
    return mark.answer, mark.verdict


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("prior no: 0.357   prior yes: 0.643", "P(yes)", "0.643"),
        ("P(yes) = 9/14 = 0.6429", "P(yes)", "0.6429"),
        ("Pr(Vent = Fort | Oui) = 0,3636", "P(windy=true|yes)", "0,3636"),
        ("Tõenäosus P(pilves|ei) = 0,125", "P(outlook=overcast|no)", "0,125"),
        (
            "{'no': {'outlook': {'sunny': 0.5, 'overcast': 0.125}}}",
            "P(outlook=overcast|no)",
            "0.125",
        ),
        ("{('overcast', 'no'): np.float64(0.125)}", "P(outlook=overcast|no)", "0.125"),
        (
            "| outlook | yes | no |\n|---|---|---|\n| overcast | 5/12 | 1/8 |",
            "P(outlook=overcast|no)",
            "1/8",
        ),
        (
            "  yes   no\novercast  4  0\n\n  yes   no\novercast  .4167  .125",
            "P(outlook=overcast|no)",
            ".125",
        ),
        ("0.0182216\n0.0070838", SCORE, "0.0070838"),
        ("score(yes) = 7,084 × 10⁻³", SCORE, "7,084 * 10⁻³"),
        ("There is a 27.99 % chance to play.", POSTERIOR, "27.99 %"),
        ("P(yes) = 0.6429\nP(yes) = 0.2799", POSTERIOR, "0.2799"),
        ("Prediction with no smoothing: yes\nPrediction: no", CLASS, "no"),
        ("predicted: no, actual: yes", CLASS, "no"),
        (
            "overcast hot high false -> class yes\nsunny cool high true => prediction no",
            CLASS,
            "no",
        ),
        ("On ne joue pas.", CLASS, "no"),
        ("Do we play? No", CLASS, "no"),
        ("Prediction: no because P(no) > P(yes)", CLASS, "no"),
        ("Exercise: compute P(yes) (0.5 points)\nanswer 0.643", "P(yes)", "0.643"),
        ("The root is Outlook", "best_attribute", "outlook"),
        (
            "Gain(windy) = 0.048\nOutlook = rainy\n  Gain(windy) = 0.971",
            "gain(windy|outlook=rainy)",
            "0.971",
        ),
    ],
)
def test_a_right_answer_is_found(text, question, answer):
    assert found(text, question) == (answer, "correct")


def test_both_smoothings_are_told_apart_by_their_words():
    text = "P(overcast|no) sans lissage = 1/8\nP(overcast|no) avec Laplace = 0"
    questions = ["P(outlook=overcast|no) [laplace=0]", "P(outlook=overcast|no)"]
    assert bd.check("tennis", {"s": text}, "naive-bayes", questions).points.tolist() == [0, 0]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("P(high|yes) = 0.3636\nP(true|yes) = 0.1818", "P(windy=true|yes)"),
        ("[0.25, 0.3333, 0.3636, 0.1818]", "P(windy=true|yes)"),
        ("score yes: 0.018222\nscore no: 0.007084", SCORE),
        ("accuracy = 0.642857", "P(yes)"),
        ("Prediction: yes\nPrediction: no", CLASS),
        ("sunny cool high true no", CLASS),
        ("Did you use AI? No", CLASS),
        ("Task: decide whether or not to play", CLASS),
        ("Prediction: yes or no", CLASS),
        ("Prediction: yes since it is larger than no", CLASS),
        ("I did not wait for the program to finish", CLASS),
        ("Best attribute: humidity rather than outlook", "best_attribute"),
        ("P(yes) = 0.5\nP(yes) = 0.6429\nP(yes) = 0.7", "P(yes)"),
        ("Expected output: P(yes) = 0.6429\nMy output: P(yes) = 0.5", "P(yes)"),
        ("Check that you get P(yes) = 0.6429.", "P(yes)"),
        ("```python\nprior_yes = 9/14\n```", "P(yes)"),
        ("assert abs(p_yes - 0.6429) < 0.001", "P(yes)"),
        ("P(yes) = 1 - 9/14", "P(yes)"),
        ("posterior yes = 0.91\n0.2799333", POSTERIOR),
        ("\n".join(f"P(yes|x) = {n / 1000}" for n in range(150, 349)), POSTERIOR),
        (">> p_yes = 0.6429", "P(yes)"),
        ("import numpy as np\np_yes = 0.6429\nprint(p_yes)", "P(yes)"),
        ("p_yes = 0.6429;", "P(yes)"),
        ('  File "a.py", line 3\n    p_yes = 0.6429\nError', "P(yes)"),
        ("\n".join(f"P(yes) = {n / 100:.2f}" for n in range(100)), "P(yes)"),
        (" ".join(f"{n / 10000:.4f}" for n in range(10000)), POSTERIOR),
        (" ".join(f"{a / b:.6f}" for b in range(2, 20) for a in range(1, b)), "P(yes)"),
    ],
    ids=lambda value: value[:25],
)
def test_these_earn_nothing(text, question):
    assert found(text, question)[1] not in ("correct", "convention", "carried", "imprecise")


def test_scores_alone_are_no_posterior():
    assert found("yes: 0.007084\nno: 0.018222", POSTERIOR) == ("", "missing")


@pytest.mark.parametrize(
    "text",
    [
        "D =\n\n   1.0e+02 *\n\n    1.3922\n    0.7090\n    0.0144\n    0.0011\n    0.0006\n",
        "l =\n\n Columns 1 through 3:\n\n  139.224  70.895  1.437\n\n"
        " Columns 4 and 5:\n\n  0.106  0.062\n",
        "array([1.39224e+02+0.j, 7.08955e+01+0.j, 1.43739e+00+0.j,\n"
        "  1.06437e-01+0.j, 6.18695e-02+0.j])",
        "$values\n[1] 139.22385  70.89547   1.43739\n[4]   0.10644   0.06187\n",
    ],
)
def test_a_vector_as_each_console_prints_it(text):
    """As numpy's eigh gives them for the sample covariance."""
    assert found(text, "eigenvalues", "log770", **LOG770)[1] == "correct"


def test_the_folds_own_errors_and_their_number_are_not_e_or_k():
    text = "K = 10\nfold 1 error: 0.048\ntraining error: 0.048\nmean error: 0.12\nk = 3"
    marks = bd.check("log770", {"s": text}, questions=["cv_error", "k"], **LOG770)
    assert marks.answer.tolist() == ["0.12", "3"]


def test_random_numbers_earn_almost_nothing():
    rng, questions = random.Random(0), ["P(yes)", POSTERIOR, "gain(outlook)", "entropy", SCORE]
    texts = {
        f"{count} of {digits}, {turn}": " ".join(f"{rng.random():.{digits}f}" for _ in range(count))
        for count in (3, 30, 300)
        for digits in (2, 3, 4)
        for turn in range(20)
    }
    assert (bd.check("tennis", texts, "naive-bayes", questions).points > 0).mean() < 0.01


PIECES = [
    "yes",
    "no",
    "P(",
    ")",
    "|",
    " = ",
    ": ",
    "{",
    "}",
    "[",
    "]",
    ",",
    "\n",
    "  ",
    "0.25",
    "1",
]
PIECES += [
    "outlook",
    "sunny",
    "temperature",
    "66",
    "<=",
    "->",
    "1/0",
    "1e999",
    "pred",
    "Columns 2:",
]


@settings(max_examples=60)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), min_size=5, max_size=5)
)
def test_any_text_gives_marks(texts):
    questions = ["P(yes)", "class(row 1)", "tree", "eigenvalues", "P(temperature=66|yes)", "k"]
    marks = bd.check("tennis-numeric", dict(enumerate(texts)), "naive-bayes", questions)
    assert len(marks) == 30
    assert marks.review[marks.verdict == "missing"].all()


def test_a_whole_output_is_marked_with_no_question():
    text = (
        "Day: overcast, hot, high, false\nP(yes) = 0.643\nP(overcast|no) = 0/5 = 0.0\nscore(no) = 0"
    )
    marks = bd.check_output("tennis", text, "naive-bayes")
    assert marks[["line", "question", "verdict"]].values.tolist() == [
        [2, "P(yes)", "correct"],
        [3, "P(outlook=overcast|no)", "mistake"],
        [4, "score(no|outlook=overcast,temperature=hot,humidity=high,windy=false)", "carried"],
    ]
    assert "Laplace left out" in marks.attrs["diagnosis"]


def test_sixty_outputs_of_real_python_octave_and_r():
    """The finder was tuned on these, so they only guard against a step back."""
    counts = outcomes(json.loads(Path(__file__).with_name("outputs.json").read_bytes()))
    assert counts["wrong", "full"] + counts["absent", "full"] == 0
    assert counts["right", "less"] <= 1  # eigenvalues in Octave's order, with the wrong ones kept
    assert counts["right", "full"] >= 303
    assert counts["wrong", "less"] >= 70


@pytest.mark.parametrize(
    ("text", "question", "right", "other"),
    [
        ("Priors [yes, no]: [{}, {}]", "P(yes)", "0.6429", "0.3571"),
        ("P(yes|x), P(no|x) = {}, {}", POSTERIOR, "0.2799", "0.7201"),
        ("Posterior: {} (yes), {} (no)", POSTERIOR, "0.2799", "0.7201"),
        ("The posterior is {} for yes and {} for no", POSTERIOR, "0.2799", "0.7201"),
        ("The posteriors of yes and no are {} and {}.", POSTERIOR, "0.280", "0.720"),
        ("classes: ['no' 'yes']\nproba: [[{1} {0}]]", POSTERIOR, "0.2799", "0.7201"),
        ("Gains (outlook, temperature, windy): {} {} 0.0481", "gain(outlook)", "0.2467", "0.0292"),
    ],
)
def test_listed_names_go_with_their_values_in_order(text, question, right, other):
    assert found(text.format(right, other), question) == (right, "correct")
    assert found(text.format(other, right), question)[1] not in ("correct", "convention")


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("P(yes) = 0.5 (should be 0.6429)", "P(yes)", "0.5"),
        ("P(yes|x) = 0.61, expected 0.2799", POSTERIOR, "0.61"),
        ("Gain(outlook) = 0.9 but the book says 0.247", "gain(outlook)", "0.9"),
        ("Expected (from the handout): 0.6429 0.2799\nP(yes|x) = 0.61", POSTERIOR, "0.61"),
        ("P(yes) = 0.357 or 0.643", "P(yes)", ""),
        ("The answer is not no, it is yes", CLASS, ""),
        ("Test: rainy, mild, high, true\nPrediction: no", CLASS, ""),
        ("p_overcast_no = 0\np_overcast_no_laplace = 0.1250", "P(outlook=overcast|no)", "0.1250"),
        ("P(overcast|no) = 0\nAfter smoothing: 0.125", "P(outlook=overcast|no)", "0.125"),
        ("P(overcast|no) with alpha = 1: 0.125", "P(outlook=overcast|no)", "0.125"),
        ("We predict no. The gain of outlook is 0.247.", CLASS, "no"),
        ("$P(yes) = \\frac{9}{14}$", "P(yes)", "9/14"),
        ("P(yes): 1 - 5/14", "P(yes)", "1 - 5/14"),
    ],
)
def test_the_students_own_final_value_is_the_answer(text, question, answer):
    assert found(text, question)[0] == answer


def test_a_wrong_value_under_a_questions_very_words_answers_that_question():
    marks = bd.check("tennis", {"s": "P(yes) = 0.55"}, "naive-bayes", ["P(yes)", POSTERIOR])
    assert marks.answer.tolist() == ["0.55", ""]


@pytest.mark.parametrize(
    ("text", "is_reviewed"),
    [
        ("P(yes|x) = 0.2799", False),
        ("P(yes|x) = 0.2046", False),
        ("P(yes|x) = 0.61\nP(yes|x) = 0.2799", True),
        ("0.2799\n\nP(yes|x) = 0.61", True),
    ],
)
def test_two_values_for_one_question_need_a_person(text, is_reviewed):
    assert bd.check("tennis", {"s": text}, "naive-bayes", [POSTERIOR]).review[0] == is_reviewed


def test_a_texts_words_vocabulary_and_message_are_told_apart():
    text = (
        "Vocabulary size: 84\nP(offer|spam) = 0.026144\nP(free|spam) = 0.5\nP(lunch|ham) = 0.0165\n"
    )
    text += "P(spam|free lunch now) = 0.6671"
    marks = bd.check_output("messages", text)
    assert marks[["question", "verdict"]].values.tolist() == [
        ["vocabulary(message)", "correct"],
        ["P(message=free|spam)", "unexplained"],
        ["P(message=lunch|ham)", "correct"],
        ["P(spam|message=free lunch now)", "correct"],
    ]


def test_a_cost_times_a_posterior_is_no_score():
    text = (
        "P(yes|x) = 0.2799\ncost * P(yes|x) = 1.3997\nPrediction without costs: no\nPrediction: yes"
    )
    asked = [POSTERIOR, f"weighted(yes|{DAY})", CLASS, SCORE]
    marks = bd.check("tennis", {"s": text}, questions=asked, cost={"yes": 5})
    assert marks.answer.tolist() == ["0.2799", "1.3997", "yes", ""]
