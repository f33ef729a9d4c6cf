import pytest

from bayesdash import load
from tests.notices import said
from tests.reading.tables import LONG, ROWS, cells
from tests.reading.writers import text


@pytest.mark.parametrize("rows", [ROWS, LONG], ids=["short", "long"])
@pytest.mark.parametrize("last", ["Total,58.5,37228,", "Moyenne :,9.75,,", "Source: my own notes"])
def test_totals_and_notes_are_left_out_and_named(rows, last):
    data = load(text(rows) + f"\n{last}\n".encode())
    assert cells(data) == rows
    assert data.table.levels == (("dégagé", "ensoleillé", "pluvieux"),)
    assert last.split(",")[0] in said(data)


def test_a_value_called_total_is_data():
    assert len(load(b"loss,a,b\ntotal,1,2\npartial,2,3\ntotal,3,4\n").frame) == 3


def test_two_tables_one_under_the_other():
    data = load(text([*ROWS, [], *LONG]))
    assert cells(data) == ROWS + LONG[1:]
    assert "Repeats of the header left out: 1" in said(data)


@pytest.mark.parametrize("count", [3, 200])
def test_a_row_of_unknowns_is_counted_and_a_blank_one_is_not(count):
    data = load(b"a,class\n" + b"1.5,1\n2.5,2\n" * count + b"?,?\n,\n")
    assert len(data.frame) == 2 * count + 1
    assert "set aside: 1" in said(data)
