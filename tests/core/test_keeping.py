import pytest

from rulesets.core import Refused
from rulesets.core.language.likeness import stats_of_character
from tests.core.armed_toy import armed

EEL = 'add "Cave Eel" x2 hp=9 gear=bomb,bomb,vest damage=2d4 skill.swim=2 note="Hates light"'


def test_a_kept_foe_comes_back_unhurt_after_the_original_has_gone():
    scene = armed(EEL)
    before = stats_of_character(scene.table, scene["Cave Eel 1"])
    scene.do("damage 3 5", "keep 3", "remove 3,4", "add Eel like=cave-eel")
    eel = scene["Eel"]
    assert stats_of_character(scene.table, eel) == before
    assert (eel.sheet.wounds, eel.item("bomb").ammo, eel.note) == (0, 2, "Hates light")


def test_a_ready_foe_is_replaced_only_by_force():
    scene = armed("set Bo hp=3")
    with pytest.raises(Refused, match="There is a ready foe guard"):
        scene.do("keep Bo Guard")
    scene.do("keep Bo Guard force", "add Cy like=guard")
    assert scene["Cy"].sheet.hp == 3


def test_a_weapon_given_beside_like_replaces_the_models_own():
    scene = armed("set Bo damage=2d4", "add Cy like=Bo gear=ray-gun")
    assert (scene["Cy"].ready, scene["Cy"].damage) == ("ray-gun", None)
