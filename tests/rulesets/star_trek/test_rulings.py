"""Rulings that keep results believable: cures that cure, recoveries that come, secrets kept."""

import pytest

from rulesets.core.model.codec import plain, typed
from rulesets.star_trek import GAME
from rulesets.testing import Scene


def ward(*commands, end=60):
    doctor = "add McCoy medicine=90 surgery=80 kit=medipouch"
    return Scene(GAME, f"add Kirk end={end}", doctor, *commands)


def advised(scene):
    return [o.treatment.label for o in scene.menu("Kirk") if o.treatment.need and not o.refusal]


@pytest.mark.parametrize(("rolls", "left"), [((30,), 60), ((31, 5), 35)])
def test_a_passed_cordrazine_save_keeps_the_points(rolls, left):
    scene = ward("stock McCoy cordrazine 1", "damage Kirk 20")
    scene.do("give Kirk cordrazine", 15)
    scene.do("wait 3h through", *rolls)
    assert (scene["Kirk"]["max"], scene["Kirk"]["curr"]) == (left, left)


def test_the_points_that_cordrazine_leaves_close_the_wound():
    scene = ward("stock McCoy cordrazine 1", "damage Kirk 20 crit=B penalty=10")
    scene.do("give Kirk cordrazine", 15)
    scene.do("wait 3h through", 30)
    assert scene["Kirk"]["effects"] == []


def test_paying_back_a_stimulant_does_not_undo_stabilising():
    scene = ward("damage Kirk 20", "give Kirk sedative-heavy rolls=20", "stabilize Kirk rolls=1")
    scene.do("give Kirk stimulant-light", 5)
    scene.do("wait 1h through", 1)
    assert (scene["Kirk"]["curr"], scene["Kirk"]["status"]) == (-20, ["stable", "unconscious"])


@pytest.mark.parametrize(
    "commands",
    [
        ["damage Kirk 70", "damage Kirk 4 stun"],
        ["damage Kirk 45", "give Kirk sedative-light rolls=20", "damage Kirk 3 stun"],
    ],
)
def test_a_stimulant_whose_crash_could_kill_is_marked_and_not_advised(commands):
    scene = ward(*commands, "stabilize Kirk force rolls=1")
    heavy = next(o.treatment for o in scene.menu("Kirk") if o.treatment.label == "Stimulant Heavy")
    assert (heavy.need, heavy.does) == (0, "+3d10 CURR for 3 h · the crash could kill")


def test_a_stimulant_is_advised_for_one_who_is_only_stunned():
    assert advised(ward("damage Kirk 68 stun"))[0] == "Stimulant Heavy"


@pytest.mark.parametrize("wound", [21, 60])
def test_a_surgical_protoplaser_takes_ten_points_from_a_great_wound_once(wound):
    scene = ward("care Kirk sickbay", f"damage Kirk {wound}", end=100)
    scene.do("treat Kirk surgical-protoplaser", 100)
    scene.do("treat Kirk surgical-protoplaser", 1)
    assert scene["Kirk"]["max"] == 110 - wound
    scene.reload()
    assert "done what it can" in scene.refusal("treat Kirk surgical-protoplaser")
    assert "Surgical Protoplaser" not in advised(scene)


@pytest.mark.parametrize("command", ["surgery Kirk", "treat Kirk psychotricorder"])
def test_what_takes_hours_is_refused_in_a_fight(command):
    scene = ward("set McCoy psychology=80 computer=80", "injure Kirk organ crit=A", "init")
    assert "fight" in scene.refusal(command)
    assert advised(scene) == []
    scene.do("end")
    assert "passes" in scene.do(command, 1)


@pytest.mark.parametrize("state", ["unconscious", "paralyzed", "coma"])
def test_the_helpless_heal_as_if_resting(state):
    assert ward("damage Kirk 10", f"effect Kirk {state}", "wait 3h")["Kirk"]["max"] == 53


def test_one_whose_end_is_no_more_than_unc_wakes_when_well():
    scene = ward(end=5)
    scene.do("damage Kirk 1 stun", 100)
    assert scene["Kirk"]["status"] == ["unconscious"]
    scene.do("wait 1m")
    assert scene["Kirk"]["status"] == []


def test_a_critical_that_dealt_no_damage_lasts_a_day():
    scene = ward("damage Kirk 0 crit=B penalty=10", "wait 23h")
    assert scene["Kirk"]["penalty"] == -10
    scene.do("wait 1h")
    assert scene["Kirk"]["penalty"] == 0


