import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from bayesdash.core.pca import components_of
from bayesdash.core.settings import Settings
from bayesdash.core.summary import Projected, Summary
from tests.core.tables import drawn, table_of


@pytest.mark.parametrize("rows", [50, 70_000])
def test_tallies_count_each_value_after_the_missing_ones(rows):
    table = drawn(rows=rows, numeric=0, nominal=5, missing=0.1)
    expected = [
        [
            np.count_nonzero(codes[table.labels == label] == code)
            for codes, levels in zip(table.cells.codes, table.levels, strict=True)
            for code in range(-1, len(levels))
        ]
        for label in range(3)
    ]
    assert_array_equal(Summary(table).tallies, expected)


def test_rows_with_no_class_are_left_out():
    summary = Summary(table_of([0, -1, 1, 1, 0], [1, 100, 2, 4, 5], [0, 1, 1, 0, 0]))
    assert summary.sizes.tolist() == [2, 2]
    assert summary.columns.mean.tolist() == summary.joint.mean.tolist() == [[3], [3]]
    assert summary.tallies.tolist() == [[0, 2, 0], [0, 1, 1]]


def test_projecting_a_summary_equals_summarising_the_scores():
    table = drawn(numeric=5, missing=0.03)
    components = components_of(table, Settings(components=2, standardize=True))
    found = Projected(Summary(table), components).joint
    expected = Summary(table_of(table.labels, components.project(table.cells.numbers))).joint
    assert_allclose(found.mean, expected.mean)
    assert_allclose(found.scatter, expected.scatter)


@pytest.mark.parametrize("angle", [0.3, 0.7, 1.1])
def test_a_class_that_is_flat_along_a_component_has_no_scatter_there(angle):
    cross = np.array([[0, -1], [0, 1], [-3, 0], [3, 0]])
    turn = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    table = table_of([0, 0, 1, 1], cross @ turn)
    projected = Projected(Summary(table), components_of(table, Settings(components=2)))
    assert_allclose(projected.columns.scatter, [[0, 2], [18, 0]], atol=0)
