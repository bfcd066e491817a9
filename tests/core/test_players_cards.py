"""Who is next, the feed, the cards and the status block of the players' view."""

from dataclasses import replace

import msgspec
import pytest

import rulesets
from rulesets.core import Facts, Gauge, Scores
from rulesets.core.views.cards import Card, Score, SeenWeapon
from rulesets.core.views.players import PlayersView
from rulesets.core.views.status_block import status_block
from rulesets.testing import Scene
from tests.core.armed_toy import ARMED, armed
from tests.core.toy import fight, toy

RELEASED_FILE = """{"title": "Deck", "game": "Toy", "round": 1, "clock": "Day 1 00:00:00",
"characters": [{"name": "Ann", "ours": true, "acting": true, "health": "unhurt",
"gauge": ["HP", 20, 20, null], "status": [], "effects": [], "symptoms": [], "dose": ""}],
"zones": [], "log": ["Ann is here"]}"""


def seen(scene, name):
    return next(who for who in scene.players_see().characters if who.name == name)


@pytest.mark.parametrize(
    ("lines", "coming"),
    [
        ([], ["Bo"]),
        (["add Sniper hidden init=17"], ["Bo"]),
        (["add Sniper hidden init=17", "next"], ["Bo"]),
        (["damage Bo 20"], ["Cy"]),
        (["flee Bo"], ["Cy"]),
        (["hold", "act Ann"], ["Bo"]),
        (["next", "next"], ["Ann"]),
        (["next", "next", "add Sniper hidden init=30"], ["Ann"]),
        (["option reroll=on", "next", "next"], []),
        (["damage Bo,Cy 20"], []),
        (["end"], []),
    ],
)
def test_who_is_next(lines, coming):
    assert [who.name for who in fight(*lines).players_see().characters if who.next] == coming


def test_the_other_sides_go_as_one_and_are_never_named():
    view = toy("add Ann", "add Vex side=traitors", "add Ogre side=foes").players_see()
    sides = {name: [who.name for who in side] for name, side in view.sides.items()}
    assert sides == {"Party": ["Ann"], "Others": ["Vex", "Ogre"]}
    assert b"traitors" not in msgspec.json.encode(view)


def test_the_feed_has_hits_and_misses_and_no_padding():
    scene = armed("equip Ann vest", "stock Ann clip 2", "init Ann=9 Bo=1", "round", "round")
    scene.do("attack Ann Bo", 99)
    scene.do("attack Ann Bo", 1, 4)
    assert scene.players_see().log == [
        "Round 3",
        "Ann misses Bo with the ray-gun",
        "Ann hits Bo with the ray-gun",
    ]


def test_a_crowd_that_arrives_does_not_push_the_news_out_of_the_feed():
    scene = toy("add Ann", "damage Ann 3", "add Rat x50")
    assert scene.players_see().log == ["Ann takes 3 (20 → 17)"]


def test_those_who_arrive_in_a_fight_share_a_line():
    scene = toy("add Ann", "add Imp hidden", "init", "add Rat x50", "damage Ann 3", "reveal Imp")
    assert scene.players_see().log == [
        "Round 1",
        "Rat 1, Rat 2, Rat 3, Rat 4, Rat 5 and 45 more appear",
        "Ann takes 3 (20 → 17)",
        "Imp appears",
    ]


def test_an_arrival_names_neither_the_hidden_nor_the_name_behind_an_alias():
    scene = toy("add Ann", "init", "add Imp hidden", "add Baron alias=Porter", "add Cat")
    scene.do("hide Cat")
    assert scene.players_see().log == ["Round 1", "Porter appears"]


@pytest.mark.parametrize("name", ["Mk II: Rex", "Bo equips vest", "Bo has 2 clip"])
def test_no_name_passes_for_padding_or_for_news(name):
    scene = armed(f'rename Ann "{name}"', "equip 1 vest", "stock 1 clip 2", "effect 1 dazzled")
    assert scene.players_see().log == [f"{name}: dazzled"]


def test_a_card_has_the_games_readouts_the_weapon_the_gear_and_the_kit():
    def card(table, who):
        return [Scores({"Aim": -5}), Gauge("Luck", 1, 3), Facts("", ("brave",)), Facts("", ())]

    scene = Scene(replace(ARMED, card=card), "add Ann gear=vest,bomb,ray-gun", "add Bo side=foes")
    scene.do("stock Ann clip 0")
    scene.do("attack Ann Bo", 99)
    assert seen(scene, "Ann").card == Card(
        weapon=SeenWeapon("ray-gun", "1/2", jammed=False),
        gauges=[Gauge("Luck", 1, 3)],
        figures=[[Score("Aim", "−5")]],
        facts=["brave"],
        gear=["vest", "bomb 1 left"],
        kit=[Score("clip", "0")],
    )
    assert seen(scene, "Bo").card is None


def test_a_card_has_the_stance_for_as_long_as_it_holds():
    scene = Scene(rulesets.load("star-frontiers"), "add Ann", "init", "stance Ann prone")
    assert "Stance: prone" in seen(scene, "Ann").card.facts
    scene.do("end")
    assert "Stance: prone" not in seen(scene, "Ann").card.facts


def test_a_card_uses_aliases_and_never_names_the_hidden():
    def card(table, who):
        return [f"Owes {other}" for other in table.characters if other is not who]

    scene = Scene(replace(ARMED, card=card), "add Ann", "add Voss alias=Mask", "add Spy hidden")
    assert seen(scene, "Ann").card.facts == ["Owes Mask"]


@pytest.mark.parametrize("game", rulesets.installed()[0], ids=lambda game: game.id)
def test_the_gms_notes_and_counters_stay_off_the_card(game):
    plain = Scene(game, "add Ann")
    noted = Scene(game, 'add Ann note="a clone"', "track Ann doom 3", "expose Ann 1")
    assert seen(plain, "Ann").card.figures
    assert noted.players_see() == plain.players_see()


@pytest.mark.parametrize(("hours", "dose"), [(1, "33.3 rad, medium"), (5, "166 rad, severe")])
def test_a_dose_is_rounded_as_on_the_gms_screen(hours, dose):
    scene = toy("add Ann", "equip Ann dosimeter", "zone core 100/h", "enter Ann core")
    scene.do(f"wait {20 * hours}m through")
    assert seen(scene, "Ann").dose == dose


def test_the_status_block():
    scene = armed("title Docks", "init Ann=9 Bo=1", "damage Ann,Bo 6", "effect Ann dazzled")
    assert status_block(scene.players_see()).splitlines() == [
        "Docks · Round 1 · Day 1 00:00:00",
        "Ann's turn · Next: Bo",
        "Party:",
        "- Ann: HP 14/20, dazzled, ray-gun 2/2",
        "Others:",
        "- Bo: hurt",
    ]


def test_a_file_of_the_first_release_reads_and_its_keys_all_stay():
    released = msgspec.json.decode(RELEASED_FILE)
    today = msgspec.json.decode(msgspec.json.encode(msgspec.convert(released, PlayersView)))
    (was,), (now,) = released.pop("characters"), today.pop("characters")
    assert released.items() <= today.items()
    assert was.items() <= now.items()
