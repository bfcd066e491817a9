"""The command language, `force`, medics, and what a refusal or a faulty rule leaves behind."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.core import Refused
from rulesets.core.language.actions import actions_of
from rulesets.core.language.parser import Incomplete
from rulesets.core.language.running import play
from rulesets.core.values.errors import Fault
from tests.core.toy import TOY, fight, toy


def test_letter_case_never_matters():
    lines = [
        "add Rat x2 hp=9 side=pests hidden",
        "option initiative=side reroll=off",
        "init @pests=3 ann=5",
        "effect ann smoke 2r until=end:r1",
        "effect ann acid 2r damage=1d4",
        "zone core 0.5gy/h",
        "enter all core",
        "equip ann dosimeter",
        "care ann rest",
        "reveal r1 dose",
        "patch ann medic=r2 force",
        "wait 1m through rolls=2",
        "zone core off",
    ]
    shouted = [line.upper().replace("RAT", "Rat") for line in lines]
    assert toy("add Ann", *shouted).state == toy("add Ann", *lines).state


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("", "add Dax"),
        ("damge Ann 3", "damage"),
        ("damage Ann", "damage Dax 2d4"),
        ("damage Ann lots", "2d10"),
        ("damage Ann -3", "below 0"),
        ("damage Ann 3 4", "Usage"),
        ('damage "Ann 3', "quote"),
        ("damage Ann 99999999", "too large"),
        ("set Ann hpp=3", "hp"),
        ("set Ann hp=0", "1 to 999"),
        ("set Ann hp=3 HP=4", "twice"),
        ("set Ann", "set 1"),
        ("add War bot", "quotes"),
        ("add Rat x0", "1 to"),
        ("add Rat x5000", "1,000"),
        ("add Pulse marker", "init="),
        ("effect Ann burning damge=3", "damage"),
        ("effect Ann burning 3", "3r"),
        ("effect Ann dazzled until=end:Ann", "init"),
        ("clear Ann dazzled", "no effects"),
        ("wait 1h thru", "through"),
        ("care Ann nap", "rest"),
        ("equip Ann dosimter", "dosimeter"),
        ("enter Ann core", "zone core"),
        ("option dice=some", "players"),
        ("option dise=all", "dice"),
        ("next", "init"),
        ("hold", "init"),
        ("end", "init"),
        ("note " + "x" * 3000, "at most"),
    ],
    ids=lambda value: value[:32],
)
def test_a_mistake_gets_one_line_of_advice(line, advice):
    said = toy("add Ann").refusal(line)
    assert advice in said
    assert said.isprintable()


def test_a_command_that_lacks_an_argument_keeps_what_was_typed_for_its_form():
    with pytest.raises(Incomplete) as raised:
        toy("add Ann").do("effect Ann damage=1d4")
    assert raised.value.command.typed == {"who": "Ann", "damage": "1d4"}


def test_a_note_is_kept_word_for_word():
    text = 'force the "door": hp=3, rolls=4 {} [/]'
    assert toy(f"note {text}").state["notes"] == [text]


@pytest.mark.parametrize("label", ["on fire", "force field", "Überhitzt"])
def test_a_label_needs_no_quotes(label):
    scene = toy("add Ann", f"effect Ann {label} 3 rounds")
    assert [(e["label"], e["ends_in"]) for e in scene["Ann"]["effects"]] == [(label, 18)]
    scene.do(f"clear Ann {label}")
    assert scene["Ann"]["effects"] == []


def test_any_dice_can_be_rolled_loose():
    assert toy().do("roll 1d4-5", 2).replace("−", "-").endswith(": -3")


def test_a_refusal_part_way_through_spends_nothing():
    scene = toy("add Ann", "add Doc medic=1", "damage all 9", "stock Doc bandage 1")
    before = TOY.codec.copy(scene.encounter)
    assert "stock" in scene.refusal("patch Ann,Doc")
    assert scene.encounter == before


def test_force_overrides_a_rule_and_the_log_says_so():
    scene = toy("add Ann", "add Doc medic=1", "damage Ann 9")
    assert "Forced" in scene.do("patch Ann force")
    assert scene["Ann"]["hp"] == 16


def test_force_says_nothing_when_no_rule_objects():
    assert "Forced" not in toy("add Ann").do("damage Ann 1 force")


def test_only_force_heals_the_dead():
    scene = toy("add Ann", "damage Ann 30")
    assert "force" in scene.refusal("heal Ann 30")
    scene.do("heal Ann 30 force")
    assert (scene["Ann"]["hp"], scene["Ann"]["status"]) == (20, [])


@pytest.mark.parametrize(
    ("setup", "medic"),
    [
        ([], "Cy"),
        (["next"], "Bo"),
        (["effect Cy stunned"], "Bo"),
        (["set Cy side=foes"], "Bo"),
    ],
)
def test_the_medic_is_the_actor_or_else_the_best_ally_who_can_act(setup, medic):
    scene = fight("set Bo medic=1", "set Cy medic=5", "stock all bandage 1", *setup)
    assert scene.do("patch Ann") == f"{medic} patches Ann"
    assert scene[medic]["bandage"] == 0


def test_care_starts_active():
    scene = toy("add Ann", "add Bo", "care Bo hospital")
    assert (scene["Ann"]["care"], scene["Bo"]["care"]) == ("active", "hospital")


def test_a_rule_that_crashes_changes_nothing():
    scene = toy("add Ann")
    with pytest.raises(Fault, match="Nothing changed"):
        scene.do("jinx Ann")
    assert scene["Ann"]["hp"] == 20


def test_a_timer_that_crashes_says_how_to_play_on():
    scene = toy("add Ann", "jinx Ann later")
    with pytest.raises(Fault) as raised:
        scene.do("wait 1m")
    assert scene.state["seconds"] == 0
    scene.do(str(raised.value).rpartition(": ")[2])
    scene.do("wait 1m")
    assert scene.state["seconds"] == 60


WORDS = """Ann all @party Pulse 1 0 -1 x2 2d6 3r 0r (1d2)r 60/h 1d10/m off core dose force hidden
marker next = , " "" init=1 hp=1 side= alias= rolls= rolls=, until=end:Pulse damage=1 ² ٣ ☢"""
BUSY = fight("add Pulse init=5 marker", "zone core 60/h", "enter Ann core", "hold").encounter


@settings(max_examples=600)
@given(
    st.sampled_from(sorted(set(actions_of(TOY)) - {"jinx"})),
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=4),
)
def test_no_line_crashes_the_engine(verb, words):
    with contextlib.suppress(Refused):
        try:
            play(TOY, BUSY, " ".join([verb, *words]))
        except Fault as fault:
            pytest.fail(str(fault))


@pytest.mark.parametrize(
    "text", ["=> go left", "= Act 2 =", "=", "a = b", '12"', '"Go" or "stay"', "rolls=3 force"]
)
def test_free_text_is_taken_as_typed(text):
    state = toy(f"note {text}", f"title  {text}").state
    assert (state["notes"], state["title"]) == ([text], text)


def test_quotes_round_the_whole_of_a_text_are_dropped():
    assert toy('title "Reactor Deck"').state["title"] == "Reactor Deck"


@pytest.mark.parametrize("amount", ["5-4-3", "5 - 4 - 3", "1d4-9"])
def test_a_hit_that_armour_soaks_is_no_damage(amount):
    assert toy("add Ann", f"damage Ann {amount}")["Ann"]["hp"] == 20
