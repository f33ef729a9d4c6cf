import pytest

from bayesdash import load
from tests.notices import said
from tests.reading.tables import ROWS, cells, loaded, refusal
from tests.reading.writers import arff

HEADER = """
% A comment
@RELATION 'two words'
@attribute 'a b' integer [1,3]
@attribute code {1, 2, 3} % 3 is never used
@attribute\tclass {'50% off', None}
@data
"""


@pytest.mark.parametrize("sparse", [False, True])
def test_dense_and_sparse(sparse):
    assert cells(load(arff(ROWS, sparse))) == ROWS


def test_declared_kinds_and_values_are_kept():
    data = loaded(HEADER + "1.5,2,'50% off'\n?,?,None\n{2 None}\n")
    assert cells(data)[1:] == [[1.5, "2", "50% off"], [None, None, "None"], [0, "1", "None"]]
    assert data.features == ["a b", "code"]
    assert data.table.levels == (("1", "2", "3"),)


@pytest.mark.parametrize("row", ["1,2,None % why", "1\t2\tNone", "1 , 2 ,None", "1,2,None,"])
def test_rows_as_weka_accepts_them(row):
    assert cells(loaded(HEADER + row))[1:] == [[1, "2", "None"]]


@pytest.mark.parametrize("row", ["1,4,None", "1o,2,None", "1,2", "1,2,None,{5}"])
def test_a_bad_row_is_quoted(row):
    assert f"Line 9 (“{row}”)" in refusal(f"{HEADER}1,2,None\n{row}\n")


def test_a_string_attribute_can_be_the_class_as_r_writes_it():
    header = "@relation r\n@attribute when date yyyy\n@attribute kind string\n@data\n"
    assert loaded(header + "2001,a\n2002,b\n2002,a\n").classes == ["a", "b"]


def test_a_row_of_unknowns_is_counted():
    assert "set aside: 1 (2)" in said(loaded(HEADER + "1,2,None\n?,?,?\n"))


def test_a_declared_value_can_be_called_missing():
    assert loaded(HEADER + "1,2,None\n", missing=["3"]).table.levels == (("1", "2"),)
