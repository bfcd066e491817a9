"""The medic menu, what the players see, house rules, and long runs of play."""

import random
from fractions import Fraction

import msgspec
import pytest

from rulesets.core import Refused
from rulesets.core.values.errors import Fault
from rulesets.core.views.forecasts.forecast import forecast
from rulesets.core.views.treatments import pair_for
from rulesets.star_trek import GAME
from rulesets.testing import Scene, check_trial


def ward(*commands):
    return Scene(
        GAME, "add Kirk end=60", "add McCoy medicine=90 surgery=80 kit=medipouch", *commands
    )


def take_first(scene, *rolls):
    offer = scene.menu("Kirk")[0]
    scene.do(offer.command, *rolls)
    return offer.treatment.label


def test_an_officer_is_shot_dies_and_is_saved_by_the_top_of_the_menu():
    scene = ward("stock McCoy adrenaline 1", "damage Kirk 10", "damage Kirk 20 stun")
    scene.do("damage Kirk 54 bleed=4 crit=C")
    scene.do("injure Kirk organ crit=C")
    assert scene.menu("Kirk")[0].treatment.does == "stops bleeding 4"
    scene.do("wait 1m")
    assert scene["Kirk"]["status"] == ["dead", "revivable"]
    taken = [take_first(scene, 1) for _ in range(6)]
    assert taken == ["Scan", "Revive", "Protoplaser 2", "Protoplaser 1", "Stabilize", "Surgery"]
    scene.do("wait 1d through")
    assert (scene["Kirk"]["status"], scene["Kirk"]["labels"][-1]) == (["stable"], "recovery")


@pytest.mark.parametrize(
    ("commands", "first"),
    [
        (["damage Kirk 80 stun"], "Stabilize"),
        (["damage Kirk 20 bleed=2 dies_in=3r"], "Stabilize"),
        (["damage Kirk 20 bleed=2"], "Spray Dressing"),
        (["damage Kirk 20 bleed=8", "damage Kirk 9"], "Protoplaser 2: bleeding"),
        (["damage Kirk 8 bleed=8"], "Protoplaser 2"),
        (["damage Kirk 10", "damage Kirk 51 stun"], "Protoplaser 2"),
        (["damage Kirk 76"], "Move to sickbay"),
        (["damage Kirk 76", "care Kirk sickbay"], "Revive"),
        (["damage Kirk 76", "care Kirk sickbay", "revive Kirk rolls=1"], "Surgical Protoplaser"),
        (["poison Kirk 5 times=5 every=1r nosave", "stock McCoy antidote 1"], "Antidote"),
        (["expose Kirk 300", "stock McCoy hyronalin 1"], "Hyronalin"),
        (["damage Kirk 12 type=cold"], "Coradrenaline"),
        (["give Kirk neural-paralyzer", "wait 1h"], "Stimulant Light"),
    ],
)
def test_the_menu_leads_with_what_saves_the_patient(commands, first):
    offer = ward(*commands).menu("Kirk")[0]
    assert (offer.treatment.label, offer.refusal) == (first, "")


def test_healing_a_wound_says_that_it_stops_the_bleeding_too():
    offers = ward("damage Kirk 8 bleed=8").menu("Kirk")
    assert offers[0].treatment.does == "heals 8 and stops bleeding 8"
    assert "Protoplaser 2: bleeding" not in [offer.treatment.label for offer in offers]


@pytest.mark.parametrize(("wound", "patient"), [(39, "Sulu"), (40, "Kirk")])
def test_bleeding_that_would_kill_comes_before_a_poison_that_would_not(wound, patient):
    # Bleeding 3 takes 36 in all, and Kirk dies below −15.
    scene = ward("add Sulu", "poison Sulu 2 times=3 every=1r nosave", "stock McCoy antidote 1")
    scene.do("damage Sulu 40 stun")  # of two with the same need, the weaker comes first
    scene.do(f"damage Kirk {wound} bleed=3")
    table = scene.table
    assert pair_for(table, table.characters[1])[0].name == patient


def outlook(scene):
    table = scene.table
    return forecast(table, table.characters[0])


def test_the_forecast_for_a_mortal_wound_is_the_roll_to_stabilise():
    # 90 medicine − 30 no scan − 10 for a D critical.
    seen = outlook(ward("damage Kirk 0 crit=D dies_in=12r"))
    assert (seen.untreated.death, seen.untreated.dead_in, seen.untreated.exact) == (1, 120, True)
    assert (seen.best.offer.treatment.label, seen.best.prognosis.death) == (
        "Stabilize",
        Fraction(1, 2),
    )


