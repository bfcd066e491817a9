"""Scanning, stabilising, reviving, surgery and devices."""

import pytest

from rulesets.star_trek import GAME
from rulesets.testing import Scene


def ward(*commands, end=60):
    return Scene(
        GAME, f"add Kirk end={end}", "add McCoy medicine=70 surgery=50 kit=medipouch", *commands
    )


def test_stabilising_stops_the_drain_until_new_damage():
    scene = ward("damage Kirk 80 stun", "wait 5r")
    assert (scene["Kirk"]["max"], scene["Kirk"]["curr"]) == (55, -20)
    assert "needed 20 (70 medicine − 20 below zero − 30 no scan)" in scene.do("stabilize Kirk", 21)
    assert scene["Kirk"]["status"] == ["dying", "unconscious"]
    scene.do("scan Kirk", 70)
    scene.do("stabilize Kirk", 50)
    scene.do("wait 3r")
    assert (scene["Kirk"]["max"], scene["Kirk"]["status"]) == (55, ["stable", "unconscious"])
    scene.do("damage Kirk 1 stun")
    assert scene["Kirk"]["status"] == ["dying", "unconscious"]


@pytest.mark.parametrize(
    ("command", "target"),
    [
        ("damage Kirk 0 crit=A", 30),
        ("damage Kirk 0 crit=B", 25),
        ("damage Kirk 0 crit=C", 20),
        ("damage Kirk 0 crit=D", 10),
        ("injure Kirk organ crit=E", 0),
        ("care Kirk hospital", 30),
        ("care Kirk sickbay", 40),
        ("init", "−10"),
        ("damage McCoy 20", 10),
        ("set Kirk species=vulcan", "−5"),
    ],
)
def test_modifiers_fill_themselves_in(command, target):
    assert f"needed {target} (" in ward("damage Kirk 80 stun", command).do("stabilize Kirk", 99)


@pytest.mark.parametrize(
    ("skills", "target"), [("medicine=40", 20), ("medicine=80", 55), ("medicine.vulcan=33", 33)]
)
def test_medicine_is_by_species(skills, target):
    scene = Scene(GAME, "add Spock species=Vulcan", f"add Chapel {skills}")
    assert f"needed {target} (" in scene.do("scan Spock", 50)


def test_someone_with_no_medicine_may_try_if_named():
    scene = ward("add Sulu", "care Kirk sickbay", "damage Kirk 5 crit=A dies_in=9r")
    scene.do("scan Kirk", 1)
    assert "needed 30 (" in scene.do("stabilize Kirk medic=Sulu", 30)
    assert scene["Kirk"]["status"] == ["stable"]


def test_a_scan_holds_until_the_patient_is_well():
    scene = ward("damage Kirk 1 stun")
    assert "needed 40 (" in scene.do("scan Kirk by-ear", 40)
    scene.do("wait 3m")
    scene.do("damage Kirk 80 stun")
    assert "no scan" in scene.do("stabilize Kirk", 99)


def test_stabilising_ends_a_mortal_wound():
    scene = ward("damage Kirk 5 dies_in=2r")
    scene.do("stabilize Kirk", 40)
    scene.do("wait 1m")
    assert scene["Kirk"]["status"] == ["stable"]


def test_revival_gets_harder_and_lasts_three_rounds_if_max_stays_low():
    scene = ward("care Kirk sickbay", "damage Kirk 76")
    scene.do("scan Kirk", 1)
    scene.do("wait 2r")
    assert scene["Kirk"]["max"] == -18
    assert "needed 50 (" in scene.do("revive Kirk", 51)
    assert "needed 45 (" in scene.do("revive Kirk", 46)
    assert "needed 40 (" in scene.do("revive Kirk", 40)
    scene.do("wait 2r")
    assert (scene["Kirk"]["max"], scene["Kirk"]["status"]) == (-18, ["dying", "unconscious"])
    scene.do("wait 1r")
    assert scene["Kirk"]["status"] == ["dead", "revivable"]
    assert "15 earlier tries" in scene.do("revive Kirk", 99)
    scene.do("wait 10m through")
    assert scene["Kirk"]["status"] == ["dead"]
    assert "past reviving" in scene.refusal("revive Kirk")


def test_revival_needs_a_cardiostimulator_or_the_right_drug():
    scene = ward("damage Kirk 76", "stock McCoy benjisidrine 1")
    assert "a cardiostimulator or adrenaline" in scene.refusal("revive Kirk")
    scene.do("stock McCoy adrenaline 1")
    scene.do("revive Kirk", 99)
    scene.do("set Kirk species=vulcan")
    scene.do("revive Kirk", 99)
    assert (scene["McCoy"]["adrenaline"], scene["McCoy"]["benjisidrine"]) == (0, 0)


@pytest.mark.parametrize(
    "command", ["stabilize Kirk", "surgery Kirk", "treat Kirk protoplaser-1", "give Kirk sterilite"]
)
def test_nothing_else_works_on_the_dead(command):
    assert "revive" in ward("damage Kirk 5", "damage Kirk 75").refusal(command)


