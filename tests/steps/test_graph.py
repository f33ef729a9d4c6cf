"""The steps read their values from the fit, and their rules must give the same."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from bayesdash.core.scoring import normalise
from bayesdash.marking.causes.mistakes import MISTAKES
from bayesdash.marking.causes.wrong_models import Rescored
from bayesdash.steps.calculation import Calculation, calculate
from bayesdash.steps.estimates import Estimates
from bayesdash.steps.formulas import Formulas
from bayesdash.steps.graph import redo
from tests.core.tables import BAYESIAN, drawn, for_seeds, trained

RESCORING = [edit.formulas for edit in MISTAKES if {"naive", "gaussian"} & set(edit.parts)]


@pytest.mark.parametrize("model", BAYESIAN)
@pytest.mark.parametrize(
    "options", [{}, {"pca": 0.9}, {"pca": 0.9, "standardize": True, "ddof": 0}]
)
@for_seeds(4)
def test_every_rule_gives_its_steps_value(model, options, seed):
    table = drawn(seed, nominal=2)
    calculation = calculate(trained(table, model, **options), table.cells.take(slice(0, 1)))
    for last in (calculation.posterior(0), calculation.decision(), calculation.evidence()):
        steps = [last, *last.earlier.values()]
        assert len(steps) > 10
        assert [step.id for step in steps if step.rule and not step.follows] == []


@pytest.mark.parametrize("changes", [changes for changes in RESCORING if changes])
@for_seeds(3)
def test_a_wrong_formula_ranks_many_rows_as_it_does_one(changes, seed):
    table, formulas = drawn(seed, nominal=2, missing=0.1), Formulas(**changes)
    model = trained(table, "qda" if "uses_determinant" in changes else "naive-bayes")
    rows = [table.cells.take(slice(row, row + 1)) for row in range(10)]
    scores = np.array([Calculation(Estimates(model), row, formulas).log_scores for row in rows])
    together = Rescored.of(model, formulas).posteriors(table.cells)[:, :10]
    assert_allclose(normalise(scores.T), together, atol=1e-11)


def test_a_given_value_flows_on_and_shows_in_the_formulas(marker):
    posterior = marker().key("P(yes|outlook=sunny)").right.step
    count = next(id for id in posterior.earlier if id[:2] == ("count", "value"))
    again = redo(posterior, {count: 5.0})
    assert again.value == pytest.approx((9 * 6 / 12) / (9 * 6 / 12 + 5 * 4 / 8))
    assert "(5+1)/(9+3) = 0.5" in [step.written for step in again.earlier.values()]
    assert posterior.value == pytest.approx((9 * 3 / 12) / (9 * 3 / 12 + 5 * 4 / 8))
