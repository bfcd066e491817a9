"""Drugs, poisons and radiation."""

import pytest

from rulesets.star_trek import GAME
from rulesets.testing import Scene


def ward(drug, *commands):
    cast = ("add Kirk end=60 dex=50", "add McCoy medicine=70")
    return Scene(GAME, *cast, f"stock McCoy {drug} 3", *commands)


def levels(scene):
    return scene["Kirk"]["max"], scene["Kirk"]["curr"]


@pytest.mark.parametrize(
    ("drug", "roll", "minutes", "save", "crash", "after"),
    [
        ("stimulant-light", 10, 60, 60, 5, (55, 45)),
        ("stimulant-medium", 12, 120, 50, 4, (56, 44)),
        ("stimulant-heavy", 20, 180, 35, 10, (50, 30)),
        ("formazine", 10, 60, 60, 5, (60, 45)),
        ("adrenaline", 10, 60, 50, 7, (60, 43)),
    ],
)
def test_a_stimulant_is_paid_back_and_then_crashes(drug, roll, minutes, save, crash, after):
    scene = ward(drug, "damage Kirk 30 stun")
    scene.do(f"give Kirk {drug}", roll)
    assert levels(scene) == (60, 30 + roll)
    scene.do(f"wait {minutes - 1}m")
    assert f"needed {save} (" in scene.do("wait 1m", save + 1, crash)
    assert levels(scene) == after


def test_only_the_points_really_given_are_lost():
    scene = ward("stimulant-light", "damage Kirk 3 stun")
    scene.do("give Kirk stimulant-light", 9)
    scene.do("wait 1h", 60)
    assert levels(scene) == (60, 57)


def test_cordrazine_lends_max_too():
    scene = ward("cordrazine", "damage Kirk 10", "damage Kirk 20 stun")
    scene.do("give Kirk cordrazine", 10)
    assert levels(scene) == (60, 45)
    assert "paranoia" in scene.refusal("give Kirk cordrazine")
    assert "needed 30 (" in scene.do("wait 3h", 31, 4)
    assert levels(scene) == (46, 41)


def test_cortropine_restores_only_fatigue_and_has_no_save():
    scene = ward("cortropine", "damage Kirk 4 type=fatigue", "damage Kirk 10 stun")
    scene.do("give Kirk cortropine", 5)
    assert levels(scene) == (60, 50)
    assert "save" not in scene.do("wait 2h")
    assert levels(scene) == (60, 56)


@pytest.mark.parametrize(
    ("drug", "loss", "hours"),
    [
        ("sedative-light", 20, 2),
        ("melanex", 20, 2),
        ("sedative-medium", 35, 4),
        ("stokaline", 35, 4),
        ("sedative-heavy", 50, 6),
    ],
)
def test_a_sedative_holds_and_then_lifts_at_once(drug, loss, hours):
    scene = ward(drug)
    scene.do(f"give Kirk {drug}", 10)
    scene.do(f"wait {hours * 60 - 1}m")
    assert levels(scene) == (60, 60 - loss)
    scene.do("wait 1m")
    assert levels(scene) == (60, 60)


def test_a_second_dose_takes_force():
    scene = ward("melanex")
    scene.do("give Kirk melanex", 2)
    assert "overdose" in scene.refusal("give Kirk melanex")
    scene.do("give Kirk melanex force", 2)
    assert (scene["Kirk"]["curr"], scene["McCoy"]["melanex"]) == (36, 1)


def test_painkillers_ease_the_penalty():
    hurt = ("damage Kirk 16 penalty=15", "damage Kirk 34 stun")
    scene = ward("adrenaline", *hurt)
    assert scene["Kirk"]["penalty"] == -45
    scene.do("give Kirk adrenaline", 1)
    assert scene["Kirk"]["penalty"] == -35
    assert ward("propoxyphene", *hurt, "give Kirk propoxyphene")["Kirk"]["penalty"] == -25


def test_coradrenaline_heals_only_cold_and_halves_more():
    scene = ward("coradrenaline", "damage Kirk 6 type=cold", "damage Kirk 5")
    scene.do("give Kirk coradrenaline", 15)
    assert levels(scene) == (55, 55)
    scene.do("damage Kirk 9 type=cold")
    assert levels(scene) == (51, 51)


def test_hemosclerex_slows_a_wound_each_round_and_may_be_repeated():
    scene = ward("hemosclerex", "damage Kirk 1 bleed=4", "give Kirk hemosclerex", "wait 1r")
    assert (scene["Kirk"]["max"], scene["Kirk"]["bleeding"]) == (55, 3)
    scene.do("give Kirk hemosclerex")
    scene.do("wait 2r")
    assert (scene["Kirk"]["max"], scene["Kirk"]["effects"]) == (51, [])


def test_a_drug_without_figures_ends_what_it_treats():
    scene = ward("ryetalyn", 'effect Kirk "Rigellian fever"', "effect Kirk vertigo")
    assert "stand-in" in scene.do("give Kirk ryetalyn")
    assert scene["Kirk"]["labels"] == ["vertigo", "ryetalyn"]


def test_a_failed_hypospray_roll_wastes_the_dose():
    scene = ward("sterilite", "option hypospray_roll=on")
    assert "needed 80 (" in scene.do("give Kirk sterilite", 81)
    assert (scene["Kirk"]["labels"], scene["McCoy"]["sterilite"]) == ([], 2)


def paralysed():
    scene = ward("neural-paralyzer")
    scene.do("give Kirk neural-paralyzer", 3)
    scene.do("wait 1h")
    assert (scene.state["seconds"], scene["Kirk"]["status"]) == (180, ["coma", "unconscious"])
    return scene


