import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesdash.marking.answers import console
from bayesdash.marking.answers.written import read_name, read_numbers
from bayesdash.steps.graph import Choice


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
        ("np.int64(2)", 2, 0.5),
        ("np.complex128(149.98+0j)", 149.98, 5e-3),
        ("(149.98-0.j)", 149.98, 5e-3),
        ("9/14*2/9*3/9", 1 / 21, 0),
        ("(9/14)(2/9)(3/9)", 1 / 21, 0),
        ("(9/14) (2/9) (3/9)", 1 / 21, 0),
        ("9/14 × 2/9 · (1/3)", 1 / 21, 0),
        ("9/14 x 2/9 x 3/9", 1 / 21, 0),
        ("0,64*0,25", 0.16, 3.2e-4),
        ("0.028 (7)", 0.028, 5e-4),
        ("1 --> 0.6", 0.6, 0.05),
        ("7/250 = 2.8", 2.8, 0.05),
        ("**0.28**", 0.28, 5e-3),
        ("9 sur 14", 9 / 14, 0),
        ("(1/2)^3", 0.125, 0),
        ("2**-3", 0.125, 0),
        ("-2^2", -4, 0),
        ("1 : 8", 0.125, 0),
        ("1 ÷ 8", 0.125, 0),
        ("⅛", 0.125, 0),
        ("-1/2 log₂(1/2) - 1/2 log2(1/2)", 1, 0),
        ("exp(-4/76)/(√38·√(2π))", 0.06139892, 0),
        ("5.29 e-3", 0.00529, 5e-6),
        ("5.29E‑3", 0.00529, 5e-6),
        ("5,29.10^-3", 0.00529, 5e-6),
        ("5.29 * 10**(-3)", 0.00529, 5e-6),
        ("5.29&times;10<sup>&minus;3</sup>", 0.00529, 5e-6),
        (r"$5{,}29 \times 10^{-3}$", 0.00529, 5e-6),
        (r"\(P = \frac{0+1}{5+\frac{6}{2}}\)", 0.125, 0),
        (r"\frac{9}{14}\cdot\frac{2}{9} \approx 14.3\,\%", 0.143, 5e-4),
        ("<p>0.125&nbsp;</p>", 0.125, 5e-4),
        ("\u202a0.12\u200b5\u202c", 0.125, 5e-4),
        ("０．１２５", 0.125, 5e-4),
        ("'-6.73", -6.73, 5e-3),
        ("‒ 6.73", -6.73, 5e-3),
        ("Out[5]: 0.125", 0.125, 5e-4),
        ("In [5]: p(2)\nOut[5]: 0.125", 0.125, 5e-4),
        ("yes  -->  0.125", 0.125, 5e-4),
        ("k : 2", 2, 0.5),
        ("lambda1: 149.98", 149.98, 5e-3),
        ("Fold 3: 2", 2, 0.5),
        ("Erreur moyenne 0,028", 0.028, 5e-4),
        (">> E = validationCroisee(Z, 10)\r\n\r\nE =\r\n\r\n    0.0280", 0.028, 5e-5),
        ("> mean(e[1:10])\n[1] 0.028", 0.028, 5e-4),
        ("      yes \n0.2799 ", 0.2799, 5e-5),
    ],
)
def test_the_digits_written_set_the_margin(text, value, margin):
    written = read_numbers(text, several=False)
    assert written.values == pytest.approx(value)
    assert written.margins == pytest.approx(margin)


@pytest.mark.parametrize(
    "text",
    [
        "1/0",
        "see my report",
        "__import__('os')",
        "9^9^9^9",
        "sqrt(" * 100 + "2" + ")" * 100,
        "(-8)^0.5",
        "ln(0)",
        "1+2j",
        "1½",
        "e",
        "yes: 0.28, no: 0.72",
        "less than 0.28",
        "0.28 (0.72)",
        "0.72 ~ 0.28",
        "5/14 = 0.643",
        pytest.param("&#" + "1" * 5000 + ";", id="a long entity"),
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
        "         PC1\nx one 150.25\nx two   3.00\n       PC2\nx one -2.5\nx two 88.5",
        "[150.25+0.j  -2.5 +0.j   3.  +0.j  88.5 +0.j]",
        "[np.float64(150.25), np.float64(-2.5), np.float64(3.0), np.float64(88.5)]",
        ">> S\nS =\n\nDiagonal Matrix\n\n 150.25 -2.5\n 3 88.5",
        "Sigma :\n[[150.25 -2.5]\n [3 88.5]]",
        "Sigma 150.25 -2.5 3 88.5",
        "     pred\ntrue      1    2\n   1 150.25 -2.5\n   2      3 88.5",
        r"\begin{pmatrix} 1.5025 \times 10^{2} & -\frac{5}{2} \\ 3 & 88.5 \end{pmatrix}",
        "<table><tr><td>150.25</td><td>−2.5</td></tr><tr><td>3</td><td>88.5</td></tr></table>",
    ],
)
def test_a_matrix_as_tools_print_it(text):
    assert read_numbers(text, several=True).values == pytest.approx([150.25, -2.5, 3, 88.5])


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1 2\n2 1", [1, 2, 2, 1]),
        ("  1 2\n1 7 0\n2 3 4", [7, 0, 3, 4]),
        ("col_0    1   2\nrow_0\n1      147   3\n2        4  96", [147, 3, 4, 96]),
        ("        PC1       PC2\n1 -8.9 0.64\n", [-8.9, 0.64]),
        ("2,99, 0,04 et 0,02", [2.99, 0.04, 0.02]),
    ],
)
def test_the_expected_size_tells_numbers_from_names(text, values):
    assert read_numbers(text, True, len(values)).values.tolist() == values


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


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Play Tennis: No", "no"),
        ("no\u200b", "no"),
        ("[1] no\nLevels: no yes", "no"),
        ("np.str_('yes')", "yes"),
        (">>> predict(x)\narray(['yes'], dtype='<U3')", "yes"),
        ("<p>Predicted class <b>no</b>.</p>", "no"),
        ("The class is no (0.72)", "no"),
        ("<=50K", "<=50K"),
        ("no idea", None),
        ("yes, no", None),
        ("class: yes or no", None),
    ],
)
def test_a_name(text, name):
    assert read_name(text, Choice(("no",), ("no", "yes", "<=50K"))) == name


@given(st.lists(st.fractions(0, 1, max_denominator=50), min_size=2, max_size=6), st.data())
def test_any_product_of_fractions_is_exact(fractions, data):
    sign = data.draw(st.sampled_from(["", " ", "*", " × ", "·"]))
    written = read_numbers(sign.join(f"({f.numerator}/{f.denominator})" for f in fractions), False)
    assert (written.values, written.margins) == (pytest.approx(float(np.prod(fractions))), 0)


@settings(max_examples=400)
@given(st.text("0123456789.,eE+-/%()[]=* \n;x^:{}\\²", max_size=16), st.booleans())
def test_any_text_gives_finite_numbers_or_nothing(text, several):
    written = read_numbers(text, several)
    assert written is None or np.isfinite([written.values, written.margins]).all()
