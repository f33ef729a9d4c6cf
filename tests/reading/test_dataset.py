import pandas as pd
import pytest

from bayesdash import DataError, load
from tests.notices import said
from tests.reading.tables import ROWS, cells, loaded, refusal
from tests.reading.writers import text, xlsx


@pytest.mark.parametrize(("name", "write"), [("a.XLS", text), ("é b.csv", xlsx)])
def test_the_extension_does_not_matter(name, write, tmp_path):
    (tmp_path / name).write_bytes(write(ROWS))
    assert cells(load(tmp_path / name)) == ROWS


@pytest.mark.parametrize("source", ["no-such-file", ".", "a\0b", 7])
def test_a_source_that_cannot_be_opened(source):
    with pytest.raises(DataError, match=r"a file|a path|the type int"):
        load(source)


def test_a_frame_of_any_dtypes():
    frame = pd.DataFrame(
        {
            "n": pd.array([1, None], "Int64"),
            "flag": [True, False],
            "mixed": [1.5, "2,5"],
            "class": ["p", None],
        }
    )
    assert cells(load(frame))[1:] == [[1, "true", 1.5, "p"], [None, "false", 2.5, None]]


def test_an_edited_frame_counts_only_when_loaded_again():
    data = load(text(ROWS))
    frame = data.frame
    frame.loc[0, "prix"] = 5
    assert cells(data) == ROWS
    assert load(frame).digest != data.digest == load(data.frame).digest


def test_rows_with_no_class_are_counted():
    data = loaded("a,class\n1,p\n2,q\n" + "3,?\n" * 20)
    assert data.table.labelled.tolist() == [0, 1]
    assert "set aside: 20 (3, 4, " in said(data)


def test_repeated_and_absent_names():
    data = loaded("a,a,,class\n1,2,3,p\n4,5,6,q\n")
    assert data.features == ["a", "a (2)", "x3"]


def test_target_and_features_override():
    data = load(text(ROWS), "CIEL", ["prix", "jouer"])
    assert (data.target, data.features) == ("ciel", ["prix", "jouer"])
    assert load(text(ROWS), target="").features == ROWS[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "nope"}, "The columns are: ciel"),
        ({"features": ["jouer"]}, "is the class"),
        ({"delimiter": "x"}, "semicolon"),
        ({"decimal": ";"}, "decimal cannot"),
        ({"skip": -1}, "skip must"),
        ({"kinds": {"prix": "date"}}, "nominal"),
    ],
)
def test_a_wrong_option_is_explained(options, cause):
    assert cause in refusal(text(ROWS), **options)
