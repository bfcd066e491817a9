"""Mistakes that GMs meet in other trackers, worked through in Star Frontiers.

The examples of undo are with the saves, which hold the history.
"""

from rulesets.star_frontiers import GAME
from rulesets.testing import Scene
from tests.core.toy import next_turns, order, turn


def fight(*commands):
    return Scene(GAME, "option initiative=individual reroll=off", *commands)


def trio(*commands):
    return fight("add Ann", "add Bo", "add Cy", "init Ann=20 Bo=15 Cy=10", *commands)


def test_the_clock_moves_only_when_the_round_ends():
    scene = fight("add Ann", "add Bo", "init Ann=9 Bo=15")
    assert (order(scene), turn(scene), scene.state["seconds"]) == (["Bo", "Ann"], (1, "Bo"), 0)
    scene.do("next")
    assert (turn(scene), scene.state["seconds"]) == ((1, "Ann"), 0)
    scene.do("next")
    assert (turn(scene), scene.state["seconds"]) == ((2, "Bo"), 6)


def test_the_turn_stays_put_when_an_earlier_actor_leaves():
    scene = trio("next", "remove Ann")
    assert turn(scene) == (1, "Bo")
    assert next_turns(scene, 1) == [(1, "Cy")]


def test_the_round_ends_when_its_last_actor_leaves():
    scene = fight("add Ann sta=60", "add Bo", "init Ann=20 Bo=15", "poison Ann S5/T10 nosave")
    scene.do("next")
    scene.do("remove Bo")
    assert (turn(scene), scene["Ann"]["sta"]) == ((2, "Ann"), 55)


def test_a_new_score_and_a_newcomer_each_get_one_turn():
    scene = trio("next", "init Cy=30", "add Di init=1")
    assert (turn(scene), order(scene)) == ((1, "Bo"), ["Cy", "Ann", "Bo", "Di"])
    assert next_turns(scene, 2) == [(1, "Cy"), (1, "Di")]


def test_a_holder_interrupts_once():
    scene = trio("hold")
    assert "holding" in scene["Ann"]["status"]
    scene.do("next")
    scene.do("act Ann")
    assert turn(scene) == (1, "Ann")
    assert next_turns(scene, 2) == [(1, "Cy"), (2, "Ann")]


def test_a_condition_waits_for_the_next_turn_of_one_who_has_acted():
    scene = fight("add Ann", "add Bo", "init Ann=20 Bo=15", "next", "effect Ann dazzled 1r", "next")
    assert scene["Ann"]["labels"] == ["dazzled"]
    scene.do("round")
    assert scene["Ann"]["labels"] == []


def test_a_poison_runs_on_after_the_fight():
    scene = Scene(GAME, "add Ann sta=60", "init", "poison Ann S5/T10 nosave", "round", "end")
    scene.do("wait 1h")
    assert (scene["Ann"]["sta"], scene["Ann"]["status"]) == (10, [])
    assert (scene.state["seconds"], scene.state["round"]) == (3606, 0)


def test_a_wait_stops_in_time_for_a_medic():
    scene = Scene(GAME, "add Ann sta=12", "poison Ann S5/T10 nosave", "wait 1h")
    assert (scene.state["seconds"], scene["Ann"]["sta"]) == (18, -3)
    assert "dying" in scene["Ann"]["status"]


def test_pirates_keep_their_numbers_and_answer_to_short_names():
    scene = Scene(GAME, "add Pirate x3", "remove pirate3", "add Pirate x2")
    assert order(scene) == ["Pirate 1", "Pirate 2", "Pirate 4", "Pirate 5"]
    scene.do("add T'Pau")
    scene.do("damage t'pau,p4 7")
    assert (scene["T'Pau"]["sta"], scene["Pirate 4"]["sta"]) == (38, 38)
    assert scene["Pirate 4"]["side"] == "foes"
    assert "Pirate 5" in scene.refusal("damage pir 7")
    assert "T'Pau" in scene.refusal("damage Nobody 7")


def test_burning_rolls_its_dice_each_round():
    scene = Scene(GAME, "add Ann", "effect Ann burning 2r damage=1d10")
    scene.do("wait 3r", 4, 9)
    assert (scene["Ann"]["sta"], scene["Ann"]["labels"]) == (32, [])


def test_shielding_comes_off_a_field_and_a_burst():
    scene = Scene(GAME, "add Ann shield=20", "add Bo", "zone core 60/h", "enter all core")
    for command in ("wait 30m", "leave all", "wait 1h"):
        scene.do(command)
    assert (scene["Ann"]["rads"], scene["Bo"]["rads"]) == (20, 30)
    scene.do("expose Ann 0.25Gy")
    assert scene["Ann"]["rads"] == 25
