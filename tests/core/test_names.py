"""Adding characters, and naming them in a command."""

import pytest

from tests.core.toy import fight, order, toy


def hurt(scene):
    return [who["name"] for who in scene.state["characters"] if who["stats"].get("hp", 20) < 20]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Dax", ["Dax"]),
        ("DAX", ["Dax"]),
        ("daxt", ["Daxter"]),
        ("do", ["Doc"]),
        ("3", ["Doc"]),
        ("Dax,Doc", ["Dax", "Doc"]),
        ("Dax, Doc", ["Dax", "Doc"]),
        ("Dax,1", ["Dax"]),
        ("T'Pau", ["T'Pau"]),
        ("T’Pau", ["T'Pau"]),
        ("Zoë", ["Zoë"]),
        ("Zoe\u0308", ["Zoë"]),
        ("zoe", ["Zoë"]),
        ("千夏", ["千夏"]),
        ('"Pirate 3"', ["Pirate 3"]),
        ("Pirate 3", ["Pirate 3"]),
        ("pirate3", ["Pirate 3"]),
        ("p3", ["Pirate 3"]),
        ("p1", ["Pirate 1"]),
        ("p12", ["Pirate 12"]),
        ("@FOES", [f"Pirate {n}" for n in range(1, 13)]),
    ],
)
def test_who_is_meant(typed, meant):
    scene = toy(*(f"add {name}" for name in ("Dax", "Daxter", "Doc", "T'Pau", "Zoë", "千夏")))
    scene.do("add Pirate x12")
    scene.do(f"damage {typed} 1")
    assert hurt(scene) == meant


def test_all_leaves_out_markers():
    scene = toy("add Ann", "add Rat x2", "add Pulse init=5 marker", "damage all 1")
    assert hurt(scene) == ["Ann", "Rat 1", "Rat 2"]
    assert "marker" in scene.refusal("damage Pulse 1")


@pytest.mark.parametrize("typed", ["d", "Zed", "9", "Dax,Zed"])
def test_an_unclear_name_lists_the_candidates_and_hurts_nobody(typed):
    scene = toy("add Dax", "add Doc")
    assert "Dax or Doc" in scene.refusal(f"damage {typed} 1")
    assert hurt(scene) == []


def test_an_unknown_side_lists_the_sides():
    assert "@party" in toy("add Dax").refusal("damage @crew 1")


def test_a_character_keeps_one_number_for_the_whole_encounter():
    scene = fight("init Cy=30", "remove Bo", "add Di", "rename Cy Cyrus")
    assert [scene[name]["number"] for name in ("Ann", "Cyrus", "Di")] == [1, 3, 4]
    scene.do("remove Di")
    scene.do("add Ed")
    assert scene["Ed"]["number"] == 5


def test_a_series_never_reuses_a_number_that_was_typed_out():
    scene = toy('add "Pirate 1"', 'add "Pirate 2"', "remove p1", "add Pirate x2")
    assert order(scene) == ["Pirate 2", "Pirate 3", "Pirate 4"]


@pytest.mark.parametrize(
    ("arguments", "side"),
    [
        ("", "party"),
        ("x2", "foes"),
        ("hidden", "foes"),
        ("alias=Stranger", "foes"),
        ("x2 side=party", "party"),
        ("hidden side=Crew", "crew"),
    ],
)
def test_add_picks_a_side_and_says_which(arguments, side):
    scene = toy()
    assert side in scene.do(f"add Rex {arguments}")
    assert scene["1"]["side"] == side


def test_one_who_joins_a_fight_is_a_foe():
    assert fight("add Rex")["Rex"]["side"] == "foes"


def test_each_of_several_rolls_their_own_stats():
    scene = toy()
    scene.do("add Rat x2 hp=5+2d10", 2, 20)
    assert [scene[name]["hp"] for name in ("r1", "r2")] == [7, 25]


@pytest.mark.parametrize("name", ["Ann", "ANN", "7", "all", "@party", '""', "x" * 61])
def test_a_name_that_could_not_be_typed_again_is_refused(name):
    scene = toy("add Ann", "add Bo")
    assert "name" in scene.refusal(f"add {name}").lower()
    assert "name" in scene.refusal(f"rename Bo {name}").lower()


@pytest.mark.parametrize("name", ["Rex [/]", "{0} {}", "100%s", "a,b", "force", "☢", "back\\slash"])
def test_an_odd_name_stays_as_it_is(name):
    scene = toy(f'add "{name}"')
    assert scene.do(f'damage "{name}" 3') == f"{name} takes 3 (20 → 17)"


def test_a_name_cannot_control_the_terminal():
    scene = toy()
    said = scene.do("add Rex\x1b[2J\x9b\u202e")
    assert said.isprintable()
    assert order(scene)[0].isprintable()


def test_set_changes_the_unhurt_score_so_damage_stays():
    scene = toy("add Ann", "damage Ann 5", "set Ann hp=30 rads=12 side=crew alias=Stranger")
    ann = scene["Ann"]
    assert (ann["hp"], ann["rads"], ann["side"], ann["alias"]) == (25, 12, "crew", "Stranger")
