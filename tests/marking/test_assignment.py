from dataclasses import replace
from pathlib import Path

import pytest

import bayesdash as bd
from bayesdash.labs import EXAMPLE_OPTIONS
from bayesdash.marking.asking.coverage import coverage
from bayesdash.marking.asking.ready import ready_questions
from bayesdash.marking.assignment import Assignment, open_assignment, save
from bayesdash.marking.grading.scheme import Scheme
from bayesdash.reading.examples import EXAMPLES
from tests.marking.marks import judge, marked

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


def test_a_version_2_file_opens_whole():
    saved = open_assignment(VERSION_1.with_name("assignment-version-2.json").read_bytes())
    assert saved.data.digest == bd.load("tennis-numeric").digest
    assert saved.scheme == replace(
        open_assignment(VERSION_1.read_bytes()).scheme,
        carried_credit=0.25,
        conventions={"divisor": False, "standardize": True},
    )


def test_saving_and_opening_loses_nothing():
    data = bd.load('id,é "x",n,class\n1,a,0.1,u\n2,,,v\n3,$$,1e-7,u\n'.encode(), features=["n"])
    before = Assignment(
        data,
        {"model": "qda", "folds": "loo"},
        Scheme({"P(u)": 3}, carried_credit=1, conventions={"folds": False}),
    )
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
        ('"version": 1', '"version": 99', "version 99"),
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
    keys = marker(example, **({} if example == "wine" else EXAMPLE_OPTIONS.get(example, {})))
    answers = {question: keys.key(question).right.step.shown for question in ready_questions(keys)}
    assert set(marked(keys, answers)) == {"correct"}


def test_balanced_classes_hide_a_missing_prior(marker):
    keys = marker("restaurant")
    found = {entry.mistake.id: entry for entry in coverage(keys, [keys.key("P(Yes|row 1)")])}
    hidden = {id for id, entry in found.items() if not entry.exposed_by}
    assert hidden >= {"no-prior", "numerator-only", "denominator-plus-one"}
    assert "no-smoothing" not in hidden
    better = keys.key(found["no-prior"].suggestion)
    assert judge(better, f"{2 * better.right.step.plain:.5g}").explanations[0] == "no-prior"
