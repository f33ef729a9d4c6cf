"""Columns of 0s and 1s are counted under the textbook preset."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.naive_bayes import BernoulliNB, GaussianNB

import bayesdash as bd


def drawn(seed, gaps=0.0):
    rng = np.random.default_rng(seed)
    y = np.arange(40) % 2
    x = (rng.random((40, 3)) < 0.3 + 0.3 * y[:, None]).astype(float)
    x[rng.random(x.shape) < gaps] = np.nan
    x[:2] = [[0], [1]]
    return pd.DataFrame(x, columns=list("abc")).assign(label=np.array(["u", "v"])[y])


def test_the_textbook_counts_them_and_says_so():
    frame = drawn(0)
    x, y = frame[list("abc")], frame.label
    model = bd.fit(frame, "naive-bayes")
    assert np.allclose(model.predict_proba(x), BernoulliNB().fit(x, y).predict_proba(x))
    assert "counted like nominal values: a, b, c" in str(model.notices[-1])
    assert "0s and 1s counted · Laplace 1" in model.conventions


@pytest.mark.parametrize("options", [{"preset": "scikit-learn"}, {"families": "normal", "ddof": 0}])
def test_another_tool_or_a_stated_family_measures_them(options):
    frame = drawn(0)
    x, y = frame[list("abc")], frame.label
    model = bd.fit(frame, "naive-bayes", **options)
    assert np.allclose(model.predict_proba(x), GaussianNB().fit(x, y).predict_proba(x))


@pytest.mark.parametrize("model", ["naive-bayes", "id3"])
@pytest.mark.parametrize("folds", [4, "loo"])
@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_they_act_as_nominal_columns_do(model, folds, seed):
    frame = drawn(seed, gaps=0.1)
    nominal = bd.load(frame, kinds=dict.fromkeys("abc", "nominal"))
    counted, named = (bd.cross_validate(data, model, folds) for data in (frame, nominal))
    assert counted.predictions.tolist() == named.predictions.tolist()


def test_id3_still_refuses_measurements():
    with pytest.raises(bd.DataError, match=r"these are numeric: c\."):
        bd.fit(drawn(0).assign(c=np.arange(40) / 7), "id3")
