import numpy as np
import pytest
from scipy.sparse import csc_matrix

from bayesdash import load
from bayesdash.reading.formats.matlab import join
from bayesdash.reading.options import ReadingOptions
from tests.notices import said
from tests.reading.tables import cells, loaded, refusal
from tests.reading.writers import matlab, octave

X = np.array([[0.5, 1.5], [2.5, 3.5], [4.5, 5.5], [6.5, 7.5]])
Y = np.array([[1], [2], [1], [2]], np.uint8)
JOINED = [[*row, label] for row, label in zip(X.tolist(), "1212", strict=True)]


@pytest.mark.parametrize(
    "content",
    [
        matlab(compressed=True, X=X, y=Y, z=np.array([1j, 2])),
        matlab(meas=csc_matrix(X), species=np.array([["1"], ["2"], ["1"], ["2"]], object)),
        matlab(data={"X": X.T, "y": np.array(["1", "2", "1", "2"])}),
        octave(X=X, y=Y),
        octave(data=np.hstack([X, Y])).replace(b"\n", b"\r\n"),
    ],
    ids=["compressed", "sparse and cells", "struct, transposed", "octave", "octave, one matrix"],
)
def test_matrices_and_their_classes(content):
    assert cells(load(content))[1:] == JOINED


def test_a_matrix_takes_the_vector_named_like_it():
    raw = join(
        {"Xtrain": X, "ytrain": Y, "Xtest": X + 1, "ytest": Y + 1}, ReadingOptions(sheet="Xtest")
    )
    assert [column.cells[0] for column in raw.columns] == [1.5, 2.5, 2]
    assert raw.sheets == ("Xtrain", "Xtest")


def test_a_vector_of_another_length_is_reported():
    assert "not read: y" in said(load(octave(X=X, y=Y[:3])))


def test_a_continuous_y_is_no_class():
    column = np.linspace(0, 1, 200)[:, None]
    data = load(octave(X=np.hstack([column, column]), y=column))
    assert data.target is None
    assert "too many to be the class" in said(data)


@pytest.mark.parametrize(
    "labels",
    [
        "# type: int32 matrix\n# ndims: 2\n 2 1\n  1\n  2\n",
        "# type: cell\n# rows: 2\n# columns: 1\n"
        + "".join(
            f"# name: <cell-element>\n# type: string\n# elements: 1\n# length: 1\n{label}\n\n"
            for label in "12"
        ),
    ],
    ids=["integers", "cells"],
)
def test_octave_labels_and_missing_values(labels):
    data = loaded(octave(X=[["NA", "NaN"], [1.5, 2]]).decode() + "# name: y\n" + labels)
    assert cells(data)[1:] == [[None, None, "1"], [1.5, 2, "2"]]


def test_refusals():
    assert "-v7" in refusal(b"MATLAB 7.3 MAT-file, Platform: GLNXA64")
    assert "Matrices here: X, y" in refusal(octave(X=X, y=Y), sheet="Z")
    assert "Octave file cannot be read" in refusal(octave(X=X)[:-12])


def test_a_file_that_crashes_scipy_is_only_refused():
    content = bytearray(matlab(X=X))
    content[176] = 0  # the type of the cells
    assert "MATLAB file cannot be read" in refusal(bytes(content))