def test_recovery_is_the_longest_time_plus_half_of_the_rest():
    scene = ward("care Kirk sickbay", "injure Kirk organ crit=E", "injure Kirk bone crit=A")
    scene.do("surgery Kirk", 51)
    assert scene["Kirk"]["labels"] == ["organ injury E", "bone injury A"]
    assert "stand-in" in scene.do("surgery Kirk", 50, 28, 50)
    assert [(e["label"], e["ends_in"]) for e in scene["Kirk"]["effects"]] == [("recovery", 1339200)]


@pytest.mark.parametrize(
    ("end", "roll", "days"),
    [(20, 20, 31.25), (41, 15, 25), (70, 16, 20), (75, 31, 11.25), (91, 81, 2.5), (101, 1, 5)],
)
def test_end_shifts_the_recovery_roll_and_scales_the_time(end, roll, days):
    scene = ward("injure Kirk tissue crit=C", end=end)
    assert "needed 20 (" in scene.do("surgery Kirk equipment=partial", 20, roll)
    assert scene["Kirk"]["effects"][0]["ends_in"] == days * 86400


def test_a_protoplaser_takes_the_worst_wound_within_its_limit():
    scene = ward("damage Kirk 6")
    assert "protoplaser-2" in scene.refusal("treat Kirk protoplaser-1")
    scene.do("damage Kirk 2")
    scene.do("damage Kirk 5 bleed=1 crit=A penalty=5")
    scene.do("treat Kirk protoplaser-1", 70)
    assert [scene["Kirk"][stat] for stat in ("max", "curr", "bleeding", "penalty")] == [
        52,
        52,
        0,
        0,
    ]
    scene.do("treat Kirk protoplaser-2", 61)
    scene.do("treat Kirk protoplaser-2", 60)
    assert scene["Kirk"]["max"] == 58


def test_a_protoplaser_stops_bleeding_from_a_wound_that_it_cannot_heal():
    scene = ward("damage Kirk 20 bleed=5", "damage Kirk 3")
    scene.do("treat Kirk protoplaser-1 bleeding", 70)
    assert (scene["Kirk"]["max"], scene["Kirk"]["bleeding"]) == (37, 0)


def test_the_surgical_protoplaser_is_in_sickbay_and_heals_ten_of_a_great_wound():
    scene = ward("damage Kirk 21")
    assert "sickbay" in scene.refusal("treat Kirk surgical-protoplaser")
    scene.do("care Kirk sickbay")
    scene.do("treat Kirk surgical-protoplaser", 60)
    assert scene["Kirk"]["max"] == 49


def test_the_sealer_works_once_on_each_wound():
    scene = ward("care Kirk sickbay", "damage Kirk 1 bleed=14")
    scene.do("treat Kirk arterial-sealer", 60)
    assert scene["Kirk"]["bleeding"] == 4
    assert "protoplaser-1" in scene.refusal("treat Kirk arterial-sealer")


def test_spray_dressing_is_spent_even_on_a_failure():
    scene = ward("damage Kirk 1 bleed=3")
    assert "too fast" in scene.refusal("treat Kirk spray-dressing")
    scene.do("wait 6r")
    scene.do("treat Kirk spray-dressing", 81)
    scene.do("treat Kirk spray-dressing", 80)
    assert (scene["Kirk"]["bleeding"], scene["McCoy"]["spray-dressing"]) == (0, 38)


@pytest.mark.parametrize(("level", "uses"), [("B", 6), ("C", 3), ("E", 1)])
def test_the_field_bone_laser_runs_down_and_sickbays_does_not(level, uses):
    scene = ward(*[f"injure Kirk bone crit={level}"] * (uses + 1))
    for _ in range(uses):
        assert "needed 50 (" in scene.do("treat Kirk bone-setting-laser", 50)
    assert "has no bone-setting-laser" in scene.refusal("treat Kirk bone-setting-laser")
    scene.do("care Kirk sickbay")
    scene.do("treat Kirk bone-setting-laser", 60)
    assert scene["Kirk"]["effects"] == []


def test_instruments_have_their_difficulties_and_least_skills():
    scene = ward()
    assert "needed 80 (" in scene.do("treat Kirk heartbeat-reader", 1)
    assert "needed 70 (" in scene.do("treat Kirk medical-tricorder", 1)
    assert "computer 20" in scene.refusal("treat Kirk biocomputer")
    assert "psychology 40" in scene.refusal("treat Kirk psychotricorder")
    scene.do("set McCoy computer=20")
    assert "needed 40 (" in scene.do("treat Kirk biocomputer", 1)
    scene.do("add Noel psychology=65 computer=50")
    assert "needed 45 (65 psychology" in scene.do("treat Kirk psychotricorder", 1)


def test_kits_hold_what_the_source_lists():
    scene = Scene(GAME, "add Chapel medicine=50", "stock Chapel cordrazine 6")
    items = ("spray-dressing", "stimulant-light", "stimulant-heavy", "protoplaser-2", "cordrazine")
    assert [scene["Chapel"].get(item) for item in items] == [10, 6, None, None, 6]
    scene.do("set Chapel kit=medipouch")
    assert [scene["Chapel"].get(item) for item in items] == [40, 12, 6, 1, 6]
    assert "medipouch" in scene.refusal("set Chapel kit=medpouch")
