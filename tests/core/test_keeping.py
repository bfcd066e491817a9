from rulesets.core.language.likeness import stats_of_character
from rulesets.core.language.names import find_one
from tests.core.armed_toy import armed

EELS = 'add "Cave Eel" x2 hp=9 gear=bomb,bomb,vest damage=2d4 skill.swim=2 note="Hates light"'


def test_a_kept_foe_comes_back_unhurt_after_the_original_has_gone():
    scene = armed(EELS)
    before = stats_of_character(scene.table, find_one(scene.encounter, "3"))
    for command in ("damage 3 5", "keep 3", "remove 3,4", "add Moray like=cave-eel"):
        scene.do(command)
    moray = find_one(scene.encounter, "Moray")
    assert stats_of_character(scene.table, moray) == before
    assert (moray.sheet.wounds, moray.item("bomb").ammo, moray.note) == (0, 2, "Hates light")


def test_a_ready_foe_is_replaced_only_by_force():
    scene = armed("set Bo hp=3")
    assert "There is a ready foe guard" in scene.refusal("keep Bo Guard")
    scene.do("keep Bo Guard force")
    scene.do("add Cy like=guard")
    assert scene["Cy"]["hp"] == 3


def test_a_weapon_given_beside_like_replaces_the_models_own():
    scene = armed("set Bo damage=2d4", "add Cy like=Bo gear=ray-gun")
    cy = find_one(scene.encounter, "Cy")
    assert (cy.ready, cy.damage) == ("ray-gun", None)
