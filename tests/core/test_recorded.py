"""Outputs recorded from R 4.2.2 (prcomp, MASS 7.3-58.2, e1071 1.7-13) and Weka 3.6.14."""

import numpy as np
import pytest
from pytest import approx

import bayesdash as bd

TOOLS = {
    "MASS qda": ("qda", {}),
    "MASS lda": ("lda", {}),
    "MASS qda, mle": ("qda", {"ddof": 0}),
    "prcomp, MASS qda": ("qda", {"pca": 0.9}),
    "e1071 naiveBayes": ("naive-bayes", {"preset": "r"}),
    "Weka NaiveBayes": ("naive-bayes", {"preset": "weka"}),
    "Weka J48": ("c45", {"preset": "weka"}),
}


@pytest.mark.parametrize(
    ("example", "tool", "expected"),
    [
        ("wine", "MASS qda", [1.0, 2.15196585e-10, 5.4164157e-93]),
        ("wine", "MASS lda", [0.999999642, 3.58311493e-07, 8.73337299e-17]),
        ("wine", "MASS qda, mle", [1.0, 1.65984695e-10, 5.90784015e-95]),
        ("wine", "prcomp, MASS qda", [0.991957185, 0.00596126842, 0.00208154653]),
        ("wine", "e1071 naiveBayes", [0.99997975, 2.02499535e-05, 1.37458206e-29]),
        ("wine", "Weka NaiveBayes", [0.99998391, 1.60896571e-05, 2.57389072e-30]),
        ("tennis-numeric", "e1071 naiveBayes", [0.845164552, 0.154835448]),
        ("tennis-numeric", "Weka NaiveBayes", [0.825319038, 0.174680962]),
    ],
)
def test_posterior_of_the_second_row(example, tool, expected):
    data, (model, options) = bd.load(example), TOOLS[tool]
    found = bd.fit(data, model, **options).predict_proba(data).iloc[1]
    assert list(found) == approx(expected, rel=1e-7, abs=0)


@pytest.mark.parametrize(
    ("example", "tool", "folds", "wrong"),
    [
        ("wine", "MASS qda", 10, [25, 41, 43, 45, 81, 130, 136]),
        ("wine", "MASS lda", "loo", [96, 121]),
        ("iris", "MASS qda", "loo", [68, 70, 83, 133]),
        ("iris", "prcomp, MASS qda", "loo", [50, 52, 72, 76, 77, 83, 106, 119, 121, 126, 127, 138]),
        ("wine", "e1071 naiveBayes", "loo", [25, 43, 61, 70, 83]),
        ("wine", "Weka NaiveBayes", 10, [25, 41, 43, 61, 66, 70, 83]),
        ("tennis-numeric", "Weka NaiveBayes", "loo", [0, 3, 5, 7, 13]),
        ("iris", "Weka J48", 10, [43, 70, 77, 83, 106, 119, 129, 133, 134]),
    ],
)
def test_rows_misclassified_in_contiguous_folds(example, tool, folds, wrong):
    model, options = TOOLS[tool]
    result = bd.cross_validate(example, model, folds, "contiguous", pca_fit="all", **options)
    assert (
        np.flatnonzero(result.predictions != result.data.frame[result.data.target]).tolist()
        == wrong
    )


@pytest.mark.parametrize(
    ("standardize", "eigenvalues", "k"),
    [
        (False, [4.228241706, 0.2426707479, 0.07820950004, 0.02383509297], 1),
        (True, [2.918497817, 0.9140304715, 0.1467568756, 0.02071483643], 2),
    ],
)
def test_prcomp_on_iris(standardize, eigenvalues, k):
    found = bd.pca("iris", standardize=standardize)
    assert (list(found.eigenvalues), found.k) == (approx(eigenvalues, rel=1e-9), k)


def test_e1071_replaces_a_density_that_underflows():
    row = {"outlook": "sunny", "temperature": 400, "humidity": 85, "windy": "false"}
    model = bd.fit("tennis-numeric", "naive-bayes", preset="r")
    assert model.predict_proba(row).loc[0, "yes"] == approx(0.47458262945)
