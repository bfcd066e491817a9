"""Initiative, holding, markers and the end of a fight."""

import pytest

from tests.core.toy import fight, next_turns, order, toy, turn


def sides(*commands):
    return toy("option initiative=side", "add Ann", "add Bo speed=2", "add Rat x2", *commands)


def scores(scene):
    return {who["name"]: who["init"] for who in scene.state["characters"]}


def test_typed_scores_stand_and_the_rest_roll():
    scene = toy("add Ann", "add Bo speed=2", "add Cy init=7")
    scene.do("init Ann=9", 11)
    assert (scores(scene), turn(scene)) == ({"Bo": 13, "Ann": 9, "Cy": 7}, (1, "Bo"))


def test_in_a_fight_init_scores_only_those_named():
    scene = fight("next")
    scene.do("init Cy", 17)
    assert (scores(scene), turn(scene)) == ({"Ann": 20, "Cy": 17, "Bo": 15}, (1, "Bo"))


def test_a_side_rolls_once():
    scene = sides()
    scene.do("init", 3, 9)
    assert list(scores(scene).items()) == [("Rat 1", 9), ("Rat 2", 9), ("Bo", 5), ("Ann", 5)]


@pytest.mark.parametrize("who", ["@party", "Ann"])
def test_a_side_is_scored_by_its_name_or_a_members(who):
    scene = sides(f"init {who}=7 @foes=3")
    assert scores(scene) == {"Bo": 7, "Ann": 7, "Rat 1": 3, "Rat 2": 3}
    scene.do(f"init {who}=1")
    assert scores(scene) == {"Bo": 1, "Ann": 1, "Rat 1": 3, "Rat 2": 3}


def test_a_newcomer_takes_their_sides_score():
    assert scores(sides("init @party=7 @foes=3", "add Ogre"))["Ogre"] == 3


def test_a_newcomers_score_never_moves_their_side_unannounced():
    scene = sides("init @party=7 @foes=3")
    said = scene.do("add Ogre init=9")
    assert scores(scene)["Rat 1"] == 9
    assert "Initiative for foes: 9" in said


def test_with_reroll_a_typed_score_lasts_a_round_but_a_markers_stays():
    scene = toy("option reroll=on", "add Ann", "add Pulse init=10 marker", "init Ann=99")
    scene.do("round", 4)
    assert (scores(scene), turn(scene)) == ({"Pulse": 10, "Ann": 4}, (2, "Pulse"))


def test_a_marker_has_a_turn_and_no_sheet():
    scene = fight("add Pulse init=17 marker")
    assert next_turns(scene, 2) == [(1, "Pulse"), (1, "Bo")]
    assert scene["Pulse"]["stats"] == {}


def test_a_tie_stays_as_it_was_broken():
    scene = toy("add Ann", "add Bo speed=1", "add Cy", "init all=10")
    assert order(scene) == ["Bo", "Ann", "Cy"]
    for command in ("set Cy speed=9", "round", "add Di init=1", "rename Ann Zed", "round"):
        scene.do(command)
    assert order(scene) == ["Bo", "Zed", "Cy", "Di"]


def test_those_who_cannot_act_stay_listed_and_are_passed_over():
    scene = fight("damage Bo 20")
    assert next_turns(scene, 2) == [(1, "Cy"), (2, "Ann")]
    assert order(scene) == ["Ann", "Bo", "Cy"]


def test_when_nobody_can_act_next_ends_one_round():
    scene = fight("damage all 20")
    assert next_turns(scene, 2) == [(2, None), (3, None)]
    assert scene.state["seconds"] == 12
    scene.do("heal Bo 5")
    assert turn(scene) == (3, "Bo")


def test_round_goes_to_the_top_of_the_next():
    scene = fight("next", "round")
    assert (turn(scene), scene.state["seconds"]) == ((2, "Ann"), 6)


def test_a_hold_lapses_when_the_round_ends():
    scene = fight("hold")
    assert next_turns(scene, 2) == [(1, "Cy"), (2, "Ann")]
    assert scene["Ann"]["status"] == []


def test_interruptions_unwind_in_order():
    scene = fight("hold", "hold", "act Ann", "act Bo")
    assert next_turns(scene, 3) == [(1, "Ann"), (1, "Cy"), (2, "Ann")]


def test_the_interrupted_resumes_when_the_interrupter_is_removed():
    assert turn(fight("hold", "act Ann", "remove Ann")) == (1, "Bo")


def test_only_a_holder_who_can_act_steps_in():
    scene = fight("hold", "damage Ann 20")
    assert "not holding" in scene.refusal("act Cy")
    assert "can't act" in scene.refusal("act Ann")


def test_changing_how_initiative_works_keeps_the_turn():
    scene = fight("next", "option initiative=side")
    assert turn(scene) == (1, "Bo")
    assert next_turns(scene, 2) == [(1, "Cy"), (2, "Ann")]


def test_end_clears_the_fight_and_leaves_the_clock_and_timers():
    scene = fight("round", "init Cy=30", "effect Bo dazzled 1m", "effect Bo aim until=end:Cy")
    scene.do("hold")
    scene.do("end")
    assert (turn(scene), scene.state["seconds"]) == ((0, None), 6)
    assert list(scores(scene).items()) == [("Ann", None), ("Bo", None), ("Cy", None)]
    assert (scene["Ann"]["status"], scene["Bo"]["labels"]) == ([], ["dazzled"])


def test_a_second_fight_starts_at_round_one():
    scene = fight("round", "end", "wait 10s", "init Ann=1 Bo=2 Cy=3")
    assert turn(scene) == (1, "Cy")
    scene.do("round")
    assert scene.state["seconds"] == 22


def test_whoever_gets_the_turn_stops_resting():
    scene = fight("care Bo,Cy rest")
    assert "Bo takes a turn, so care goes from rest to active" in scene.do("next")
    assert (scene["Bo"]["care"], scene["Cy"]["care"]) == ("active", "rest")


def test_a_wait_in_a_fight_rouses_nobody_until_they_take_the_turn():
    scene = fight("care Ann rest", "wait 2r")
    assert scene["Ann"]["care"] == "rest"
    scene.do("next")
    assert scene["Ann"]["care"] == "active"


def test_the_senseless_rest_and_the_stunned_do_not():
    scene = toy("add Ann x5", "care 1 hospital", "damage 2 20", "effect 3 coma", "effect 4 stunned")
    table = scene.table
    assert [table.is_resting(who) for who in table.characters] == [True, True, True, False, False]
