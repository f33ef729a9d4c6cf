"""Work outlives the page, the connection and the server."""

import io

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.hosting import BASE, FramedVisitor, SlowLine

YOUR_POINTS, YOUR_COMMENT = 5, 6


def table_of(rows):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(rows, 10)).round(6)).add_prefix("x")
    return frame.assign(kind=np.where(np.arange(rows) % 4, "u", "v")).to_csv(index=False).encode()


def wait_until_back(visitor):
    """The page must have been drawn again by the new visit, with no click."""
    visitor.app.wait_for_selector(".waiting", state="attached", timeout=90_000)
    return visitor.settle()


def test_a_marking_carries_on_in_a_frame_on_a_slow_line(browser):
    table = table_of(22_500)
    assert len(table) > 2 * 2**20
    answers = ["3/4"] * 200 + ["three in four"] * 60 + [f"0.{n}111" for n in range(10, 50)]
    sheet = pd.DataFrame({"student": [f"s{n}" for n in range(300)], "P(u)": answers})
    port, short_memory = driver.free_port(), "--server.disconnectedSessionTTL=1"

    def gradebook():
        return pd.read_csv(visitor.download("Gradebook")).set_index("student")

    def carries_on():
        expect(visitor.menu("Table")).to_have_value("Yours: large.csv")
        visitor.sees("variance over n ·")
        pd.testing.assert_frame_equal(gradebook(), before)

    with SlowLine(port) as line:
        visitor = FramedVisitor(browser, line.address)
        with driver.server(short_memory, port=port, base=BASE):
            visitor.open("data").upload("large.csv", table).sees("is taken to be kind")
            visitor.click("Settings").click("n")
            visitor.go("Check answers").click("A class")
            visitor.upload("class.csv", sheet.to_csv(index=False).encode()).click("Overrule marks")
            visitor.edit(1, YOUR_POINTS, "0,75").edit(1, YOUR_COMMENT, "Write it as a number.")
            before = gradebook()
            assert before.total.sum() == 200 + 60 * 0.75
            assert "Write it as a number." in before.feedback["s259"]
            assert visitor.page.url == f"{line.address}/check?upload=needed&ddof=0&lang=en"

            visitor.reload()
            assert visitor.questions == ["beforeunload"]
            carries_on()

            line.cut()
            visitor.page.wait_for_timeout(3000)
            line.is_cut = False
            wait_until_back(visitor)
            carries_on()
        with driver.server(port=port, base=BASE):
            wait_until_back(visitor)
            carries_on()
            assert gradebook().total["s200"] == 0.75
            visitor.click("Undo").click("Undo")
            assert gradebook().total["s200"] == 0
            download = visitor.go("Data").download("Table as CSV")
            pd.testing.assert_frame_equal(pd.read_csv(download), pd.read_csv(io.BytesIO(table)))
        visitor.context.close()


def test_tabs_are_apart_and_erasing_leaves_nothing(visitor):
    first = visitor.open("data").upload("first.csv", table_of(20)).page
    visitor.page = visitor.new_tab()
    expect(visitor.open("data").menu("Table")).to_have_value("Play tennis, nominal")
    visitor.upload("second.csv", table_of(30)).reload()
    expect(visitor.menu("Table")).to_have_value("Yours: second.csv")
    visitor.page = first
    expect(visitor.reload().menu("Table")).to_have_value("Yours: first.csv")
    assert visitor.questions == []
    assert "bayesdash" not in str(visitor.context.storage_state())  # what outlives a tab
    visitor.click("Your work").click("Erase it all, for good")
    assert visitor.page.evaluate("Object.keys(sessionStorage)") == ["bayesdash.work"]
    expect(visitor.reload().menu("Table")).to_have_value("Play tennis, nominal")


def test_closing_asks_only_while_the_marking_is_unsaved(visitor):
    visitor.open("check").click("A class").click("Try a sample sheet").type("Laplace strength", "0")
    visitor.download("Gradebook")
    assert visitor.questions == []
    assert visitor.reload().questions == ["beforeunload"]
    saved = visitor.download("Save the marking").read_bytes()
    assert visitor.settle().reload().questions == ["beforeunload"]
    visitor.open("predict?example=restaurant").sees("0.9368").go("Check answers").sees("4.31 / 6")
    visitor.page = visitor.new_tab()
    visitor.open("data").upload("marking.json", saved).sees("Check answers", "4.31 / 6")


def test_a_file_with_no_room_is_announced_and_asked_for_again(visitor):
    table = table_of(100_000)
    visitor.open("data").upload("huge.csv", table).sees("has no room for huge.csv")
    visitor.go("Cross-validation").type("Folds K", "3").reload().sees("Upload it again")
    expect(visitor.page.get_by_role("button", name="Lab report")).to_have_count(0)
    visitor.upload("huge.csv", table).sees("3 folds")


def test_a_browser_that_refuses_storage_is_named(visitor):
    visitor.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    visitor.open("data").sees("does not let the page keep your work")
    visitor.upload("t.csv", table_of(20)).go("PCA").sees("k = ")
