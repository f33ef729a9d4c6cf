import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesdash.marking import console
from bayesdash.marking.answers import read_numbers


@pytest.mark.parametrize(
    ("text", "value", "margin"),
    [
        ("1/8", 0.125, 0),
        ("(0+1)/(5+3)", 0.125, 0),
        ("(0+1) / (8)", 0.125, 0),
        ("=1/8", 0.125, 0),
        ("0,125", 0.125, 5e-4),
        ("0.1250", 0.125, 5e-5),
        (".125", 0.125, 5e-4),
        ("0.125.", 0.125, 5e-4),
        ("12.5 %", 0.125, 5e-4),
        ("12,5%", 0.125, 5e-4),
        ("1.25e-1", 0.125, 5e-4),
        ("1,25 × 10^-1", 0.125, 5e-4),
        ("1,084", 1.084, 5e-4),
        ("13457.", 13457, 0.5),
        ("13 456,6", 13456.6, 0.05),
        ("13,456.6", 13456.6, 0.05),
        ("13500", 13500, 50),
        ("−6,14", -6.14, 5e-3),
        ("E = 7/250 = 2.8 %", 0.028, 5e-4),
        ("ans =\n\n    0.2799\n", 0.2799, 5e-5),
        ("P(yes|a=b, c=d) = 0.28", 0.28, 5e-3),
        ("The probability is about 0.28", 0.28, 5e-3),
        ("0.247 bits", 0.247, 5e-4),
        ("9/14 (0.643)", 9 / 14, 0),
        ("0.2799...", 0.2799, 5e-5),
        ("2.8×10⁻¹", 0.28, 5e-3),
        ("(0+0.5)/(5+0.5*3)", 1 / 13, 0),
        ("0.100/4", 0.025, 1.25e-4),
        ("[1] 0.2799", 0.2799, 5e-5),
        ("np.float64(0.2799)", 0.2799, 5e-5),
    ],
)
def test_the_digits_written_set_the_margin(text, value, margin):
    written = read_numbers(text, several=False)
    assert written.values == pytest.approx([value])
    assert written.margins == pytest.approx([margin])


@pytest.mark.parametrize(
    "text",
    [
        "1/0",
        "see my report",
        "__import__('os')",
        "2**3",
        "0.2 or 0.3",
        "0.2 0.3",
        "P(yes)=0.72, P(no)=0.28",
        "0.643, P(yes) = 0.357",
        "0.5 or P = 0.643",
        "p != 0.5",
        "see page 2",
        "it is not 0.28",
        "nan",
        "1e999",
        "٣",
    ],
)
def test_what_is_not_one_number(text):
    assert read_numbers(text, several=False) is None


@pytest.mark.parametrize(
    "text",
    [
        "[150.25 -2.5; 3 88.5]",
        "S =\n\n   1.0e+02 *\n\n    1.5025   -0.0250\n    0.0300    0.8850\n",
        "S =\n\n Column 1:\n\n 150.25\n 3\n\n Column 2:\n\n -2.5\n 88.5\n",
        "       [,1] [,2]\n[1,] 150.25 -2.5\n[2,]   3.00 88.5",
        "       x1   x2\nx1 150.25 -2.5\nx2   3.00 88.5",
        "array([[150.25,  -2.5 ],\n       [  3.  ,  88.5 ]])",
        "[[150.25,-2.5],[3,88.5]]",
        "150,25\t-2,5\n3\t88,5",
        "        0     1\n0  150.25  -2.5\n1    3.00  88.5",
        "a=150.25, b=-2.5, c=3, d=88.5",
        "150,25; -2,5; 3; 88,5",
    ],
)
def test_a_matrix_as_tools_print_it(text):
    assert read_numbers(text, several=True).values == pytest.approx([150.25, -2.5, 3, 88.5])


def test_a_bare_zero_in_a_matrix_is_as_precise_as_its_neighbours():
    assert read_numbers("1.234 0", several=True).margins == pytest.approx([5e-4, 5e-4])
    assert read_numbers("1.3457e+04 0.10", several=True).margins == pytest.approx([0.5, 5e-3])


@pytest.mark.parametrize(
    "text",
    [
        "yes\nno\n",
        "yes, no",
        "0    yes\n1     no\nName: play, dtype: object",
        "row,label\n1,yes\n2,no",
        "array(['yes', 'no'], dtype=object)",
        '[1] "yes" "no"',
        "ans =\n yes\n no",
    ],
)
def test_labels_as_tools_print_them(text):
    assert console.names(text) == ["yes", "no"]


@settings(max_examples=400)
@given(st.text("0123456789.,eE+-/%()[]=* \n;x^", max_size=16), st.booleans())
def test_any_text_gives_finite_numbers_or_nothing(text, several):
    written = read_numbers(text, several)
    assert written is None or np.isfinite([written.values, written.margins]).all()