def test_a_neural_paralyzer_kills_after_a_third_of_end_in_minutes():
    scene = paralysed()
    scene.do("wait 1h")
    assert (scene.state["seconds"], scene["Kirk"]["status"]) == (23 * 60, ["dead", "revivable"])


@pytest.mark.parametrize("cure", ["give Kirk stimulant-light", "treat Kirk physiostimulator"])
def test_a_stimulant_or_physiostimulator_ends_the_coma(cure):
    scene = paralysed()
    scene.do("care Kirk sickbay")
    scene.do(cure, 1)
    scene.do("wait 30m")
    assert scene["Kirk"]["status"] == []


def test_only_a_sickbay_scan_tells_the_coma_from_death():
    scene = paralysed()
    assert "no sign of life" in scene.do("scan Kirk", 1)
    assert scene.players_see().characters[0].status == ["dead"]
    scene.do("care Kirk sickbay")
    assert "needed 40 (" in scene.do("scan Kirk", 40)
    assert scene.players_see().characters[0].status == ["coma", "unconscious"]


def test_resisting_halves_a_simple_poison_and_an_antidote_undoes_it():
    scene = ward("antidote")
    scene.do("poison Kirk 4d10 potency=-20", 40, 25)
    assert (scene["Kirk"]["end"], *levels(scene)) == (48, 48, 48)
    scene.do("damage Kirk 10")
    assert levels(scene) == (38, 38)
    scene.do("give Kirk antidote chance=50", 51)
    scene.do("give Kirk antidote restore=2")
    assert (scene["Kirk"]["end"], *levels(scene)) == (50, 40, 40)
    scene.do("give Kirk antidote")
    assert (scene["Kirk"]["end"], *levels(scene)) == (60, 50, 50)


def test_poisoned_end_only_caps_max_and_curr():
    scene = ward("antidote", "damage Kirk 5", "damage Kirk 15 stun", "poison Kirk 12 nosave")
    assert levels(scene) == (48, 40)
    scene.do("give Kirk antidote")
    assert levels(scene) == (55, 40)


def test_an_antidote_halts_a_complex_poison():
    scene = ward("antidote")
    scene.do("poison Kirk 1d10 times=4 every=1r affects=dex", 61, 5)
    scene.do("wait 1r", 6)
    assert scene["Kirk"]["status"] == ["poisoned"]
    scene.do("give Kirk antidote")
    scene.do("wait 5r")
    assert [scene["Kirk"][key] for key in ("dex", "end", "ap", "status")] == [39, 60, 7, []]


def test_end_heals_at_maxs_rate_and_other_attributes_at_half():
    scene = ward("antidote", "care Kirk rest", "poison Kirk 10 affects=end,str,int nosave")
    scene.do("wait 4h")
    assert [scene["Kirk"][key] for key in ("end", "max", "str", "int")] == [54, 54, 47, 47]


@pytest.mark.parametrize(
    ("points", "status"),
    [(50, []), (51, ["unconscious"]), (63, ["dead", "revivable"]), (101, ["dead"])],
)
def test_an_attribute_below_zero_has_ends_thresholds(points, status):
    assert ward("antidote", f"poison Kirk {points} affects=dex nosave")["Kirk"]["status"] == status


def test_masiform_d_returns_half_and_halves_what_is_to_come():
    scene = ward("masiform-d")
    scene.do("poison Kirk 10 potency=-70 times=2 every=1m", 50)
    assert "needed 80 (" in scene.do("give Kirk masiform-d", 80)
    assert scene["Kirk"]["end"] == 55
    scene.do("wait 1m")
    assert scene["Kirk"]["end"] == 50
    assert "resisted" in scene.refusal("give Kirk masiform-d")


def test_hyronalin_halts_sickness_heals_and_eases_criticals():
    scene = ward("hyronalin", "expose Kirk 250", "damage Kirk 0 crit=D type=radiation")
    scene.do("wait 1h through")
    assert (scene["Kirk"]["max"], scene["Kirk"]["status"]) == (54, ["sick"])
    scene.do("give Kirk hyronalin", 4)
    scene.do("wait 20m")
    assert (scene["Kirk"]["max"], scene["Kirk"]["status"]) == (58, [])
    assert "critical B" in scene["Kirk"]["labels"]


def test_adrenaline_cancels_half_of_the_radiation_to_come():
    scene = ward("adrenaline", "expose Kirk 150", "give Kirk adrenaline", "wait 50m")
    assert (scene["Kirk"]["max"], scene["Kirk"]["status"]) == (55, [])


def test_a_field_makes_someone_sick_at_the_first_full_step():
    scene = ward("hyronalin", "zone core 60/h", "enter Kirk core", "wait 1d")
    assert (scene.state["seconds"], scene["Kirk"]["status"]) == (3600, ["sick"])


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("give Kirk antidote", "no poison"),
        ("give Kirk hemosclerex", "not bleeding"),
        ("give Kirk hyronalin", "no radiation"),
        ("give Kirk cordrazine", "stock"),
        ("give Kirk sterilite restore=3", "antidotes"),
        ("poison Kirk 1d10 times=3", "every=1r"),
        ("poison Kirk 1d10 affects=cha", "dex"),
        ("poison Kirk hemlock", "4d10"),
        ("stabilize Kirk", "not dying"),
        ("surgery Kirk", "injure"),
    ],
)
def test_what_cannot_apply_says_why(command, advice):
    assert advice in ward("antidote").refusal(command)
