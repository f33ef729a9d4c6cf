import numpy as np

from bayesdash.core.scoring import decide, leaders
from bayesdash.core.table import MISSING
from tests.core.tables import query, table_of, trained


def test_the_best_class_wins_and_a_tie_goes_to_the_first():
    scores = [[-3, -1, -2], [-5, -4, -4 + 1e-15], [-1, -1, -1 + 1e-9], [-np.inf] * 3]
    assert decide(np.array(scores).T).tolist() == [1, 1, 2, MISSING]


def test_an_exact_tie_survives_rounding():
    table = table_of([0, 0, 0, 1, 1, 1], [0.1, 0.2, 0.3, 0.7, 0.8, 0.9])
    for model in ("naive-bayes", "qda", "lda"):
        assert leaders(trained(table, model).log_scores(query(0.5))).all()
