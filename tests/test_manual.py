"""The manual's links, and the shape of each game's page."""

import re
from pathlib import Path

import pytest

import rulesets
from rulesets.core.language.actions import actions_of

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GAMES = ["star-frontiers", "star-trek", "dark-heresy", "swn"]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = prose(ROOT / "README.md")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_games_page_opens_at_the_table_and_ends_with_what_is_ours(game):
    headings = re.findall(r"^## (.*)", prose(ROOT / "docs" / f"{game}.md"), re.MULTILINE)
    assert headings[0] == "At the table"
    assert headings[-1] in ("Rulings and stand-ins", "Stand-ins")


@pytest.mark.parametrize("game", GAMES)
def test_every_command_is_in_the_manual(game):
    pages = [ROOT / "docs" / f"{name}.md" for name in ("commands", "fights", game)]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    shown = set(re.findall(r"(?:`|^)([a-z]+)", text, re.MULTILINE))
    assert actions_of(rulesets.load(game)).keys() - shown == set()
