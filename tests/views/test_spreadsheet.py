import csv
import io

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bayesdash as bd
from bayesdash.locale import speaking
from bayesdash.reading.examples import EXAMPLES
from bayesdash.views.spreadsheet import table_csv

AWKWARD = ["+", "-", "=1+1", "'=a", "1", "2", "007", "a b", "a,b", "a;b", 'a"b', "Yes", "yes"]
AWKWARD += ["NA", "None", "$$", "é", "-5", "@a"]


def downloaded(data, language="en"):
    with speaking(language):
        return table_csv(data)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_downloads_plain_and_reads_back(example, language):
    data = bd.load(example)
    content = downloaded(data, language)
    assert content.count(b"\n") == len(data.frame) + 1
    assert bd.load(content).digest == data.digest


def test_plus_and_minus_come_back_and_digits_stay_nominal():
    data = bd.load(b"doors,class\n2,+\n4,-\n4,+\n", kinds={"doors": "nominal"})
    content = downloaded(data)
    assert content.decode("utf-8-sig").splitlines() == [
        *("doors,class", "2 4,'+ -", ",class"),
        *("2,'+", "4,'-", "4,'+"),
    ]
    again = bd.load(content)
    assert (again.classes, again.kinds["doors"]) == (["+", "-"], "nominal")


@settings(max_examples=150)
@given(
    names=st.lists(st.sampled_from(AWKWARD), min_size=4, max_size=4, unique_by=str.casefold),
    rows=st.lists(
        st.tuples(
            st.sampled_from([*AWKWARD, None]),
            st.floats(-1e9, 1e9).map(lambda value: value + 0.0),
            st.sampled_from(AWKWARD),
            st.integers(0, 3),
        ),
        min_size=2,
        max_size=8,
    ),
    leaves_one_out=st.booleans(),
    language=st.sampled_from(["en", "fr"]),
)
def test_any_table_uploads_as_itself_and_holds_no_formula(names, rows, leaves_one_out, language):
    frame = pd.DataFrame(rows, columns=names).astype({names[0]: "category", names[2]: "category"})
    features = [names[0], names[1], names[3]][: 2 if leaves_one_out else 3]
    data = bd.load(frame, names[2], features)
    content = downloaded(data, language)
    again = bd.load(content)
    assert (again.target, again.kinds) == (data.target, data.kinds)
    pd.testing.assert_frame_equal(again.frame, data.frame, check_exact=True)
    assert set(again.features) <= set(features)
    lines = io.StringIO(content.decode("utf-8-sig"))
    for cells in csv.reader(lines, delimiter=";" if language == "fr" else ","):
        for cell in cells:
            if cell.startswith(("=", "+", "@", "-")):
                assert float(cell.replace(",", ".")) < 0
