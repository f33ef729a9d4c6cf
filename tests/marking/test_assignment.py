from pathlib import Path

import pytest

import bayesdash as bd
from bayesdash.marking.assignment import Assignment, open_assignment, save
from bayesdash.marking.coverage import coverage
from bayesdash.marking.gradebook import Scheme
from bayesdash.marking.ready import ready_questions
from bayesdash.marking.verdicts import judge
from bayesdash.reading.examples import EXAMPLES
from bayesdash.teaching.labs import EXAMPLE_OPTIONS

VERSION_1 = Path(__file__).with_name("assignment-version-1.json")


def test_a_version_1_file_opens_whole():
    saved = open_assignment(VERSION_1.read_bytes())
    assert saved.data.digest == bd.load("tennis-numeric").digest
    assert saved.options == {
        "model": "naive-bayes",
        "laplace": 0,
        "families": {"humidity": "kernel"},
    }
    assert saved.scheme == Scheme({"P(temperature=71|yes)": 2, "gain(outlook)": 0.5}, 0.75, 0.25, 3)


def test_saving_and_opening_loses_nothing():
    data = bd.load('id,é "x",n,class\n1,a,0.1,u\n2,,,v\n3,$$,1e-7,u\n'.encode(), features=["n"])
    before = Assignment(data, {"model": "qda", "folds": "loo"}, Scheme({"P(u)": 3}))
    after = open_assignment(save(before).encode())
    assert after.data.frame.equals(data.frame)
    assert (after.data.digest, after.options, after.scheme) == (
        data.digest,
        before.options,
        before.scheme,
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "version 2"),
        ('"columns"', '"c"', "damaged"),
        ("{", "[", "damaged"),
        ('"laplace": 0', '"laplace": -1', "laplace"),
        ('"points": 2', '"points": "two"', "two"),
    ],
)
def test_a_damaged_file_is_refused(old, new, cause):
    with pytest.raises(bd.DataError, match=cause):
        open_assignment(VERSION_1.read_text("utf-8").replace(old, new).encode())


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_answer_key_of_each_ready_set_earns_full_marks(marker, example):
    keys = marker(example, **EXAMPLE_OPTIONS.get(example, {}))
    for key in map(keys.key, ready_questions(keys)):
        assert judge(key, key.right.answer.shown).verdict == "correct", key.question.text


def test_balanced_classes_hide_a_missing_prior(marker):
    keys = marker("restaurant")
    found = {entry.mistake.id: entry for entry in coverage(keys, [keys.key("P(Yes|row 1)")])}
    hidden = {id for id, entry in found.items() if not entry.exposed_by}
    assert hidden >= {"no-prior", "numerator-only", "denominator-plus-one"}
    assert "no-smoothing" not in hidden
    better = keys.key(found["no-prior"].suggestion)
    assert judge(better, f"{2 * better.right.answer.value:.5g}").explanations == ("no-prior",)
