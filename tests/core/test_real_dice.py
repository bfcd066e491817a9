"""Dice on the table: `rolls=`, answers given beforehand, and questions asked one at a time."""

from dataclasses import replace

import pytest

from rulesets.core import Check, Refused, Table, action
from rulesets.core.language.running import play
from rulesets.core.table.chance import Ask, Dialogue
from rulesets.testing import Scene
from tests.core.toy import TOY, Pawn, harm, toy


def converse(scene, line, *answers):
    """Run a command as the console does, and return the prompts that it showed."""
    replies, prompts = [], []
    while True:
        chance = Dialogue(replies)
        try:
            scene.encounter = play(scene.game, scene.encounter, line, chance).encounter
        except Ask as ask:
            prompts.append(ask.prompt)
            replies.append((ask.question, answers[len(replies)]))
        else:
            chance.finish()
            return prompts


def table(mode):
    return toy(f"option dice={mode}", "add Ann", "add Rat side=foes")


@pytest.mark.parametrize(
    ("mode", "asked"), [("auto", []), ("players", ["Ann"]), ("all", ["Ann", "Rat"])]
)
def test_the_option_says_whose_rolls_are_asked_for(mode, asked):
    for line in ("dodge all", "init"):
        prompts = converse(table(mode), line, "1", "1")
        assert [prompt.partition(":")[0] for prompt in prompts] == asked


def test_the_program_rolls_by_default():
    assert converse(toy("add Ann"), "dodge Ann") == []


def test_a_question_shows_who_rolls_what_and_why():
    with pytest.raises(Ask) as raised:
        play(TOY, table("players").encounter, "dodge Ann", Dialogue())
    assert raised.value.prompt == "Ann: a dodge, needing 50 (40 base + 10 cover)"
    assert str(raised.value.question.dice) == "d100"


def test_a_secret_roll_is_the_gms_and_never_a_players():
    assert converse(table("players"), "dodge Ann secret") == []
    assert len(converse(table("all"), "dodge Ann secret", "1")) == 1


def test_an_empty_answer_rolls_one_and_a_star_rolls_the_rest():
    automatic, empty, star = table("auto"), table("all"), table("all")
    automatic.do("damage all 2d6 each")
    assert len(converse(empty, "damage all 2d6 each", "", "")) == 2
    assert len(converse(star, "damage all 2d6 each", "*")) == 1
    assert empty.state["characters"] == star.state["characters"] == automatic.state["characters"]


def test_an_unanswered_question_leaves_everything_as_it_was():
    scene = table("all")
    before = TOY.codec.copy(scene.encounter)
    with pytest.raises(Ask):
        play(TOY, scene.encounter, "damage all 1d6 each rolls=3", Dialogue())
    assert scene.encounter == before


def test_an_answer_is_never_applied_to_another_question():
    scene = table("all")
    with pytest.raises(Ask) as raised:
        play(TOY, scene.encounter, "damage @party 1d6", Dialogue())
    scene.do("set Ann side=foes")
    scene.do("set Rat side=party")
    with pytest.raises(Refused, match="changed while you were answering"):
        play(TOY, scene.encounter, "damage @party 1d6", Dialogue([(raised.value.question, "6")]))


def test_a_choice_is_asked_even_when_the_program_rolls():
    scene = table("auto")
    assert converse(scene, "dare Ann rolls=4", "y") == ["Does Ann jump?"]
    assert scene["Ann"]["hp"] == 16


@pytest.mark.parametrize("mode", ["auto", "players", "all"])
def test_rolls_on_the_command_work_in_any_mode(mode):
    scene = table(mode)
    assert converse(scene, "dodge Ann rolls=62,4") == []
    assert scene["Ann"]["hp"] == 16


def test_rolls_may_have_a_space_after_the_comma():
    assert toy("add Ann", "dodge Ann rolls=62, 4")["Ann"]["hp"] == 16


def test_an_answer_is_the_sum_before_the_flat_modifier():
    assert toy("add Ann", "damage Ann 2d6+5 rolls=2")["Ann"]["hp"] == 13


@pytest.mark.parametrize("answer", ["1", "13", "17", "00", "7.5", "seven"])
def test_an_answer_that_the_dice_cannot_show_is_refused(answer):
    assert "2 to 12" in toy("add Ann").refusal("damage Ann 2d6+5", answer)


@pytest.mark.parametrize(("answer", "shown"), [("00", 100), ("100", 100), ("05", 5)])
def test_percentile_dice_read_as_they_lie(answer, shown):
    assert toy().do("roll d%", answer).endswith(f": {shown}")


def test_answers_feed_rolls_and_choices_in_order_and_then_the_program_rolls():
    scene = toy("add Ann", "add Bo")
    scene.do("dare all", "yes", 6, "yes")
    assert scene["Ann"]["hp"] == 14
    assert 14 <= scene["Bo"]["hp"] <= 19


def test_a_choice_without_an_answer_is_refused():
    assert "yes or no" in toy("add Ann").refusal("dare Ann")


def test_a_roll_left_over_is_refused():
    scene = toy("add Ann")
    assert "Nothing asked for 4" in scene.refusal("dodge Ann", 10, 4)
    assert "Nothing asked for 4" in scene.refusal("dodge Ann rolls=10,4")


def test_the_seed_decides_the_dice():
    def rolls(seed):
        scene = toy(seed=seed)
        return [scene.do("roll d100000") for _ in range(3)]

    assert rolls(1) == rolls(1)
    assert len({*rolls(1), *rolls(2)}) == 6


def test_what_is_read_aloud_has_no_reason_target_or_real_name():
    scene = toy("option dice=players", "add Voss alias=Ann side=party")
    with pytest.raises(Ask) as raised:
        play(TOY, scene.encounter, "dodge Voss", Dialogue())
    assert raised.value.aloud == "Ann, roll d100."
    assert raised.value.prompt.startswith("Voss: a dodge, needing 50")


@action(group="Toy", example="brace Dax 50")
def brace(table: Table, who: Pawn, target: int, *, graded: bool = False) -> None:
    """Take 1 on a failure or, if graded, as much as the roll."""
    if not (outcome := table.check(Check(), "bracing", who, {"base": target})):
        harm(table, who, outcome.roll if graded else 1, "")


@pytest.mark.parametrize(
    ("line", "questions", "hp"),
    [
        ("brace Ann 100", 0, 20),
        ("brace Ann 0", 0, 19),
        ("brace Ann 0 graded", 1, 13),
        ("brace Ann 0 graded rolls=5", 0, 15),
        ("brace Ann 99", 1, 20),
    ],
)
def test_nobody_is_asked_for_a_roll_that_can_change_nothing(line, questions, hp):
    scene = Scene(replace(TOY, parts=(brace,)), "option dice=players", "add Ann")
    assert len(converse(scene, line, "7")) == questions
    assert scene["Ann"]["hp"] == hp


def test_the_dead_are_not_asked_for_initiative():
    scene = toy("option dice=players", "add Ann", "add Bo", "damage Bo 99")
    assert converse(scene, "init", "1") == ["Ann: initiative"]