def test_the_forecast_for_bleeding_is_the_roll_to_stop_it():
    # MAX −5 loses 4 a round, and is below −15 after three. A Type I protoplaser is at +0.
    seen = outlook(ward("damage Kirk 65 bleed=4"))
    assert (seen.untreated.death, seen.untreated.dead_in) == (1, 30)
    assert seen.best.offer.treatment.label == "Protoplaser 1"
    assert seen.best.prognosis.death == Fraction(1, 10)


def test_the_unhurt_and_the_lost_need_nothing():
    for scene in (ward(), ward("damage Kirk 200")):
        assert [offer.command for offer in scene.menu("Kirk") if offer.treatment.need] == []


def test_players_learn_of_poison_and_sickness_only_from_a_scan():
    scene = ward("poison Kirk slow-toxin times=20 nosave", "expose Kirk 137", "wait 10m through")
    seen = str(scene.players_see())
    assert not [word for word in ("toxin", "poison", "sick", "radiation", "137") if word in seen]
    scene.do("set Kirk end=300")
    scene.do("scan Kirk", 1)
    seen = str(scene.players_see())
    assert ("slow-toxin" in seen, "radiation sickness" in seen, "137" in seen) == (
        True,
        True,
        False,
    )


def test_players_get_none_of_a_foes_numbers():
    scene = ward("add Kor end=83 side=foes", "damage Kor 17 bleed=7 crit=D", "wait 1r")
    scene.do("treat Kor protoplaser-2 medic=McCoy", 1)
    seen = scene.players_see()
    assert (seen.characters[2].gauge, seen.characters[2].effects) == (None, [])
    assert [line for line in seen.log if "Kor" in line] == []


def test_a_feigned_death_is_as_quiet_as_a_real_one():
    scene = ward("damage Kirk 10 stun")
    scene.do("give Kirk neural-paralyzer", 1)
    scene.do("wait 1m")
    scene.do("wait 10m")
    told = [line for line in scene.players_see().log if "Kirk" in line]
    assert told[-1] == "Kirk is dead"
    assert "paralyzer" not in str(scene.players_see())


def test_house_rules_add_drugs_and_replace_tables():
    scene = ward()
    scene.encounter.house = {
        "drugs": {"kironide": {"does": "sedate", "points": "7", "lasts": "1h"}},
        "radiation": {"harmless": 0},
    }
    for command in ("stock McCoy kironide 1", "give Kirk kironide", "expose Kirk 10", "wait 10m"):
        scene.do(command)
    assert (scene["Kirk"]["max"], scene["Kirk"]["curr"]) == (59, 52)


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("drugs", {"x": {"does": "sedate"}}),
        ("poisons", {"x": {"damage": "1d10", "times": "3"}}),
        ("radiation", {"per_point": 0}),
        ("recovery", {"days": {"1": {"bone": 3}}}),
        ("modifiers", {"surgery_critical": {"A": 0}}),
        ("gear", {"x": {"slows": 0}}),
    ],
)
def test_a_bad_house_rule_is_caught_when_read(name, rules):
    with pytest.raises(msgspec.ValidationError):
        GAME.read(name, {name: rules})


MISHAPS = [
    "damage Dax 3d10",
    "damage Dax 6d10 stun",
    "damage Dax 1d10 bleed=1d6 crit=C penalty=5",
    "damage Dax 2d10 type=cold stun",
    "damage Dax 1d10 type=fatigue",
    "damage Dax 1d4 dies_in=1m",
    "injure Dax bone crit=D",
    "poison Dax 3d10",
    "poison Dax muscle-relaxant",
    "expose Dax 90",
    "exert Dax",
    "heal Dax 2d10",
    "care Dax sickbay",
    "care Dax active",
    "unequip Dax cryosurgical-frame",
    "wait 2r",
    "wait 70m",
]


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_play_keeps_the_levels_in_order_and_waits_the_same_in_parts(seed):
    pick = random.Random(seed)
    scene = Scene(GAME, "add Dax", "add Doc medicine=60")
    drugs = ("cordrazine", "antidote", "masiform-d", "hyronalin", "hemosclerex", "cortropine")
    played = ["set Doc medicine=150 kit=medipouch", *(f"stock Doc {drug} 9" for drug in drugs)]
    for command in played:
        scene.do(command)
    for _ in range(30):
        offers = [offer.command for offer in scene.menu("Dax") if not offer.refusal]
        command = pick.choice(pick.choice([MISHAPS, MISHAPS, offers[:1], offers]))
        try:
            scene.do(command)
        except Fault:
            raise
        except Refused:
            continue
        played.append(command)
        dax = scene["Dax"]
        assert dax["curr"] <= dax["max"] <= dax["end"] <= 55, played
    check_trial(GAME, played)
