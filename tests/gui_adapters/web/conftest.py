import os
import shutil
import sys

import pytest

from tests.gui_adapters.web.served import Served

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture
def serve():
    """Starts `crownhead play --web` on the test's data folder, and stops it afterwards."""
    started = []

    def start(*flags, **options):
        started.append(Served(*flags, **options))
        return started[-1]

    yield start
    for served in started:
        served.kill()


@pytest.fixture(scope="module")
def browser():
    """Not for the whole run, because Playwright keeps an event loop running in this thread."""
    if sys.platform != "linux":
        pytest.skip("the page's tests use Debian's Chromium")
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the page's tests need Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture
def open_tab(browser):
    """Any error in a page, breach of its policy or request to another place fails the test."""
    from tests.gui_adapters.web.tab import Tab

    opened = []

    def open_one(served, *device, **options):
        opened.append(Tab(browser, served, *device, **options))
        return opened[-1]

    yield open_one
    for tab in opened:
        tab.page.context.close()
    assert [fault for tab in opened for fault in tab.faults] == []
