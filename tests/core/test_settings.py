import pytest

from bayesdash.core.errors import DataError
from bayesdash.core.settings import Plan, Settings


@pytest.mark.parametrize(
    ("record", "name", "value"),
    [
        (Settings, "model", "svm"),
        (Settings, "ddof", 0.5),
        (Settings, "laplace", -1),
        (Settings, "laplace", float("nan")),
        (Settings, "laplace", "1"),
        (Settings, "shrinkage", 1.1),
        (Settings, "pca", 90),
        (Settings, "components", 0),
        (Settings, "prune", "no"),
        (Plan, "folds", 1),
        (Plan, "folds", 2.5),
        (Plan, "split", "random"),
        (Plan, "seed", -1),
        (Plan, "pca_fit", "once"),
    ],
)
def test_a_bad_value_is_refused_by_name(record, name, value):
    with pytest.raises(DataError, match=name):
        record(**{name: value})
