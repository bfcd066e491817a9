from rulesets.swn import GAME
from rulesets.testing import Scene


def test_each_full_fifty_rad_calls_for_a_save():
    scene = Scene(GAME, "add Vex")
    assert "save" not in scene.do("expose Vex 49")
    assert "stand-in" in scene.do("expose Vex 101", 14, 15, 1)
    assert scene["Vex"]["con"] == 8


def test_a_field_calls_for_the_save_at_the_very_second():
    scene = Scene(GAME, "add Vex", "zone core 100/h", "enter Vex core")
    assert "save" not in scene.do("wait 1799s")
    scene.do("wait 1s", 1)
    assert scene["Vex"]["con"] == 9


def test_below_con_three_is_death():
    scene = Scene(GAME, "add Vex con=4")
    scene.do("expose Vex 50", 1)
    assert scene["Vex"]["status"] == []
    scene.do("expose Vex 5000", 1)
    assert scene["Vex"]["status"] == ["dead"]


def test_only_a_hospital_restores_con():
    scene = Scene(GAME, "add Vex", "expose Vex 100 rolls=1,1", "care Vex rest", "wait 3d")
    assert scene["Vex"]["con"] == 8
    scene.do("care Vex hospital")
    scene.do("wait 1d")
    assert scene["Vex"]["con"] == 9
    scene.do("wait 5d")
    assert scene["Vex"]["con"] == 10


def test_a_large_known_dose_offers_stress():
    scene = Scene(GAME, "add Vex", "equip Vex dosimeter", "expose Vex 49")
    scene.do("expose Vex 50", 20, "no")
    scene.do("expose Vex 50", 20, "yes")
    assert scene["Vex"]["stress"] == 2


def test_a_hospital_restores_con_even_in_withdrawal():
    scene = Scene(GAME, "add Vex", "expose Vex 50 rolls=1", "addict Vex dust doses=0")
    scene.do("care Vex hospital")
    scene.do("wait 1d")
    assert scene["Vex"]["con"] == 10
