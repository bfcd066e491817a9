"""Damage, thresholds, consciousness, bleeding, death and natural recovery."""

import pytest

from rulesets.star_trek import GAME
from rulesets.testing import Scene


def kirk(*commands, end=60):
    return Scene(GAME, f"add Kirk end={end}", *commands)


def levels(scene):
    return scene["Kirk"]["max"], scene["Kirk"]["curr"]


def test_a_new_character_has_the_default_sheet():
    ensign = Scene(GAME, "add Ensign")["Ensign"]
    assert {ensign[stat] for stat in ("str", "end", "int", "dex", "cha", "luc", "psi")} == {55}
    assert (ensign["species"], ensign["inact"], ensign["unc"], ensign["ap"]) == ("human", 20, 5, 9)


def test_wounds_lower_both_levels_and_stun_only_curr():
    scene = kirk("damage Kirk 15")
    assert (*levels(scene), scene["Kirk"]["penalty"]) == (45, 45, 0)
    scene.do("damage Kirk 1 stun")
    assert (*levels(scene), scene["Kirk"]["penalty"]) == (45, 44, -10)
    scene.do("damage Kirk 30 stun")
    assert (*levels(scene), scene["Kirk"]["penalty"]) == (45, 14, -30)
    assert GAME.gauge(scene.table, scene.table.characters[0]) == ("END", 14, 60, 45)
    scene.do("exert Kirk", 46)
    assert levels(scene) == (45, 9)


@pytest.mark.parametrize(
    ("curr", "penalty"), [(42, 0), (41, -10), (28, -10), (27, -20), (14, -20), (13, -30)]
)
def test_quarters_of_end_are_exact(curr, penalty):
    assert kirk(f"damage Kirk {55 - curr} stun", end=55)["Kirk"]["penalty"] == penalty


def test_exertion_at_inact_is_free_and_severe_strain_wounds():
    scene = kirk("damage Kirk 40 stun")
    assert "needs no roll" in scene.do("exert Kirk")
    scene.do("damage Kirk 1 stun")
    scene.do("exert Kirk", 60)
    assert levels(scene) == (60, 19)
    scene.do("exert Kirk severe", 61)
    assert levels(scene) == (55, 14)


def test_below_unc_a_roll_is_due_at_once_and_again_on_each_exertion():
    scene = kirk("damage Kirk 55 stun")
    scene.do("damage Kirk 1 stun", 60)
    assert scene["Kirk"]["status"] == []
    scene.do("exert Kirk", 60, 61)
    assert scene["Kirk"]["status"] == ["unconscious"]
    assert "can't act" in scene.refusal("exert Kirk")
    scene.do("wait 1m")
    assert (scene["Kirk"]["curr"], scene["Kirk"]["status"]) == (5, ["unconscious"])
    scene.do("wait 1m")
    assert (scene["Kirk"]["curr"], scene["Kirk"]["status"]) == (6, [])


def test_one_who_fell_below_zero_rolls_to_wake_each_minute_above_it():
    scene = kirk("damage Kirk 62 stun")
    assert "wake" not in scene.do("wait 2m")
    scene.do("wait 1m", 61)
    assert scene["Kirk"]["status"] == ["unconscious"]
    scene.do("wait 1m", 60)
    assert (scene["Kirk"]["curr"], scene["Kirk"]["status"]) == (2, [])


def test_the_waking_roll_goes_on_when_curr_has_reached_max():
    scene = kirk("damage Kirk 3 stun", "damage Kirk 58")
    scene.do("wait 3m", 90, 90)
    assert levels(scene) == (2, 2)
    scene.do("wait 1m", 2)
    assert scene["Kirk"]["status"] == []


def test_recovery_keeps_its_part_steps_when_care_changes():
    scene = kirk("damage Kirk 10", "damage Kirk 10 stun", "wait 3m")
    assert levels(scene) == (50, 41)
    scene.do("care Kirk rest")
    scene.do("wait 30m")
    assert levels(scene) == (50, 50)
    scene.do("wait 31m")
    assert levels(scene) == (51, 51)


def test_bleeding_slows_each_minute_and_holds_up_recovery():
    scene = kirk("care Kirk rest", "damage Kirk 8 bleed=3", "damage Kirk 9 stun", end=80)
    scene.do("wait 6r")
    assert (*levels(scene), scene["Kirk"]["bleeding"]) == (54, 45, 2)
    scene.do("wait 12r")
    assert (*levels(scene), scene["Kirk"]["bleeding"]) == (36, 27, 0)


