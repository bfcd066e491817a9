"""Checks, Effort, and what a player's card shows."""

import pytest

from rulesets.swn import GAME
from rulesets.testing import Scene


@pytest.mark.parametrize(
    ("stats", "what", "needed"),
    [
        ("int=14 skill.fix=1", "fix", 6),
        ("", "fix vs=10", 11),
        ("str=18", "strength mod=-1", 7),
        ("skill.hacking=2", "hacking", 6),
        ("like=gang-boss", "notice", 6),
        ("", "10", 10),
        ("", "2 vs=9", 7),
        ("level=2", "evasion", 14),
        ("like=large-aggressive-prey", "physical", 12),
    ],
)
def test_checks(stats, what, needed):
    assert f"needed {needed}+" in Scene(GAME, f"add Vex {stats}").do(f"check Vex {what}")


def test_a_player_may_call_the_total_of_a_skill_check():
    scene = Scene(GAME, "add Vex int=14 skill.fix=1")
    assert "passes" in scene.do("check Vex fix", "=8")
    assert "fails" in scene.do("check Vex fix", "=7")


def test_hit_dice_make_a_foe():
    assert Scene(GAME, "add Raider hd=2")["Raider"]["side"] == "foes"


def test_succor_commits_effort_until_a_night_has_passed():
    scene = Scene(GAME, "add Vex", "add Oriel biopsionics=1 effort=1", "succor Vex")
    assert scene["Oriel"]["effort"] == 0
    assert "0 Effort left" in scene.refusal("succor Vex")
    scene.do("wait 1d")
    assert scene["Oriel"]["effort"] == 1


def test_a_psychic_with_effort_left_is_chosen():
    scene = Scene(GAME, "add Ana biopsionics=3 effort=1", "add Bo biopsionics=0", "effort Ana")
    assert "Bo gives Ana" in scene.do("succor Ana")


def test_brainwave_lends_two_effort():
    scene = Scene(GAME, "add Ana effort=1 heal=2", "stock Ana brainwave 1", "give Ana brainwave")
    scene.do("effort Ana 3")
    scene.do("effort Ana -1")
    assert scene["Ana"]["effort"] == 1


def card(scene):
    table = scene.table
    return [str(line) for line in GAME.card(table, table.characters[0])]


def test_the_card_shows_lost_con_only_to_one_who_knows_their_dose():
    scene = Scene(GAME, "add Vex con=14")
    before = card(scene)
    scene.do("expose Vex 50", 2)
    assert card(scene) == before
    scene.do("equip Vex dosimeter")
    assert "Strain 0/13" in card(scene)
