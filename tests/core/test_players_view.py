"""What the players see, and what they never do."""

from dataclasses import replace

import msgspec
import pytest

import rulesets
from rulesets.core import Condition, Duration, Effect, Gauge, Table, action
from rulesets.testing import Scene
from tests.core.toy import TOY, Pawn, fight, toy


def seen(scene):
    return {who.name: who for who in scene.players_see().characters}


def everything(scene):
    return msgspec.json.encode(scene.players_see()).decode()


def test_their_own_side_has_numbers_and_others_have_words():
    scene = toy("add Ann", "add Ogre hp=777 side=foes", "damage Ann 3", "damage Ogre 444")
    ann, ogre = seen(scene).values()
    assert (ann.gauge.value, ann.gauge.full) == (17, 20)
    assert (ogre.gauge, ogre.health) == (None, "badly hurt")
    assert not any(number in everything(scene) for number in ("777", "444", "333"))


def test_they_see_the_order_the_turn_and_a_drop():
    scene = fight("add Ogre init=17", "next", "damage Ogre 20")
    assert [(who.name, who.acting) for who in seen(scene).values()] == [
        ("Ann", False),
        ("Ogre", True),
        ("Bo", False),
        ("Cy", False),
    ]
    assert scene.players_see().log[-1] == "Ogre is unconscious"


@pytest.mark.parametrize(
    ("setup", "target", "word"),
    [
        ("add Sniper hidden", "Sniper", "Sniper"),
        ("add Pulse init=5 marker", "Pulse", "Pulse"),
        ("zone core 60/h", "core", "core"),
        ("effect Ogre enraged 3r", "Ogre enraged", "enraged"),
        ("expose Ann 89", "Ann dose", "89 rad"),
    ],
)
def test_what_starts_secret_can_be_revealed_and_hidden_again(setup, target, word):
    scene = toy("add Ann", "add Ogre side=foes", setup)
    assert word not in everything(scene)
    scene.do(f"reveal {target}")
    assert word in everything(scene)
    scene.do(f"hide {target}")
    assert word not in everything(scene)


def test_their_own_effects_are_public():
    (effect,) = seen(toy("add Ann", "effect Ann dazzled 3r"))["Ann"].effects
    assert (effect.label, effect.left) == ("dazzled", "3 rounds")


def test_a_dosimeter_shows_its_wearers_dose_alone():
    scene = toy("add Ann", "add Bo", "add Ogre side=foes", "expose all 12")
    scene.do("equip Ann,Ogre dosimeter")
    assert [who.dose for who in seen(scene).values()] == ["12 rad, medium", "", ""]
    scene.do("unequip Ann dosimeter")
    assert seen(scene)["Ann"].dose == ""


def test_an_alias_holds_in_the_log_even_after_its_bearer_is_gone():
    scene = fight("add Voss alias=Stranger init=30", "next", "hold", "damage Voss 20")
    scene.do("remove Voss")
    assert "Stranger is unconscious" in scene.players_see().log
    assert "Voss" not in everything(scene)


def test_numbering_has_no_gap_where_the_hidden_are():
    scene = toy("add Rat x2", "add Rat x2 hidden", "add Rat x1", "reveal rat4")
    assert sorted(seen(scene)) == ["Rat 1", "Rat 2", "Rat 3", "Rat 4"]


def test_a_hidden_turn_looks_like_the_turn_before():
    scene = fight("add Sniper hidden init=17")
    before = everything(scene)
    scene.do("next")
    assert scene.state["turn"] == "Sniper"
    assert everything(scene) == before


def test_a_hidden_arrival_does_not_move_its_side_in_the_players_order():
    scene = toy("option initiative=side", "add Ann", "add Rat x1", "init @party=9 @foes=3")
    before = everything(scene)
    scene.do("add Sniper hidden speed=9")
    assert everything(scene) == before


def test_a_secret_effect_hurts_without_being_named():
    scene = toy("add Ann", "effect Ann parasite 2r damage=3 secret", "wait 1m")
    assert seen(scene)["Ann"].gauge.value == 14
    assert "parasite" not in everything(scene)


def test_they_see_their_own_open_rolls_and_no_others():
    scene = toy("add Ann", "add Ogre side=foes")
    for line in ("dodge Ann rolls=11", "dodge Ann secret rolls=22", "dodge Ogre rolls=33"):
        scene.do(line)
    scene.do("roll d100 rolls=44")
    assert [roll for roll in (11, 22, 33, 44) if str(roll) in everything(scene)] == [11]


