import pytest

from bayesdash import load
from tests.reading.tables import LONG, cells, loaded
from tests.reading.writers import orange

BODY = "p\t1\t0\tAnn\nq\t2\t1\tAnn\np\t3\t?\tBob\n"


def test_a_long_file():
    assert cells(load(orange(LONG))) == LONG


@pytest.mark.parametrize("delimiter", "\t,")
@pytest.mark.parametrize(
    "header",
    [
        "y\tv\tflag\twho\ndiscrete\tcontinuous\tdiscrete\tstring\nclass\t\t\tmeta\n",
        "y\tv\tflag\twho\np q\tc\t0 1\ts\nclass\n",
        "cD#y\tC#v\tD#flag\tmS#who\n",
    ],
)
def test_kinds_and_roles(header, delimiter):
    data = loaded((header + BODY).replace("\t", delimiter))
    assert (data.target, data.features) == ("y", ["v", "flag"])
    assert cells(data)[1:] == [["p", 1, "0", "Ann"], ["q", 2, "1", "Ann"], ["p", 3, None, "Bob"]]


@pytest.mark.parametrize("lines", ["c\td\n\n", "\t\n\tclass\n"])
def test_either_line_may_be_blank(lines):
    assert cells(loaded(f"a\ty\n{lines}1\tp\n2\tq\n")) == [["a", "y"], [1, "p"], [2, "q"]]


@pytest.mark.parametrize("rows", ["Ann Lee\t\n\t\nBob\tx\n", "c\tt\nc\tc\n"])
def test_rows_of_data_are_not_taken_for_declarations(rows):
    assert len(loaded("who\tclass\n" + rows).frame) == 2