def test_each_wound_clots_on_its_own_clock():
    scene = kirk("damage Kirk 1 bleed=1", "wait 3r", "damage Kirk 1 bleed=2", "wait 3r")
    assert (scene["Kirk"]["max"], scene["Kirk"]["bleeding"]) == (46, 2)


@pytest.mark.parametrize(
    ("blow", "status"),
    [
        ("75 stun", ["unconscious"]),
        ("76 stun", ["dying", "unconscious"]),
        ("120 stun", ["dying", "unconscious"]),
        ("121 stun", ["dying", "coma", "unconscious"]),
        ("75", ["unconscious"]),
        ("76", ["dead", "revivable"]),
        ("120", ["dead", "revivable"]),
        ("121", ["dead"]),
    ],
)
def test_every_threshold_means_strictly_below(blow, status):
    assert kirk(f"damage Kirk {blow}")["Kirk"]["status"] == status


def test_a_coma_drops_max_to_zero_and_then_drains_one_a_round():
    scene = kirk("damage Kirk 125 stun")
    assert levels(scene) == (0, -65)
    scene.do("wait 3r")
    assert levels(scene) == (-3, -65)


def test_the_dead_drain_until_past_reviving_and_do_not_bleed():
    scene = kirk("damage Kirk 76 bleed=5", "wait 44r")
    assert (scene["Kirk"]["max"], scene["Kirk"]["status"]) == (-60, ["dead", "revivable"])
    assert "can no longer be revived" in scene.do("wait 1r")
    assert (scene["Kirk"]["status"], scene["Kirk"]["effects"]) == (["dead"], [])


def timers(scene):
    return {effect["label"]: effect["ends_in"] for effect in scene["Kirk"]["effects"]}


def test_timers_count_down_to_death_and_then_to_the_end_of_hope():
    scene = kirk("damage Kirk 80 stun", end=55)
    assert timers(scene) == {"drain": 690}
    scene.do("wait 1h")
    assert (scene.state["seconds"], scene["Kirk"]["max"]) == (690, -14)
    assert timers(scene) == {"drain": None, "revivable": 420}
    scene.do("wait 419s")
    assert scene["Kirk"]["status"] == ["dead", "revivable"]
    scene.do("equip Kirk cryosurgical-frame")
    assert timers(scene)["revivable"] == 3
    scene.do("wait 3s")
    assert scene["Kirk"]["status"] == ["dead"]


def test_a_mortal_critical_kills_on_time():
    scene = kirk("damage Kirk 5 crit=E dies_in=12r", "wait 11r")
    assert scene["Kirk"]["status"] == ["dying"]
    scene.do("wait 1r")
    assert scene["Kirk"]["status"] == ["dead", "revivable"]


@pytest.mark.parametrize(("blow", "wait"), [("2", "2h"), ("2 stun", "2m")])
def test_a_criticals_penalty_lasts_until_its_damage_heals(blow, wait):
    scene = kirk("care Kirk rest", f"damage Kirk {blow} crit=B penalty=15")
    assert scene["Kirk"]["penalty"] == -15
    scene.do(f"wait {wait}")
    assert scene["Kirk"]["penalty"] == 0


def test_a_cryosurgical_frame_slows_bleeding_drain_and_deadlines():
    frame = "equip Kirk cryosurgical-frame"
    assert kirk("damage Kirk 1 bleed=2", frame, "wait 6r")["Kirk"]["max"] == 55
    assert kirk(frame, "damage Kirk 80 stun", "wait 6r")["Kirk"]["max"] == 58
    scene = kirk("damage Kirk 1 dies_in=4r", frame, "wait 9r", "unequip Kirk cryosurgical-frame")
    assert scene["Kirk"]["effects"][0]["ends_in"] == 10


def test_the_gms_healing_takes_wounds_and_then_stun():
    assert levels(kirk("damage Kirk 5", "damage Kirk 10 stun", "heal Kirk 8")) == (60, 53)
    assert kirk("damage Kirk 130", "heal Kirk 100 force")["Kirk"]["status"] == []


def test_the_best_tactician_starts_and_sides_alternate_by_dex():
    scene = Scene(
        GAME,
        "add Kirk dex=60 tactics=40",
        "add Sulu dex=70",
        "add Kor dex=50 tactics=45 side=foes",
        "add Kang dex=65 side=foes",
        "init",
    )
    assert [who["name"] for who in scene.state["characters"]] == ["Kang", "Sulu", "Kor", "Kirk"]


def test_open_ended_rolls_add_and_subtract():
    scene = kirk("option open_ended=on", "damage Kirk 105 stun", end=120)
    assert "fails" in scene.do("exert Kirk", 96, 25)
    assert "rolled −45" in scene.do("exert Kirk", 5, 50)
