import pytest
from markdown_it import MarkdownIt

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


def play(vitals, file, *commands):
    vitals("new", file, "--rules", "star-frontiers", "--seed", "1")
    vitals("do", file, *commands)
    return file


def test_the_recap_tells_what_still_stands_round_by_round(vitals):
    play(vitals, "fight", "add Dax", "init", "damage Dax 9", "undo", "round", "damage Dax 50")
    recap = vitals("recap", "fight")
    assert recap.startswith("# fight\n")
    assert "takes 9" not in recap
    assert recap.index("## Round 1") < recap.index("## Round 2") < recap.index("- Dax takes 50")
    assert "| Dax | STA −5/45 | dying" in recap


def test_only_what_follows_a_fight_earns_a_heading(vitals):
    play(vitals, "fight", "add Dax rads=0.5", "init", "end")
    recap = vitals("recap", "fight")
    assert "- The fight is over\n\n## As things stand" in recap
    assert "| 0.5 rad |" in recap
    vitals("do", "fight", "damage Dax 1")
    assert "## After the fight\n\n- Dax takes 1" in vitals("recap", "fight")


def test_a_web_address_is_not_left_for_a_viewer_to_link(vitals):
    play(vitals, "fight", "note See https://example.com or WWW.example.com")
    assert r"See https\://example.com or WWW\.example.com" in vitals("recap", "fight")


def test_secrets_change_no_byte_of_the_players_recap(vitals):
    start = ("add Dax", "add Vex alias=Stranger", "init @party=9 @foes=1")
    play(vitals, "plain", *start, "damage Dax 5")
    secrets = ("rename Vex Traitor", "note A trap", "expose Dax 5", "add Spy hidden", "roll d6")
    play(vitals, "traitor-plot", *start, *secrets, "damage Dax 5")
    recap = vitals("recap", "plain", "--players")
    assert "Stranger is here" in recap
    assert "Dax takes 5" in recap
    assert vitals("recap", "traitor-plot", "--players") == recap


@pytest.mark.parametrize(
    "name", ["<b>x</b>", "*a*_b_", "[a](b)", "# a", "1. a", "- a", "a|b", "`a`", "&amp;", "~~a~~\\"]
)
@pytest.mark.parametrize("audience", [[], ["--players"]])
def test_users_text_stays_text(vitals, name, audience):
    play(vitals, "fight", f'add "{name}"', f"title {name}", "damage 1 5")
    tokens = MARKDOWN.parse(vitals("recap", "fight", *audience))
    parts = [part for token in tokens for part in token.children or ()]
    assert {part.type for part in parts} == {"text"}
    texts = [part.content for part in parts]
    assert texts.count(name) == 2
    assert f"{name} takes 5 (45 → 40)" in texts
