import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.console.saving.desk import Game
from tests.console.web.browser import launch
from tests.console.web.serving import Serving

expect.set_options(timeout=20_000)


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "deck.toml")


@pytest.fixture
def served(game):
    with Serving(game.path) as serving:
        yield serving


@pytest.fixture
def public(tmp_path):
    folder = tmp_path / "public"
    folder.mkdir()
    return folder


# Playwright runs an event loop, so it must end before another module's tests start their own.
@pytest.fixture(scope="module")
def browser(need):
    chromium = shutil.which("chromium")
    need(chromium, "there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright, chromium)


@pytest.fixture
def page(browser):
    """A phone. The test fails if the page's script does, or if the policy has to block anything."""
    faults = []
    page = browser.new_page(viewport={"width": 360, "height": 720})
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    yield page
    page.close()
    assert faults == []