@pytest.mark.parametrize("means", [[], ["stock McCoy adrenaline 1"]])
def test_each_step_that_saves_a_dead_officer_is_advised_in_its_turn(means):
    scene = ward(*means, "damage Kirk 78")
    for label in ("Move to sickbay", "Scan", "Revive", "Surgical Protoplaser"):
        assert label in advised(scene)
        offer = next(o for o in scene.menu("Kirk") if o.treatment.label == label)
        scene.do(offer.command, *([] if label == "Move to sickbay" else [1]))
    scene.do("wait 1d through")
    assert "dead" not in scene["Kirk"]["status"]


def test_sickbay_leads_when_only_its_protoplaser_can_keep_the_revived_alive():
    scene = ward("stock McCoy adrenaline 1", "damage Kirk 78", "revive Kirk rolls=1")
    assert advised(scene)[:2] == ["Move to sickbay", "Stabilize"]


@pytest.mark.parametrize("blow", ["80 stun", "1 bleed=14"])
def test_sickbay_is_advised_for_those_in_danger(blow):
    assert "Move to sickbay" in advised(ward(f"damage Kirk {blow}"))


def timers_seen(scene):
    return {e.label: e.ends_in for e in scene.players_see().characters[0].effects}


@pytest.mark.parametrize(("time", "seconds"), [("7r", 70), ("(2d6)r rolls=7", None)])
def test_players_learn_a_mortal_wounds_time_unless_it_was_rolled(time, seconds):
    scene = ward(f"damage Kirk 1 dies_in={time}")
    assert timers_seen(scene) == {"mortal wound": seconds}
    told = [line for line in scene.players_see().log if "unless stabilised" in line]
    assert [line == "Kirk will die unless stabilised" for line in told] == [seconds is None]


@pytest.mark.parametrize(
    "command",
    [
        "poison Kirk 1 times=1d4+3 every=1m nosave",
        "poison Kirk 1 times=4 every=(1d6)m nosave",
        "expose Kirk 2d10+100",
    ],
)
def test_a_scan_names_an_ailment_but_not_its_rolled_length(command):
    assert list(timers_seen(ward(command, "scan Kirk rolls=1")).values()) == [None]


def test_players_do_not_learn_how_long_a_drug_with_rolled_length_lasts():
    scene = ward()
    scene.encounter.house = {"drugs": {"kironide": {"does": "note", "lasts": "(1d6)h"}}}
    scene.do("stock McCoy kironide 1")
    assert "lasts 5 h" in scene.do("give Kirk kironide", 5)
    assert timers_seen(scene) == {"kironide": None}
    assert "5 h" not in str(scene.players_see())


@pytest.mark.parametrize(
    "commands",
    [
        ["damage Kirk 0 crit=E dies_in=1r", "wait 1r"],
        ["give Kirk neural-paralyzer rolls=1", "wait 21m through"],
    ],
)
def test_the_window_for_revival_closes_on_one_who_died_with_a_full_max(commands):
    scene = ward(*commands, "wait 120r through")
    assert (scene["Kirk"]["max"], scene["Kirk"]["status"]) == (-60, ["dead", "revivable"])
    scene.do("wait 1r")
    assert scene["Kirk"]["status"] == ["dead"]


def test_a_window_that_format_1_saved_with_no_end_closes_too():
    scene = ward("damage Kirk 0 crit=E dies_in=1r", "wait 1r")
    saved = plain(scene.encounter)
    saved["characters"][0]["effects"] = [{"type": "Revivable", "began": 10}]
    GAME.migrate(saved, 1)
    scene.encounter = typed(saved, GAME.codec.encounter)
    scene.do("wait 1h through")
    assert scene["Kirk"]["status"] == ["dead"]


def card(scene):
    return [str(line) for line in GAME.card(scene.table, scene.table.characters[0])]


@pytest.mark.parametrize("attribute", ["end", "dex"])
def test_a_players_card_has_the_score_that_they_were_told_and_not_its_cause(attribute):
    scene = ward(f"poison Kirk 30 affects={attribute} nosave")
    left = {"end": 30, "dex": 25}[attribute]
    assert any(line.endswith(f"→ {left})") for line in scene.players_see().log)
    assert f"{attribute.upper()} {left}" in card(scene)[0]
    assert "poison" not in " ".join(card(scene))
