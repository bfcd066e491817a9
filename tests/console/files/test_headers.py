"""What a roster's columns are taken to mean, and what the GM is told of it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.core import Refused
from tests.console.files.toy_table import MARKED
from tests.core.armed_toy import ARMED
from vitals_console.files.rosters import preview, sources
from vitals_console.files.rosters.choices import Choices


def health(who):
    return who.sheet.hp - who.sheet.wounds, who.sheet.hp


HEALTH = (
    "Health|hit_points|Hit Points (HP)|hp (average)|HPs|MaxHP|Max. HP|HP [max]|maximum_health|"
    "Total HP|Current HP|hpAvg|Health Points|Life|H.P.|HP (1-99)"
)
NAME = "Monster|Creature name|crew_member_name|NPC|Names|Name (English)|Pilot name|Player|PC/NPC|"


@pytest.mark.parametrize("title", HEALTH.split("|"))
def test_titles_for_health(toy, title):
    assert health(toy.roster(f"Name,{title}\nAnn,9")["Ann"]) == (9, 9)
    assert f"Columns: Name → name, {title} → hp" in toy.said
    assert "default" not in toy.said


@pytest.mark.parametrize("title", NAME.split("|"))
def test_titles_for_a_name(toy, title):
    assert toy.roster(f"{title},Dex Score\nAnn,14")["Ann"].sheet.dexterity == 14


@pytest.mark.parametrize(
    "text",
    [
        "First Name,Last Name,HP\nAnn,Lee,9\nAnn,Ray,8\nBo,,7\n,Cho,6",
        "Surname,HP,given_name\nLee,9,Ann\nRay,8,Ann\n,7,Bo\nCho,6,",
    ],
)
def test_a_first_and_a_last_name_are_joined(toy, text):
    people = toy.roster(text)
    found = [people[name].sheet.hp for name in ("Ann Lee", "Ann Ray", "Bo", "Cho")]
    assert found == [9, 8, 7, 6]


def test_a_characters_name_comes_before_their_players(toy):
    assert toy.roster("First Name,Last Name,Character\nAnn,Lee,Zorg")["Zorg"].name == "Zorg"


@pytest.mark.parametrize(
    "title", ["Temp HP", "HP (temp)", "Dex mod", "Dex (modifier)", "Max Dex", "Likes", "Init bonus"]
)
def test_titles_that_only_look_like_a_stat(toy, title):
    ann = toy.roster(f"Name,{title}\nAnn,2")["Ann"]
    assert (ann.sheet, ann.init) == (MARKED.sheet(), None)
    assert f"Ignored columns: {title}" in toy.said


def test_the_surest_of_two_columns_is_read(toy):
    people = toy.roster("Player Name,Monster,Character Name,Life,HP\nEve,Rat,Ann,3,9")
    assert health(people["Ann"]) == (9, 9)
    assert "Ignored columns: Player Name, Monster, Life" in toy.said


@pytest.mark.parametrize(
    "text",
    [
        "Name,HP,Max HP\nAnn,7,11",
        "Name,max_health,current_health\nAnn,11,7",
        "Name,HP,Current\nAnn,11,7",
        "Name,HP,Max\nAnn,7,11",
        "Name,HP/Max\nAnn,7/11",
        "Name,HP (cur/max)\nAnn,7 / 11",
        "Name,Health\nAnn,7 of 11",
        "Name,HP\nAnn,7/11 hp",
        "Name,HP,Damage taken\nAnn,11 (2d8+2),4",
    ],
)
def test_current_and_maximum_health_give_a_wounded_character(toy, text):
    assert health(toy.roster(text)["Ann"]) == (7, 11)
    assert "takes" not in toy.told_players


def test_a_row_with_only_one_figure_of_health_is_unhurt(toy):
    people = toy.roster("Name,HP,Max HP\nAnn,,11\nBo,7,\nCy,30,-")
    assert [health(who) for who in people.values()] == [(11, 11), (7, 7), (30, 30)]


def test_default_health_is_never_silent(toy):
    toy.roster("Name,Health,Like\nAnn,fine\nBo,,guard")
    assert "No health was given for Ann, so it is the default of 20 HP" in toy.said
    assert "Ignored columns: Health" in toy.said


def test_a_game_that_marks_no_stat_reads_its_own_keys(toy):
    toy.game = ARMED
    toy.encounter = ARMED.new(seed=1)
    assert health(toy.roster("Name,HP,Max HP,Health,Armor\nAnn,7,11,3,4")["Ann"]) == (7, 7)
    assert "Ignored columns: Max HP, Health, Armor" in toy.said


@pytest.mark.parametrize(
    ("text", "defence", "gear"),
    [
        ("Armor Class\nAnn,13", 13, []),
        ("Armour\nAnn,13 (plates)", 13, []),
        ("Armor,AC\nAnn,Vest,13", 13, ["vest"]),
        ("Armor\nAnn,vest\nBo,13", 10, ["vest"]),
    ],
)
def test_armour_is_a_figure_or_an_item(toy, text, defence, gear):
    ann = toy.roster(f"Name,{text}")["Ann"]
    assert (ann.sheet.defence, list(ann.gear)) == (defence, gear)


def test_rows_of_one_name_are_numbered(toy):
    people = toy.roster("Name,HP,Qty\nBat,4\nAnn,9\nbat,5,2")
    assert {name: who.sheet.hp for name, who in people.items()} == {
        "Bat 1": 4,
        "Ann": 9,
        "Bat 2": 5,
        "Bat 3": 5,
    }


def test_a_roster_is_not_imported_twice(toy):
    toy.roster("Name\nAnn")
    with pytest.raises(Refused, match="row 2: Ann is already here"):
        toy.roster("Name\nAnn")


@pytest.mark.parametrize(
    ("title", "cells", "choices", "sides"),
    [
        ("Team", ("The Crew", "Raiders"), {}, ["party", "raiders"]),
        ("Side", ("PCs", "crew"), {}, ["party", "crew"]),
        ("Type", ("PC", "Monster"), {}, ["party", "monster"]),
        ("Team", ("Red", "Blue"), {"party": "blue"}, ["red", "party"]),
        ("Faction", ("Guild", "Navy"), {"side": "party"}, ["party", "party"]),
    ],
)
def test_the_players_team_is_the_party(toy, title, cells, choices, sides):
    people = toy.roster(f"Name,{title}\nAnn,{cells[0]}\nBo,{cells[1]}", **choices)
    assert [who.side for who in people.values()] == sides
    assert "No team" not in toy.said


def test_the_gm_is_told_when_no_team_is_plainly_the_players(toy):
    assert toy.roster("Name,Team\nAnn,Red\nBo,Blue")["Ann"].side == "red"
    assert "party=Red" in toy.said


def test_titles_show_whose_side_a_roster_is_on(toy):
    assert toy.roster("Monster,HP\nEel,4")["Eel"].side == "foes"
    assert toy.roster("Name,Player,Attack\nAnn,Eve,45")["Ann"].side == "party"


@pytest.mark.parametrize(
    ("cells", "columns", "scores", "advice"),
    [
        ((3, 0), {}, [None, None], "Init=init"),
        (("+7", "+6"), {}, [None, None], "Init=init"),
        ((14, 3), {}, [14, 3], "Init=ignore"),
        ((3, 0), {"Init": "init"}, [3, 0], "Init → init"),
        ((14, 3), {"init": "ignore"}, [None, None], "Ignored columns: Init"),
    ],
)
def test_initiative_is_scores_or_modifiers_and_says_which(toy, cells, columns, scores, advice):
    people = toy.roster(f"Name,Init\nAnn,{cells[0]}\nBo,{cells[1]}", columns=columns)
    assert [who.init for who in people.values()] == scores
    assert advice in toy.said


def test_the_gm_gives_columns_other_meanings(toy):
    columns = {"callsign": "name", "Vigour": "health", "D": "dex/ac"}
    ann = toy.roster("Crew list\nCallsign,Vigour,HP,Pair\nAnn,9,3,14/12", columns=columns)["Ann"]
    assert (ann.sheet.hp, ann.sheet.dexterity, ann.sheet.defence) == (9, 14, 12)


@pytest.mark.parametrize(
    ("text", "columns", "advice"),
    [
        ("Callsign,HP,Kind\nAnn,9,npc", {}, "are Callsign, HP and Kind."),
        (
            "Name,HP\nAnn,9",
            {"Vigour": "hp"},
            "has no column 'Vigour'. Its headers are Name and HP.",
        ),
        ("Name,HP\nAnn,9", {"HP": "sped"}, "Did you mean speed?"),
    ],
)
def test_a_refusal_lists_what_would_work(toy, text, columns, advice):
    with pytest.raises(Refused) as refusal:
        toy.roster(text, columns=columns)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    "command",
    [
        ("import", "fight.toml", "a.csv", "--column", "Vigour=sta", "--column", "Side=ignore"),
        ("do", "fight.toml", "import a.csv Vigour=sta C=ignore"),
        ("do", "fight.toml", "import a.csv column=Vigour=sta,Side=ignore"),
    ],
)
def test_the_shell_and_the_console_take_the_same_meanings(vitals, command):
    vitals.prepare("")
    vitals.write("a.csv", "Name,Vigour,Side\nAnn,70,left")
    vitals(*command)
    ann = vitals.people("fight.toml")["Ann"]
    assert (ann["sta"], ann["side"]) == (70, "party")


TITLES = "Name HP MaxHP Current Team Init Gear Skills Atk Dmg Armor Like Count Notes HP/Dex Marker"
CELLS = ["", "-", "Ann", "0", "7", "-3", "7/9", "2d6", "+4 x2", "2 bombs", "aim 2", "²", "\x1b[2J"]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(TITLES.split()), max_size=4),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=3),
)
def test_any_roster_is_imported_or_refused_in_plain_text(titles, rows):
    text = "\n".join(",".join(row) for row in [["Name", *titles], *rows])
    shown = preview.preview(MARKED, MARKED.new(seed=1), sources.from_text(text), Choices())
    assert bool(shown.characters) != bool(shown.faults)
    assert "\x1b" not in "".join(shown.faults + shown.warnings + shown.report)
