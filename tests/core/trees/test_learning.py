import numpy as np
import pytest
from numpy.testing import assert_allclose

import bayesdash as bd
from bayesdash.core.errors import DataError
from bayesdash.core.trees import learning
from tests.core.tables import drawn, query, table_of, trained
from tests.notices import said


def outline(node):
    """A leaf is its weight and its errors, as Weka prints them."""
    if node.test is None:
        return node.counts.sum(), node.counts.sum() - node.counts.max()
    name = (
        node.test.name
        if node.test.threshold is None
        else f"{node.test.name} {node.test.threshold:g}"
    )
    branches = list(map(outline, node.children))
    return {
        name: dict(zip(node.test.levels, branches, strict=True)) if node.test.levels else branches
    }


WINDY = {"windy": {"false": (3, 0), "true": (2, 0)}}
# As printed by Weka 3.6.14's Id3 and J48.
RECORDED = {
    ("tennis", "id3"): {
        "outlook": {
            "overcast": (4, 0),
            "rainy": WINDY,
            "sunny": {"humidity": {"high": (3, 0), "normal": (2, 0)}},
        }
    },
    ("tennis-numeric", "c45"): {
        "outlook": {"overcast": (4, 0), "rainy": WINDY, "sunny": {"humidity 75": [(2, 0), (3, 0)]}}
    },
    ("restaurant", "c45"): {"Pat": {"Full": (6, 2), "None": (2, 0), "Some": (4, 0)}},
    ("iris", "c45"): {
        "petal_width 0.6": [
            (50, 0),
            {
                "petal_width 1.7": [
                    {"petal_length 4.9": [(48, 1), {"petal_width 1.5": [(3, 0), (3, 1)]}]},
                    (46, 1),
                ]
            },
        ]
    },
    ("wine", "c45"): {
        "flavanoids 1.57": [
            {"color_intensity 3.8": [(13, 0), (49, 1)]},
            {"proline 720": [(54, 1), {"color_intensity 3.4": [(4, 0), (58, 0)]}]},
        ]
    },
}


@pytest.mark.parametrize(("example", "model"), RECORDED)
@pytest.mark.parametrize("preset", ["textbook", "weka"])
def test_grows_the_tree_that_weka_does(example, model, preset):
    assert outline(bd.fit(example, model, preset=preset).scorer.root) == RECORDED[example, model]


def test_an_empty_branch_takes_its_parents_majority():
    codes = [[0, 0], [0, 0], [0, 1], [1, 0], [1, 0], [1, 2], [1, 1], [1, 0]]
    tree = trained(table_of([1, 1, 0, 0, 0, 0, 0, 0], codes=codes), "id3")
    assert_allclose(tree.posteriors(query(codes=[0, 2]))[:, 0], [1 / 3, 2 / 3])


def test_a_missing_value_goes_down_every_branch():
    table = table_of([0] * 6 + [1] * 4, [1, 2, 3, 4, 5, 6, 7, 8, 9, np.nan])
    tree = trained(table, "c45")
    assert_allclose([child.counts for child in tree.root.children], [[6, 2 / 3], [0, 10 / 3]])
    assert_allclose(tree.posteriors(query(np.nan))[:, 0], [0.6, 0.4])


def test_only_weka_refuses_to_cut_between_close_values():
    table = table_of([0] * 5 + [1] * 5, np.arange(10) * 1e-6)
    assert trained(table, "c45").root.test.threshold == 4e-6
    assert trained(table, "c45", preset="weka").root.test is None


def test_of_equal_attributes_the_first_wins():
    labels = [0] * 5 + [1] * 5
    assert trained(table_of(labels, codes=np.transpose([labels] * 3)), "c45").root.test.name == "n0"


def test_a_high_ratio_cannot_make_up_for_a_gain_below_average():
    labels = [0] * 20 + [1] * 20
    rare, broad = [1] * 6 + [0] * 34, [0, 1, 2, 3] * 4 + [4, 5, 6, 7] * 5 + [0, 1, 2, 3]
    table = table_of(labels, codes=np.transpose([rare, broad]))
    assert trained(table, "c45", prune=False).root.test.name == "n1"


def test_an_attribute_with_very_many_values_does_not_raise_the_average():
    pairs, halves = np.arange(40) // 2, [0] * 17 + [1] * 20 + [0] * 3
    table = table_of([0] * 20 + [1] * 20, codes=np.transpose([pairs, halves]))
    assert trained(table, "c45", prune=False).root.test.name == "n1"


def test_a_split_that_mends_no_error_is_undone_even_unpruned():
    table = table_of([0] * 8 + [1] * 2, codes=[0] * 5 + [1] * 5)
    assert trained(table, "id3").root.test is not None
    assert trained(table, "c45", prune=False).root.test is None


def test_limits(monkeypatch):
    monkeypatch.setattr(learning, "MOST_DEPTH", 1)
    tree = trained(table_of(np.arange(30) // 10, range(30)), "c45")
    assert "stopped at depth 1" in said(tree)
    assert max(len(path) for path, _ in tree.root.walk()) == 1
    monkeypatch.setattr(learning, "MOST_CELLS", 269)
    with pytest.raises(DataError, match="has 270"):
        trained(drawn(), "c45")
