from dataclasses import replace

import pytest

from bayesdash.core.errors import DataError
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Summary
from bayesdash.core.training import set_aside
from tests.core.tables import drawn, table_of, trained


@pytest.mark.parametrize(
    ("table", "model", "message"),
    [
        (replace(drawn(), classes=()), "lda", "No column is marked as the class"),
        (table_of([0, 0], [1, 2]), "naive-bayes", "nothing to tell apart"),
        (table_of([0, 1]), "naive-bayes", "No feature"),
        (drawn(numeric=0, nominal=1), "qda", "needs a numeric column"),
        (drawn(), "id3", r"C4\.5"),
    ],
)
def test_a_model_that_does_not_apply_says_why(table, model, message):
    with pytest.raises(DataError, match=message):
        trained(table, model)


def test_what_is_set_aside_is_said():
    summary = Summary(table_of([0, 0, 1, 1], [1, None, 2, 3], [0, 1, 0, 1]))
    assert set_aside(summary, Settings()) == []
    assert list(map(str, set_aside(summary, Settings("lda")))) == [
        "Nominal columns play no part here: n0.",
        "Incomplete rows set aside in training: 1.",
    ]
