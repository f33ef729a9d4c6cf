import html
import re

import pytest
from streamlit.testing.v1 import AppTest

from bayesdash.reading.examples import ROOT


class App:
    """The dashboard, entered through app.py as a visitor would."""

    def __init__(self, page="home", **link):
        self.test = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
        self.test.query_params.update(link)
        self.run()
        if page != "home":
            self.go(page)

    def run(self):
        self.test.run()
        assert not self.test.exception, self.test.exception[0].stack_trace[-3:]
        return self

    def go(self, page, **choices):
        self.visit.choose(**choices)
        self.test.switch_page(f"pages/{page}.py")
        return self.run()

    @property
    def visit(self):
        return self.test.session_state.visit

    @property
    def markup(self):
        bodies = (element.proto.body for element in self.test.get("html"))
        return "".join(body for body in bodies if not body.startswith(("<style", "<script")))

    @property
    def text(self):
        return html.unescape(" ".join(re.sub("<[^>]+>", " ", self.markup).split()))

    @property
    def faults(self):
        return [html.unescape(text) for text in re.findall('role="alert">(.*?)</p>', self.markup)]

    def set(self, kind, name, value):
        getattr(self.test, kind)(key=f"{name}@{self.visit.language}").set_value(value)
        return self.run()

    def click(self, label):
        next(button for button in self.test.button if button.label.startswith(label)).click()
        return self.run()

    def upload(self, name, content):
        self.test.file_uploader[0].upload(name, content)
        return self.run()


@pytest.fixture
def app():
    return App
