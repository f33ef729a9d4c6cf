import doctest
import inspect
import io
import json
import pickle
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

import bayesdash as bd
from bayesdash.sklearn import BayesClassifier

SHEET = b"student,P(yes)\ns,0.5\n"
CALLS = {
    bd.load: {"source": "tennis-numeric"},
    bd.pca: {"data": "tennis-numeric"},
    bd.diagnose: {"data": "tennis-numeric"},
    bd.fit: {"data": "tennis-numeric"},
    bd.cross_validate: {"data": "tennis-numeric", "folds": 2},
    bd.compare: {"data": "tennis-numeric", "folds": 2, "models": ["lda"]},
    bd.check: {"data": "tennis", "answers": SHEET},
    bd.check_output: {"data": "tennis", "text": "1", "model": "qda"},
    bd.check_predictions: {"data": "tennis", "labels": ["no"] * 14},
    bd.gradebook: {"marks": bd.check("tennis", SHEET)},
}
JUNK = [
    None,
    -1,
    0.5,
    True,
    "x",
    b"x",
    [],
    [1],
    [[1], [1, 2]],
    {},
    {1: 1},
    {"x": []},
    {1},
    object(),
]
JUNK += [np.zeros((2, 2, 2)), np.arange(2), pd.DataFrame(), float("nan")]


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)
def test_any_value_of_any_argument_works_or_is_a_data_error(function):
    raw = []
    for name in inspect.signature(function).parameters:
        for value in JUNK:
            try:
                with suppress(bd.DataError):
                    function(**CALLS[function] | {name: value})
            except Exception as fault:
                raw.append(f"{name}={value!r}: {fault!r}")
    assert raw == []


@pytest.mark.parametrize("function", [*CALLS, BayesClassifier.__init__])
def test_help_has_every_argument_and_an_example_that_runs(function):
    names = set(inspect.signature(function).parameters) - {"self"}
    assert [name for name in names if f" {name}: " not in function.__doc__] == []
    known = {name: getattr(bd, name) for name in bd.__all__} | {"BayesClassifier": BayesClassifier}
    example = doctest.DocTestParser().get_doctest(function.__doc__, known, "help", None, 0)
    assert doctest.DocTestRunner().run(example) in [(0, 1), (0, 2)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"laplce": 1}, "mean: laplace"),
        ({"fold": 3}, "mean: folds"),
        ({"targte": "play"}, "mean: target"),
        ({"model": "svm"}, "naive-bayes, qda"),
        ({"ddof": 0.5}, "ddof"),
        ({"laplace": "1"}, "laplace must be a number"),
        ({"pca": 90}, "pca"),
        ({"pca": 0}, "pca must be above 0"),
        ({"components": 0}, "components"),
        ({"prune": "no"}, "prune"),
        ({"folds": 1}, "folds"),
        ({"folds": "all"}, "loo"),
        ({"split": "random"}, "stratified"),
        ({"kinds": ["outlook"]}, "kinds cannot be of the type list"),
        ({"prior": {"yes": 1}}, "share for: no"),
        ({"cost": {"maybe": 2}}, "no, yes"),
        ({"families": {"outlook": "bernoulli"}}, "not read as text"),
    ],
)
def test_a_fault_is_named_with_the_right_choices(options, message):
    with pytest.raises(bd.DataError, match=message) as caught:
        bd.cross_validate("tennis", **options)
    assert str(caught.value) in repr(pickle.loads(pickle.dumps(caught.value)))


def test_a_setting_that_the_model_does_not_use_is_named():
    assert "C4.5 tree does not use: prior." in bd.fit("tennis", "c45", prior="equal").notices


def test_open_files_of_text_and_of_bytes_are_read():
    text = "x,class\n1,é\n2,é\n8,b\n9,b\n"
    for file in (io.StringIO(text), io.BytesIO(text.encode())):
        assert bd.fit(file).predict(io.StringIO("x\n1.4\n")).tolist() == ["é"]


def test_pandas_can_save_what_a_result_says():
    marks = bd.check("tennis", SHEET)
    unseen = bd.fit("tennis").predict_proba({"outlook": "snow"})
    for frame in (marks, unseen, bd.compare("tennis"), bd.diagnose("iris")):
        assert json.loads(json.dumps(frame.attrs))["notices"]


def test_the_api_imports_no_page_chart_or_peer():
    heavy = "streamlit", "plotly", "sklearn", "scipy"
    code = f"import sys, bayesdash; bayesdash.fit('tennis'); print(set(sys.modules) & {set(heavy)})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