@pytest.mark.parametrize("seed", range(10))
def test_a_hidden_member_lends_a_side_no_initiative(seed):
    game = rulesets.load("star-frontiers")
    cast = ["add Dax", "add Pirate x2"]
    plain = Scene(game, *cast, "init", "round", seed=seed)
    ambush = Scene(game, *cast, "add Sniper rs=99 hidden", "init", "round", seed=seed)
    assert ambush.players_see() == plain.players_see()


def test_a_duration_that_the_gm_rolled_is_the_gms():
    short, long = (toy("add Ann", f"effect Ann stunned (1d4)r rolls={n}") for n in (2, 4))
    assert everything(short) == everything(long)
    assert [effect.label for effect in seen(short)["Ann"].effects] == ["stunned"]
    assert "Ann: stunned" in short.players_see().log


@action(group="Toy", example="daze Dax")
def daze(table: Table, who: Pawn, *, own: bool = False) -> None:
    """A rule whose author gave no thought to secrets."""
    seconds = table.seconds(Duration("(1d4)m"), "the daze", who if own else None)
    table.start(who, Condition("dazed"), lasts=seconds)


@pytest.mark.parametrize(("line", "shown"), [("daze Ann", None), ("daze Ann own", 120)])
def test_a_plug_ins_rolled_duration_is_secret_unless_the_player_rolled_it(line, shown):
    scene = Scene(replace(TOY, parts=(daze,)), "add Ann", f"{line} rolls=2")
    assert seen(scene)["Ann"].effects[0].ends_in == shown


@pytest.mark.parametrize(
    ("gauge", "word"),
    [
        (Gauge("HP", 20, 20), "unhurt"),
        (Gauge("HP", 1, 20), "gravely hurt"),
        (Gauge("END", -40, 20, ceiling=20), "winded"),
        (Gauge("END", -40, 20, ceiling=16), "scratched"),
    ],
)
def test_health_in_words_tells_of_injury_and_not_of_stun(gauge, word):
    scene = Scene(replace(TOY, gauge=lambda table, who: gauge), "add Ogre side=foes")
    assert seen(scene)["Ogre"].health == word


@pytest.mark.parametrize("line", ["hold", "remove Bo", "hide Bo"])
def test_the_mark_goes_on_past_a_hidden_turn_when_the_players_saw_a_turn_end(line):
    ambush = fight("add Sniper hidden init=12", "next", line)
    assert everything(ambush) == everything(fight("next", line))
    assert seen(ambush)["Cy"].acting


def test_the_last_hold_before_a_hidden_turn_shows_nothing_until_the_round_ends():
    ambush = fight("add Sniper hidden init=1", "next", "next")
    before = everything(ambush)
    ambush.do("hold")
    assert (ambush.state["turn"], everything(ambush)) == ("Sniper", before)
    ambush.do("next")
    assert everything(ambush) == everything(fight("next", "next", "hold"))


@pytest.mark.parametrize("begin", [["init"], ["init", "end"], ["wait 1s"]])
@pytest.mark.parametrize(
    ("change", "name"),
    [("set 1 alias=Mask", "Mask"), ("reveal 1 name", "Voss"), ("set 1 alias=", "Voss")],
)
def test_old_lines_keep_the_name_that_the_players_saw(begin, change, name):
    scene = toy("add Voss alias=Baron side=party", *begin, "damage 1 1")
    before = scene.players_see().log
    for line in (change, "damage 1 20", "set 1 alias=Corpse", "remove 1"):
        scene.do(line)
        scene.reload()
    log = scene.players_see().log
    since = [f"{name} takes 20 (19 → −1)", f"{name} is unconscious", "Corpse is gone"]
    assert log[: len(before) + 3] == [*before, *since]
    assert "Baron takes 1 (20 → 19)" in log


def test_a_rename_in_play_leaves_old_lines_and_hiding_still_takes_them_away():
    scene = fight("damage Bo 2", "rename Bo Max", "damage Max 1")
    assert "Bo takes 2 (20 → 18)" in scene.players_see().log
    assert scene.players_see().log[-1].startswith("Max takes 1")
    scene.do("hide Max")
    assert not any(name in everything(scene) for name in ("Bo", "Max"))


def test_an_alias_given_in_preparation_replaces_the_name_for_good():
    scene = toy("add Baron", "damage 1 2", "set Baron alias=Mask", "init", "set Baron alias=Count")
    assert scene.players_see().log[0] == "Mask takes 2 (20 → 18)"
    assert "Baron" not in everything(scene)


class Fever(Effect):
    label = "fever, 9 days"
    public_label = "fever"


def test_an_effect_may_have_another_name_for_the_players():
    scene = Scene(replace(TOY, parts=(Fever,)), "add Ann")
    scene.encounter.characters[0].effects.append(Fever())
    assert [effect.label for effect in seen(scene)["Ann"].effects] == ["fever"]
