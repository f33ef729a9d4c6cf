import os

import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def browser():
    if not driver.CHROMIUM:
        stop = pytest.fail if os.environ.get("BAYESDASH_REQUIRE_BROWSER") else pytest.skip
        stop("Chromium is not installed")
    with driver.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def address(browser):
    with driver.server() as (found, _process):
        yield found


@pytest.fixture
def visitor(browser, address):
    new = driver.Visitor(browser, address)
    yield new
    new.context.close()
