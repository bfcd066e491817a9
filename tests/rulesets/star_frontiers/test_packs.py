"""Beltpacks and backpacks."""

import pytest

from rulesets.star_frontiers import GAME
from rulesets.testing import Scene


def armed(gear):
    return Scene(GAME, f"add Dax gear={gear}", "add Foe side=foes sta=200")


def power(scene, name="Dax"):
    who = next(who for who in scene.table.characters if who.name == name)
    return list(GAME.hits.armour(scene.table, who))


def test_a_pack_is_emptied_before_the_clip_and_a_shot_may_take_from_both():
    scene = armed("beltpack,laser-rifle")
    scene.do("attack Dax Foe seu=20", 99)
    scene.do("attack Dax Foe", 99)
    assert (power(scene), scene["Dax"]["ammo"]) == (["beltpack 10 SEU"], 20)
    scene.do("attack Dax Foe", 99)
    assert (power(scene), scene["Dax"]["ammo"]) == (["beltpack 0 SEU"], 10)
    assert "reload" in scene.refusal("attack Dax Foe")


def test_a_melee_weapon_with_an_empty_clip_draws_on_a_pack_when_it_hits():
    scene = armed("sonic-sword")
    for _ in range(10):
        scene.do("attack Dax Foe hit damage=1")
    assert "is empty" in scene.refusal("attack Dax Foe")
    scene.do("equip Dax backpack")
    scene.do("attack Dax Foe", 99)
    scene.do("attack Dax Foe", 11, 5)
    assert (power(scene), scene["Dax"]["ammo"]) == (["backpack 98 SEU"], 0)


@pytest.mark.parametrize(("weapon", "ammo"), [("auto-rifle", 19), ("heavy-laser", 95)])
def test_bullets_and_heavy_weapons_take_nothing_from_a_pack(weapon, ammo):
    scene = armed(f"beltpack,{weapon}")
    scene.do("attack Dax Foe", 99)
    assert (power(scene), scene["Dax"]["ammo"]) == (["beltpack 50 SEU"], ammo)


def test_a_pack_keeps_its_charge_when_it_is_handed_over():
    scene = armed("beltpack,electrostunner")
    scene.do("attack Dax Foe", 99)
    scene.do("hand Dax beltpack Foe")
    assert power(scene, "Foe") == ["beltpack 48 SEU"]


def test_recharge_fills_a_pack_and_switches_a_flat_screen_on():
    scene = armed("beltpack,gauss-screen,laser-pistol seu=2")
    scene.do("attack Dax Foe", 99)
    scene.do("damage Dax 5 electric")
    assert power(scene) == ["beltpack 49 SEU"]
    scene.do("recharge Dax")
    assert power(scene) == ["beltpack 50 SEU", "gauss-screen 50 SEU"]
    assert "no pack or screen" in scene.refusal("recharge Foe")
