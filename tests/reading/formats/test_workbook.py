import io

import openpyxl
import pandas as pd
import pytest

from bayesdash import load
from tests.notices import said
from tests.reading import writers
from tests.reading.tables import ROWS, cells, refusal


def book(**sheets):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


@pytest.mark.parametrize("write", [writers.xlsx, writers.xls, writers.ods])
def test_each_kind_of_workbook(write):
    assert cells(load(write([["Météo"], [], *ROWS]))) == ROWS


def test_ods_from_another_writer():
    file = io.BytesIO()
    pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_excel(file, engine="odf", index=False)
    assert cells(load(file.getvalue())) == ROWS


def test_the_first_visible_table_is_read_unless_a_sheet_is_named():
    other = [["a", "b"], [1, 2]]
    content = book(notes=[["Read me"], ["Made in May"]], hidden=other, data=ROWS, last=other)
    data = load(content)
    assert cells(data) == ROWS
    assert data.sheets == ("notes", "hidden", "data", "last")
    assert "Sheet data is read" in said(data)
    assert all(load(content, sheet=s).features == ["a"] for s in ("last", 3, "3"))
    assert "notes, hidden, data, last" in refusal(content, sheet="nope")


def test_a_table_away_from_the_corner_with_numbers_as_text():
    rows = [[None, *map(str, row)] for row in ROWS]
    assert cells(load(book(data=[[], [], *rows]))) == ROWS
    assert cells(load(book(data=[[], ["x", "y"], *rows]), skip=2)) == ROWS


def test_a_spreadsheet_error_is_named():
    data = load(book(data=[*ROWS, ["dégagé", "#DIV/0!", 3, "non"]]))
    assert cells(data)[-1] == ["dégagé", None, 3, "non"]
    assert "température, “#DIV/0!” in row 7" in said(data)


def test_a_csv_file_opened_into_one_column():
    lines = writers.text(ROWS).decode().splitlines()
    assert cells(load(writers.xlsx([[line] for line in lines]))) == ROWS


def test_the_blank_rows_that_pad_an_ods_sheet_cost_nothing():
    padding = writers.ods_row([None], down=1_048_000, across=16_384)
    assert cells(load(writers.ods(ROWS, padding), megabytes=1)) == ROWS


def test_what_is_no_table():
    assert "Unpack it" in refusal(writers.zipped({"iris.csv": "1,2"}))
    assert "cannot be read" in refusal(writers.xlsx(ROWS)[:200])
    assert "cannot be read" in refusal(writers.xls(ROWS)[:600])
    assert "empty" in refusal(writers.xlsx([]))
    assert "no rows" in refusal(writers.xlsx(ROWS[:1]))
