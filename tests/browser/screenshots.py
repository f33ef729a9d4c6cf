"""Retakes the pictures in the docs: make screenshots."""

from bayesdash.reading.examples import ROOT
from tests.browser import driver

if __name__ == "__main__":
    with driver.server() as (address, _process), driver.chromium() as browser:
        visitor = driver.Visitor(browser, address, viewport={"width": 1366, "height": 860})

        def save(name):
            visitor.page.mouse.move(0, 0)
            visitor.settle().page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")

        visitor.open("gaussian?example=log770")
        save("gaussian")
        visitor.open("check?example=tennis").click("One answer").type(
            "The student's answer", "0.2538"
        )
        save("check")
        visitor.click("A class").click("Try sample submissions")
        save("class")
