"""Dose, zones and shielding, which all games share."""

from fractions import Fraction

import pytest

from rulesets.core.table.radiation import band
from rulesets.core.time.timeline import upcoming
from tests.core.toy import fight, toy


def test_zones_add_up_before_shielding():
    scene = toy("add Ann shield=50", "zone core 40/h", "zone leak 0.5/m", "enter Ann core")
    scene.do("wait 1h")
    assert (scene["Ann"]["rate"], scene["Ann"]["rads"]) == (0, 0)
    scene.do("enter Ann leak")
    scene.do("wait 1h")
    assert (scene["Ann"]["rate"], scene["Ann"]["rads"]) == (20, 20)
    scene.do("leave Ann")
    assert (scene["Ann"]["rate"], scene["Ann"]["zones"]) == (0, [])


def test_entering_twice_counts_once():
    scene = toy("add Ann", "zone core 60/h", "enter Ann core", "enter Ann core", "wait 1h")
    assert scene["Ann"]["rads"] == 60


def test_a_dose_keeps_its_fractions():
    scene = toy("add Ann", "zone core 1/h", "enter Ann core", *["wait 20m"] * 3)
    assert scene["Ann"]["rads"] == 1


def test_a_dose_accrues_with_each_round():
    assert fight("zone core 10/m", "enter Ann core", "round", "next")["Ann"]["rads"] == 1


@pytest.mark.parametrize(
    ("change", "rads"), [("zone CORE 120/h", 90), ("set Ann shield=20", 50), ("zone core off", 30)]
)
def test_a_new_rate_counts_only_from_then_on(change, rads):
    scene = toy("add Ann", "zone core 60/h", "enter Ann core", "wait 30m", change, "wait 30m")
    assert scene["Ann"]["rads"] == rads


def test_a_burst_is_shielded_once_and_never_heals():
    scene = toy("add Ann shield=20 rads=7")
    scene.do("expose Ann 4d10", 30)
    scene.do("expose Ann 5")
    assert scene["Ann"]["rads"] == 17


def test_a_rate_with_dice_is_rolled_once_a_unit_for_the_whole_zone():
    scene = toy("add Ann", "add Bo", "zone core 1d10/m")
    assert "Nothing asked" in scene.refusal("wait 1m", 5)
    assert "Nothing asked" in scene.refusal("enter all core", 5)
    scene.do("enter all core")
    scene.do("wait 30s", 4)
    assert "Nothing asked" in scene.refusal("wait 30s", 9)
    scene.do("wait 90s", 10)
    assert (scene["Ann"]["rads"], scene["Bo"]["rads"]) == (14, 14)


def test_a_latecomer_shares_the_units_roll():
    scene = toy("add Ann", "add Bo", "zone core 1d10/m", "enter Ann core")
    scene.do("wait 30s", 8)
    scene.do("enter Bo core")
    scene.do("wait 30s")
    assert (scene["Ann"]["rads"], scene["Bo"]["rads"]) == (8, 4)


@pytest.mark.parametrize(
    ("line", "below", "above"),
    [(10, "low", "medium"), (100, "medium", "severe"), (200, "severe", "extreme")],
)
def test_a_band_starts_on_its_line(line, below, above):
    assert (band(line - Fraction(1, 100)), band(Fraction(line))) == (below, above)


def test_the_time_to_the_next_threshold_counts_shielding():
    scene = toy("add Ann rads=80 shield=20", "zone core 60/h", "enter Ann core")
    assert [(c.seconds, c.what) for c in upcoming(scene.table)] == [(1800, "dose reaches 100 rad")]
