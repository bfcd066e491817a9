from rulesets.swn import GAME
from rulesets.testing import Scene


def test_stress_at_wisdom_calls_for_no_save():
    assert "save" not in Scene(GAME, "add Vex").do("stress Vex 10")


def test_each_save_passed_makes_the_next_harder_until_a_breakdown():
    scene = Scene(GAME, "add Vex")
    scene.do("stress Vex 11", 15)
    scene.do("stress Vex 1", 17)
    assert scene["Vex"]["status"] == []
    scene.do("stress Vex 1", 18)
    assert scene["Vex"]["status"] == ["breakdown"]
    assert "save" not in scene.do("stress Vex 1")
    scene.do("stress Vex -3")
    assert scene["Vex"]["status"] == ["breakdown"]
    scene.do("stress Vex -1")
    assert scene["Vex"]["status"] == []
    assert "needed 15+" in scene.do("stress Vex 1", 15)


def test_withdrawal_can_bring_a_breakdown():
    scene = Scene(GAME, "add Vex stress=10", "addict Vex dust doses=0")
    scene.do("wait 1d", 14)
    assert "breakdown" in scene["Vex"]["status"]


def test_hardening_ends_a_breakdown_and_leaves_its_marks():
    scene = Scene(GAME, "add Vex")
    scene.do("stress Vex 11", 1)
    scene.do("harden Vex addiction=dust resist=2")
    assert scene["Vex"]["status"] == ["addicted"]
    scene.do("stress Vex 2")
    assert scene["Vex"]["stress"] == 11
    scene.do("stress Vex 4", 20)
    assert scene["Vex"]["stress"] == 12
