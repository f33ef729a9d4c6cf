"""A real server on loopback and a real browser, for tests, screenshots and benchmarks."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import expect, sync_playwright

from bayesdash.reading.examples import ROOT

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
# The script has ended, nothing is stale or still loading, and every chart is drawn.
FINISHED = """() => document.querySelector('[data-test-script-state=notRunning]')
    && document.querySelector('.bd')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
    && [...document.querySelectorAll('[data-testid=stPlotlyChart]')]
        .every(c => c.querySelector('.main-svg'))"""

expect.set_options(timeout=30_000)


@contextmanager
def server():
    """The app as Community Cloud runs it. Gives its address and its process."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = "--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"
    command = [sys.executable, "-m", "streamlit", "run", "app.py", *flags]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        try:
            address = f"http://127.0.0.1:{port}"
            _wait_for(address, process)
            yield address, process
        finally:
            process.kill()


def _wait_for(address, process):
    while process.poll() is None:
        with suppress(OSError), build_opener(ProxyHandler({})).open(f"{address}/_stcore/health"):
            return
        time.sleep(0.05)
    raise RuntimeError("the server did not start")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


class Visitor:
    def __init__(self, browser, address, **context):
        self.address = address
        self.context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | context)
        self.page = self.context.new_page()
        self.main = self.page.get_by_test_id("stMain")

    def open(self, path=""):
        self.page.goto(f"{self.address}/{path}")
        return self.settle()

    def settle(self):
        for _twice in range(2):  # a rerun may be about to start
            self.page.wait_for_timeout(200)
            self.page.wait_for_function(FINISHED, timeout=120_000)
        expect(self.page.get_by_test_id("stException")).to_have_count(0)
        return self

    def sees(self, *texts):
        for text in texts:
            expect(self.main).to_contain_text(text)
        return self

    def go(self, title):
        self.page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click()
        return self.settle()

    def click(self, text):
        self.page.get_by_text(text, exact=True).locator("visible=true").last.click()
        return self.settle()

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label)
        menu.scroll_into_view_if_needed()  # a scroll would close the open list
        self.settle()
        menu.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def type(self, label, text):
        field = self.page.get_by_label(label, exact=True).and_(self.page.locator("input, textarea"))
        field.fill(text)
        field.blur()
        return self.settle()

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)
        expect(self.page.get_by_test_id("stFileChip")).to_have_count(0)
        return self.settle()

    def edit(self, table, column, text):
        """A cell in the first row of a grid. The keyboard gets there, as cells are no elements."""
        grid = self.page.get_by_test_id("stDataFrame").nth(table)
        grid.click(position={"x": 45, "y": 50})
        for key in (*["ArrowRight"] * column, "Enter"):
            self.page.wait_for_timeout(150)
            self.page.keyboard.press(key)
        self.page.locator("#portal textarea, .gdg-input").fill(text)
        self.page.wait_for_timeout(100)
        self.page.keyboard.press("Enter")
        return self.settle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=label).click()
        return started.value.path()
