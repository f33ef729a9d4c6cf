"""What is typed or clicked is what is used."""

import pandas as pd

from tests.browser import driver
from tests.browser.hosting import SlowLine


def table_in_use(visitor):
    frame = pd.read_csv(visitor.download("Table as CSV"), dtype=str, keep_default_na=False)
    return frame.values.tolist()


def add_a_row(visitor, rows, first_cell):
    visitor.grid(0).click(position={"x": 120, "y": 33 * (rows + 1) + 16})
    visitor.settle().page.locator("#portal textarea, .gdg-input").fill(first_cell)
    visitor.page.keyboard.press("Enter")
    visitor.settle()


def test_a_new_row_stays_while_it_is_typed(visitor):
    visitor.page.set_viewport_size({"width": 1366, "height": 1300})
    visitor.open("data?example=restaurant")
    add_a_row(visitor, 12, "No")
    assert table_in_use(visitor)[12] == ["No", *[""] * 10]
    assert visitor.cells(0)[12][1] == "No"


def test_deleting_fixing_and_adding_all_hold(visitor):
    visitor.page.set_viewport_size({"width": 1366, "height": 1300})
    visitor.open("data?example=tennis").grid(0).click(position={"x": 15, "y": 50})
    visitor.page.keyboard.press("Delete")
    visitor.settle().edit(0, 2, "mild")
    add_a_row(visitor, 13, "foggy")
    rows = table_in_use(visitor)
    assert (len(rows), rows[0], rows[-1][0]) == (
        14,
        ["sunny", "mild", "high", "true", "no"],
        "foggy",
    )
    assert [row[1:] for row in visitor.click("Number the rows again").cells(0)][:13] == rows[:13]


def test_a_bad_number_is_refused_and_blocks_nothing(visitor):
    visitor.open("data?example=tennis-numeric").edit(0, 2, "84").edit(0, 3, "9o")
    visitor.sees("humidity needs a number, not “9o”").edit(0, 5, "Yes").sees("Yes is read as yes")
    assert table_in_use(visitor)[0] == ["sunny", "84", "85", "false", "yes"]
    visitor.sees("humidity needs a number, not “9o”")


def test_two_quick_clicks_fill_one_whole_row(browser, address):
    with SlowLine(int(address.rpartition(":")[2])) as line:
        visitor = driver.Visitor(browser, line.address)
        visitor.patience = 500
        visitor.open("predict?example=restaurant")
        step = visitor.page.get_by_test_id("stNumberInputStepUp").last
        step.click()
        visitor.page.wait_for_timeout(200)
        step.click()
        visitor.settle()
        fields = [visitor.menu(name).input_value() for name in ("Alt", "Pat", "Type", "Est")]
        assert fields == ["No", "Some", "Burger", "0-10"]
        visitor.context.close()


def test_on_a_slow_line_the_first_keys_count_and_a_download_has_the_last_edit(browser, address):
    with SlowLine(int(address.rpartition(":")[2])) as line:
        visitor = driver.Visitor(browser, line.address)
        visitor.patience = 500
        visitor.open("data?example=tennis-numeric").grid(0).click(position={"x": 45, "y": 50})
        for _column in range(2):
            visitor.page.keyboard.press("ArrowRight", delay=150)
        visitor.page.keyboard.type("123", delay=150)
        assert table_in_use(visitor)[0][1] == "123"
        visitor.context.close()
