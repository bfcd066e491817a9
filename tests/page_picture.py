"""`python -m tests.page_picture docs/players.png` draws the page on a television and a phone."""

import base64
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.console.web.browser import launch
from vitals_console.files import prepared
from vitals_console.session.session import Session
from vitals_console.storage import folders
from vitals_console.web import address
from vitals_console.web.background import BackgroundServer

PLAY = [
    *("attack Thallera pirate1 hit", "next", "attack Doc pirate3", "next"),
    *("attack Dax pirate2 hit", "next", "attack pirate1 Thallera hit", "next"),
    *("attack pirate2 Doc", "next", "attack pirate3 Dax hit", "round", "init @party=14 @foes=9"),
]
SIDE_BY_SIDE = """
<body style="margin: 0; display: flex; gap: 20px; padding: 20px; background: #667085">
<style>img {{ height: 720px; border-radius: 14px }}</style>
<img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}">
"""


def played_example(folder):
    plan = prepared.read(folders.BUNDLED / "example-star-frontiers.toml")
    session = Session.create(folder / "example.toml", folder, plan.game, 1, plan.apply)
    session.do(PLAY)
    return session


def shot(browser, url, width, height, scheme):
    page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=scheme)
    page.goto(url)
    page.wait_for_selector("main")
    return base64.b64encode(page.screenshot()).decode()


def draw(session, url, picture):
    with sync_playwright() as playwright:
        browser = launch(playwright, shutil.which("chromium"))
        television = shot(browser, url, 1920, 1080, "dark")
        phone = shot(browser, f"{url}#me={session.table.acting.name}", 360, 720, "light")
        both = browser.new_page(viewport={"width": 1700, "height": 760})
        both.set_content(SIDE_BY_SIDE.format(television, phone))
        both.screenshot(path=picture)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        session = played_example(Path(scratch))
        server = BackgroundServer(session.save.path, address.listen(0, lan=False, port_option=""))
        try:
            draw(session, server.address, sys.argv[1])
        finally:
            server.stop()
