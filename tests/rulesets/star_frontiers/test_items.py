"""Wear and power belong to the suit and the screen.

The save in `released/` is of format 1, as commit bbd026c wrote it. Never regenerate it.
"""

import shutil
from pathlib import Path

import pytest

from rulesets.core.views.summary import summary
from rulesets.star_frontiers import GAME
from rulesets.testing import Scene
from vitals_console.session.session import Session


def test_wear_belongs_to_the_suit():
    scene = Scene(GAME, "add Ann sta=200", "add Bo sta=200", "equip Ann fighter-suit")
    scene.do("damage Ann 100 inertia")
    assert scene["Ann"]["sta"] == 150
    scene.do("hand Ann fighter-suit Bo")
    scene.do("damage Bo 20 inertia")
    assert scene["Bo"]["sta"] == 180
    scene.do("equip Ann fighter-suit")
    scene.do("damage Ann 20 inertia")
    assert (scene["Ann"]["sta"], scene["Ann"]["wear"], scene["Bo"]["wear"]) == (140, 10, 50)


@pytest.mark.parametrize(
    "commands",
    [
        "add Dax seu=30 wear=7; equip Dax epn-screen; equip Dax fighter-suit",
        "add Dax seu=30 wear=7 gear=epn-screen,fighter-suit",
        "add Dax gear=epn-screen,fighter-suit; set Dax seu=30 wear=7",
        "add Dax gear=epn-screen,fighter-suit wear=2; set Dax seu=-20 wear=+5",
    ],
)
def test_typed_power_and_wear_reach_the_items_in_any_order(commands):
    scene = Scene(GAME, *commands.split("; "), "add Bo")
    assert (scene["Dax"]["seu"], scene["Dax"]["wear"]) == (30, 7)
    scene.do("hand Dax epn-screen Bo")
    scene.do("hand Dax fighter-suit Bo")
    assert (scene["Bo"]["seu"], scene["Bo"]["wear"]) == (30, 7)
    assert (scene["Dax"]["seu"], scene["Dax"]["wear"]) == (50, 0)


def test_a_recharge_switches_a_flat_screen_back_on():
    scene = Scene(GAME, "add Dax seu=2 gear=epn-screen", "zone core 60/h", "enter Dax")
    scene.do("damage Dax 5 laser")
    assert (scene["Dax"]["seu"], scene["Dax"]["rate"]) == (0, 60)
    scene.do("set Dax seu=20")
    assert (scene["Dax"]["seu"], scene["Dax"]["rate"]) == (20, 10)


@pytest.fixture
def released(tmp_path):
    shutil.copytree(Path(__file__).with_name("released"), tmp_path, dirs_exist_ok=True)
    return Session.open(tmp_path / "worn.save.toml", tmp_path)


def sheets(session):
    return {who["name"]: who for who in summary(session.table)["characters"]}


def test_a_format_1_save_keeps_its_wear_and_power(released):
    found = sheets(released)
    assert found["Ann"]["items"] == [
        {"name": "fighter-suit", "wear": 20},
        {"name": "epn-screen", "charge": 46},
    ]
    assert {name: (who["stats"]["wear"], who["stats"]["seu"]) for name, who in found.items()} == {
        "Ann": (20, 46),
        "Bo": (6, 50),
        "Cy": (0, 0),
        "Di": (5, 30),
    }


def test_its_house_ruled_suit_wears_on(released):
    released.do(["damage Bo 40 laser"])
    bo = sheets(released)["Bo"]
    assert (bo["stats"]["sta"], bo["items"]) == (13, [{"name": "house-vest", "wear": 20}])


def test_its_history_holds_the_earlier_power(released):
    for _ in range(3):
        released.do(["undo"])
    found = sheets(released)
    assert [found[name]["stats"]["seu"] for name in ("Ann", "Cy")] == [50, 2]
    assert found["Ann"]["items"][0] == {"name": "fighter-suit", "wear": 20}
