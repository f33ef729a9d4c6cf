import csv
import io
import unicodedata

import pytest

from bayesdash import load
from bayesdash.reading.formats import body
from bayesdash.reading.options import ReadingOptions
from bayesdash.reading.source import read
from tests.notices import said
from tests.reading.tables import LONG, ROWS, cells, loaded, refusal
from tests.reading.writers import text


def each_line(pattern):
    return lambda plain: "".join(pattern.format(line) + "\n" for line in plain.splitlines())


def french(plain):
    return plain.replace(",", ";").replace(".", ",")


MESSES = {
    "clean": str,
    "semicolons": lambda t: t.replace(",", ";"),
    "tabs": lambda t: t.replace(",", "\t"),
    "one space": lambda t: t.replace(",", " "),
    "runs of spaces": lambda t: each_line("  {} ")(t.replace(",", "   ")),
    "a doubled tab": lambda t: t.replace(",", "\t").replace("\t7", "\t\t7", 1),
    "spaces, then a tab": lambda t: (
        t.replace(",", "  ").replace("  non", "\tnon").replace("  été", "\tété")
    ),
    "CRLF": lambda t: t.replace("\n", "\r\n"),
    "CR": lambda t: t.replace("\n", "\r"),
    "mixed line ends": lambda t: t.replace("non\n", "non\r"),
    "no last line end": str.rstrip,
    "decimal commas": french,
    "decimal commas between spaces": lambda t: french(t).replace(";", " "),
    "quoted decimal commas": lambda t: each_line('"{}"')(french(t)).replace(";", '","'),
    "thousands": lambda t: french(t).replace("1200", "1 200").replace("35000", "35\u202f000"),
    "exponents": lambda t: t.replace("35000", "3.5E+04").replace("0.5", "5e-1"),
    "true minus": lambda t: t.replace("-", "−"),
    "sep line": lambda t: "sep=;\n" + french(t),
    "blank rows": lambda t: t.replace("non\n", "non\n\n,,,\n  \n", 2),
    "blank head": lambda t: t.replace("\n", "\n" * 200, 1),
    "empty columns": each_line(",{},,"),
    "trailing delimiters": lambda t: t.replace("non\n", "non,\n"),
    "a last trailing delimiter": lambda t: t.rstrip() + ",\n",
    "padding": lambda t: t.replace(",", " ,  "),
    "decomposed accents": lambda t: unicodedata.normalize("NFD", t),
    "numpy's header": lambda t: "# " + t,
    "DOS end mark": lambda t: t + "\x1a",
    "code fence": lambda t: f"```\n{t.replace(',', ' ')}```\n",
    "Markdown": lambda t: each_line("| {} |")(
        t.replace("\n", "\n---,--:,--:,:--\n", 1).replace(",", " | ")
    ),
    "whole lines in quotes": each_line('"{}"'),
    "whole lines padded": each_line("{};;"),
    "MATLAB's row ends": lambda t: each_line("{};")(t.replace(",", " ")),
}


@pytest.mark.parametrize("rows", [ROWS, LONG], ids=["short", "long"])
@pytest.mark.parametrize("mess", MESSES)
def test_a_mess_reads_as_the_clean_file(mess, rows):
    assert cells(loaded(MESSES[mess](text(rows).decode()))) == rows


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
)
def test_encodings(encoding):
    assert cells(load(text(ROWS, end="\r\n").decode().encode(encoding))) == ROWS


def test_a_named_encoding_and_delimiter_win():
    content = "a;b,klass\n1;2,šokk\n3;4,žürii\n".encode("cp1257")
    data = load(content, encoding="cp1257", delimiter="comma")
    assert cells(data) == [["a;b", "klass"], ["1;2", "šokk"], ["3;4", "žürii"]]
    assert "not all in utf-8" in refusal(content, encoding="utf-8")
    assert "not an encoding" in refusal(content, encoding="klingon")


AWKWARD = [
    ["id", "answer", "P(yes|sunny)"],
    ["007", "0.1250", "1,5"],
    ["NA", 'ha "ha" ha', "Once upon \na time"],
    ["?", '{"type": "Point", "at": [102.0, 0.5]}', "two\r\nlines"],
    ["1e3", "", "ʤ"],
    ["Ann Lee", "", ""],
]


@pytest.mark.parametrize("copies", [1, 50])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_cells_stay_as_typed(delimiter, copies, monkeypatch):
    monkeypatch.setattr(body, "BLOCK_CHARACTERS", 300)
    rows, file = AWKWARD[:1] + AWKWARD[1:] * copies, io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    raw = read(file.getvalue().encode(), ReadingOptions(as_text=True, header=True))
    assert [(c.name, *c.cells.tolist()) for c in raw.columns] == list(zip(*rows, strict=True))


@pytest.mark.parametrize("copies", [1, 200])
def test_columns_of_numbers_stay_as_typed_too(copies):
    content = b"a,b,c\n" + b"007,0.1250,TRUE\n" * copies
    raw = read(content, ReadingOptions(as_text=True, header=True))
    assert [c.cells.spellings for c in raw.columns] == [["007"], ["0.1250"], ["TRUE"]]


def test_blocks_join_up(monkeypatch):
    monkeypatch.setattr(body, "BLOCK_CHARACTERS", 500)
    assert cells(load(text(LONG, end="\r\n") + b"\n" * 1000)) == LONG


@pytest.mark.parametrize("block", [1, 500, 2**22])
def test_a_long_row_is_named_wherever_a_block_starts(block, monkeypatch):
    monkeypatch.setattr(body, "BLOCK_CHARACTERS", block)
    assert "Line 162 " in refusal("a,b\n" + "1,x\n" * 160 + "1,x,,9\n1,y\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,b,c\n1,2,x,9\n3,4,y\n5,6,x\n", "Row 1 "),
        ("a,b\n" + "1,x\n" * 200 + "1,x,9\n", "Row 201 "),
        ("1 2.5 3.5\n1 2.5 3.5\n2 4.5\n2 1.5 3.5\n", "Row 3 "),
        ("a,b,class\n1,5,2,5,x\n3,5,4,5,y\n3,1,4,2,y\n", "mark decimals"),
        ('a,b\n1,"x\n2,y\n', "quotation mark"),
        ("", "empty"),
        ("a,b,c\n", "no rows"),
        ("<!DOCTYPE html>\n<html>\n", "web page"),
        ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "JSON"),
        ("{\\rtf1\\ansi\n1,2\\\n3,4}", "rich text"),
        (text(LONG).replace(b"non", b"non\0", 1), "Line 2 holds a NUL"),
        (bytes(range(256)), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_refusal_names_its_cause(content, cause):
    assert cause in refusal(content)


def test_rows_swallowed_by_stray_quotes_are_reported():
    data = loaded('a,size,class\n1,s,x\n2,"m,y\n3,s,x\n4,l",y\n5,s,x\n6,s,y\n')
    assert "row 2 runs over 3 lines" in said(data)
