"""The players' page, in a real browser."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from rulesets.core import quote
from tests.console.web.serving import Serving
from vitals_console.session.roll_call import RollCall

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        """It would write to standard error, where a command's complaints are looked for."""


@pytest.fixture
def static_server(public):
    handler = partial(QuietHandler, directory=public)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def row(page, name):
    return page.get_by_role("button", name=name)


def test_a_change_appears_and_is_spoken_once_and_nothing_else_is_loaded(page, game, served):
    asked = set()
    page.on("request", lambda request: asked.add(request.url))
    page.goto(served.url)
    expect(row(page, "Ann")).to_contain_text("60/60")
    game.do("damage Ann 5")
    expect(row(page, "Ann")).to_contain_text("55/60")
    expect(page.get_by_role("log")).to_have_text("Ann takes 5 (60 → 55)")
    game.do("damage Ann 7")
    expect(page.get_by_role("log")).to_have_text("Ann takes 7 (55 → 48)")
    assert asked == {served.url, f"{served.url}.json"}


def test_a_hostile_name_stays_text(page, game, served):
    game.do(f"rename Ann {quote(MARKUP)}", f"title {MARKUP}", f"effect 1 {quote(MARKUP)}")
    page.goto(served.url)
    row(page, MARKUP).click()
    for place in ("h1", "#turn", "#mine h3", "#mine .tag", "#feed"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


def test_the_page_says_that_the_link_is_down_and_recovers(page, game):
    with Serving(game.path) as first:
        page.goto(first.url)
        expect(row(page, "Ann")).to_contain_text("60/60")
    expect(page.locator("#link")).to_contain_text("The link is down")
    game.do("damage Ann 5")
    with Serving(game.path, first.port):
        expect(row(page, "Ann")).to_contain_text("55/60")
        expect(page.locator("#link")).to_be_empty()


def test_a_tapped_character_stays_on_top_and_is_told_of_their_turn(page, game, served):
    page.goto(served.url)
    row(page, "Bo").click()
    expect(page.get_by_role("status")).to_have_text("Ann’s turn You’re next")
    page.reload()
    expect(row(page, "Bo")).to_have_attribute("aria-pressed", "true")
    row(page, "Bo").focus()
    game.do("next")
    expect(page.get_by_role("status")).to_have_text("Your turn, Bo Next: Cy")
    expect(page.get_by_role("region", name="Your character")).to_contain_text("Bo")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Bo’s turn Next: Cy")


def test_the_page_follows_a_scene(page, game, served):
    game.do("add Pirate side=foes")
    page.goto(served.url)
    expect(page.locator("#others")).to_contain_text("Pirate")
    game.do("scene", "title Docks")
    expect(page).to_have_title("Docks")
    expect(page.locator("#others")).to_be_hidden()


@pytest.mark.parametrize("width", [360, 1920])
def test_long_names_and_a_crowd_never_make_it_scroll_sideways(page, game, served, width):
    game.do(f"rename Ann {'W' * 40}", f"title {'M' * 60}", "add Pirate x40")
    page.set_viewport_size({"width": width, "height": 1080})
    page.goto(served.url)
    row(page, "WWW").click()
    assert page.locator("html").evaluate("root => root.scrollWidth") == width


def test_a_static_server_carries_the_page_and_a_dead_consoles_notice_lapses(
    page, game, public, static_server
):
    game.do(f"share {public}")
    page.goto(f"{static_server}/deck.players.html")
    game.do("damage Ann 5")
    expect(row(page, "Ann")).to_contain_text("55/60")
    RollCall(game.open()).keep_saying("Ann, roll d100.")
    expect(page.locator("#wanted")).to_contain_text("Ann, roll d100.")
    expect(page.locator("#wanted")).to_be_empty()
    game.do("share off")
    expect(page.locator("#link")).to_contain_text("Waiting for the GM")
