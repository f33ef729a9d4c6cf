"""The figures that a student works out by hand."""

import numpy as np
import pytest
from pytest import approx

import bayesdash as bd
from bayesdash.steps.terms import column_factors

COOL_DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}


def factor_of(model, name):
    return next(factor for factor in column_factors(model.scorer) if factor.name == name)


@pytest.mark.parametrize(
    ("options", "yes"),
    [
        ({}, 0.279933),
        ({"laplace": 0}, 0.204583),
        ({"preset": "scikit-learn"}, 0.279933),
        ({"preset": "r"}, 0.204583),
        ({"preset": "weka"}, 0.264686),
    ],
)
def test_tennis_posterior(options, yes):
    model = bd.fit("tennis", "naive-bayes", **options)
    assert model.predict_proba(COOL_DAY).loc[0, "yes"] == approx(yes, abs=5e-7)


def test_numeric_tennis_posterior():
    row = {**COOL_DAY, "temperature": 66, "humidity": 90}
    model = bd.fit("tennis-numeric", "naive-bayes", laplace=0)
    assert model.predict_proba(row).loc[0, "yes"] == approx(0.207902, abs=5e-7)


@pytest.mark.parametrize(("ddof", "density"), [(1, 0.061399), (0, 0.064696)])
def test_density_of_71_degrees_given_yes(ddof, density):
    factor = factor_of(bd.fit("tennis-numeric", "naive-bayes", ddof=ddof), "temperature")
    assert factor.mean[1] == approx(73)
    assert np.exp(factor.log_density(np.array([71.0]))[1, 0]) == approx(density, abs=5e-7)


@pytest.mark.parametrize(
    ("laplace", "terms", "shown"), [(0, (0, 5), "0/5"), (1, (1, 8), "(0+1)/(5+3)")]
)
def test_overcast_given_no(laplace, terms, shown):
    factor = factor_of(bd.fit("tennis", "naive-bayes", laplace=laplace), "outlook")
    overcast = factor.levels.index("overcast")
    assert (factor.terms(overcast, 0), factor.formula(overcast, 0)) == (terms, shown)


def test_first_restaurant():
    data = bd.load("restaurant")
    assert bd.fit(data, "naive-bayes").predict_proba(data).loc[0, "Yes"] == approx(
        0.936768, abs=5e-7
    )
