"""Many characters at once: groups, blasts, copies, and the order changed by hand."""

from dataclasses import replace
from typing import Annotated

import pytest

import rulesets
from rulesets.core import Dice, Sheet, Stat, Table, action
from rulesets.core.language import names
from rulesets.core.language.actions import actions_of
from rulesets.testing import Scene
from tests.core.toy import TOY, Pawn, fight, harm, next_turns, order, toy, turn

GAMES = {game.id: game for game in rulesets.installed()[0]}
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def frontier(*commands):
    return Scene(GAMES["star-frontiers"], *commands)


def stamina(scene):
    return [who["stats"]["sta"] for who in scene.state["characters"]]


def crowd():
    scene = toy("add Ann", "add Pirate x3", "add Pulse init=1 marker", 'add "War bot" x2')
    scene.do("damage p1 20")
    scene.do("kill p2")
    return scene


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("2-4", [2, 3, 4]),
        ("7-4", [4, 6, 7]),
        ("1,6-99", [1, 6, 7]),
        ("@pirate", [2, 3, 4]),
        ("@Pirates", [2, 3, 4]),
        ("@warbot", [6, 7]),
        ("@p", [1]),
        ("@players", [1]),
        ("@down", [2, 3]),
        ("@dead", [3]),
    ],
)
def test_groups(typed, numbers):
    assert [who.number for who in names.select(crowd().table, typed)] == numbers


@pytest.mark.parametrize("typed", ["8-9", "@ninja", "@", "@s"])
def test_an_empty_group_is_refused(typed):
    assert "Nobody" in crowd().refusal(f"damage {typed} 1")


def test_a_side_wins_over_a_numbered_name():
    scene = toy("add Pirate x2", "add Captain side=pirate", "remove @pirate")
    assert order(scene) == ["Pirate 1", "Pirate 2"]


def test_a_group_passes_over_its_dead():
    scene = crowd()
    scene.do("heal 2-4 5")
    assert [scene[name]["hp"] for name in ("p1", "p3")] == [5, 20]
    assert scene["p2"]["status"] == ["dead"]


def test_one_blast_is_one_roll_unless_each_is_asked_for():
    scene = frontier("add Thug x3 sta=60")
    scene.do("damage 1-3 8d10", 41)
    assert stamina(scene) == [19, 19, 19]
    scene = frontier("add Thug x3 sta=60")
    scene.do("damage @thug 8d10 each", 10, 20, 30)
    assert stamina(scene) == [50, 40, 30]


def test_half_damage_by_a_save():
    scene = frontier("add Thug x2 sta=60")
    scene.do("damage @thug 41 save=rs", 45, 46)
    assert stamina(scene) == [40, 19]


def test_half_damage_by_hand():
    scene = frontier("add Thug sta=40", "damage thug 9 half", "damage thug 9/2")
    scene.do("damage thug 1d10x2", 3)
    assert stamina(scene) == [26]


@each_game
def test_every_games_damage_offers_the_crowds_words(game):
    usage = actions_of(game)["damage"].usage
    assert usage.startswith("damage WHO AMOUNT")
    assert "[half]" in usage
    assert "[each]" in usage
    assert ("[save=" in usage) == bool(game.checks)


def test_a_plug_ins_damage_keeps_its_own_words():
    @action(group="Toy", example="damage Dax 1")
    def damage(table: Table, victim: Pawn, points: Dice, *, each: int = 1) -> None:
        """Deal it so many times."""
        harm(table, victim, each * table.roll(points, "damage"), "")

    scene = Scene(replace(TOY, parts=(damage,)), "add Rat x2")
    scene.do("damage all 1d6 half each=3", 5)
    assert [scene[name]["hp"] for name in ("rat1", "rat2")] == [14, 14]


def test_another_like_them():
    scene = frontier("add Cultist x2 sta=70 dex=60", "damage cultist2 5", "add Cultist")
    assert [scene["Cultist 3"][key] for key in ("sta", "dex", "side")] == [70, 60, "foes"]
    scene.do("damage cultist3 10")
    scene.do("add Twin like=cultist3")
    assert scene["Twin"]["sta"] == 70


def test_another_like_them_keeps_their_alias():
    scene = toy("add Android x2 alias=Guard", "add Android")
    assert [who.name for who in scene.players_see().characters] == ["Guard 1", "Guard 2", "Guard 3"]


def test_a_stat_can_make_a_foe():
    class Monstrous(Sheet):
        hp: int = 20
        wounds: int = 0
        hit_dice: Annotated[int, Stat("hd", makes_foe=True)] = 0

    game = replace(TOY, sheet=Monstrous)
    scene = Scene(game, "add Ann", "add Ogre hd=2", "add Pet hd=1 side=players")
    assert [who["side"] for who in scene.state["characters"]] == ["party", "foes", "party"]


def test_a_treatment_for_a_side_passes_over_those_who_dont_need_it():
    scene = frontier("add Ann", "add Bo", "add Doc medical=1", "damage Bo 15")
    assert "Ann is passed over" in scene.do("firstaid @party")
    assert scene["Bo"]["sta"] == 40
    assert scene["Doc"]["biocort"] == 19


def test_a_treatment_for_a_group_goes_as_far_as_the_kit():
    scene = toy("add Ann", "add Doc medic=1", "stock Doc bandage 1", "damage all 6")
    assert "no bandage" in scene.refusal("patch Ann,Doc")
    assert "Doc is passed over" in scene.do("patch all medic=Doc")
    assert [scene[name]["hp"] for name in ("Ann", "Doc")] == [19, 14]
    assert "Nobody there can be treated" in scene.refusal("patch all")


def test_a_group_rolls_initiative_once_and_a_newcomer_shares_it():
    scene = toy("option initiative=group", "add Ann", "add Rat x2", "add Bat x2")
    scene.do("init", 10, 4, 15)
    scene.do("add Rat")
    assert [who["init"] for who in scene.state["characters"]] == [15, 15, 10, 4, 4, 4]


def test_moving_someone_in_the_order():
    scene = toy("add Ann", "add Bo", "add Cy", "init Cy=9 Ann=7 Bo=7", "move Ann before Bo")
    assert order(scene) == ["Cy", "Ann", "Bo"]
    scene.do("move Bo before Ann")
    scene.do("next")
    assert order(scene) == ["Cy", "Bo", "Ann"]
    assert turn(scene) == (1, "Bo")


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ("round", "Ann Cy Bo"),
        ("add Di init=17", "Ann Cy Di Bo"),
        ("remove Ann", "Cy Bo"),
        ("init Ann=1", "Cy Bo Ann"),
        ("init Cy=2", "Ann Bo Cy"),
    ],
)
def test_a_move_lasts_until_the_mover_is_scored_again(later, expected):
    assert order(fight("move Cy after Ann", later)) == expected.split()


def test_the_surprised_lose_the_first_round():
    scene = toy("add Ann", "add Bo side=foes", "surprise Bo", "init Bo=9 Ann=5")
    assert turn(scene) == (1, "Ann")
    assert next_turns(scene, 1) == [(2, "Bo")]


def test_surprise_or_flight_ends_the_turn_in_hand():
    assert turn(fight("surprise Ann,Bo")) == (1, "Cy")
    assert turn(fight("flee Ann")) == (1, "Bo")


def test_one_who_has_fled_takes_no_turns_and_poison_goes_on():
    scene = frontier("option initiative=individual reroll=off", "add Ann", "add Bo side=foes")
    for line in ("init Ann=9 Bo=5", "poison Bo S5/T10 nosave", "flee Bo", "next"):
        scene.do(line)
    assert turn(scene) == (2, "Ann")
    assert scene["Bo"]["sta"] == 40
    assert "fled" in scene["Bo"]["status"]
    scene.do("join Bo")
    assert next_turns(scene, 1) == [(2, "Bo")]


def test_the_end_of_a_fight_brings_back_only_the_partys_fled():
    scene = fight("set Cy side=foes", "flee Bo,Cy", "end")
    assert [scene[name]["status"] for name in ("Bo", "Cy")] == [[], ["fled"]]


@each_game
def test_the_killed_leave_nothing_to_attend_to(game):
    scene = Scene(game, "add Ann", "add Bo", "effect Bo acid damage=1", "kill Bo")
    assert scene.do("wait 1h") == "1 h passed"
    assert scene["Bo"]["status"] == ["dead"]
    assert scene["Bo"]["effects"] == scene["Bo"]["background"] == []


def test_the_end_of_a_fight_offers_to_clear_away_the_dead():
    assert "remove" not in fight().do("end")
    assert "To clear away Bo: remove @dead" in fight("kill Bo").do("end")


def test_a_counter_of_ones_own():
    scene = frontier("add Ann", "track Ann luck 3", "track Ann luck -1")
    assert scene["Ann"]["luck"] == 2
    scene.do("track Ann luck off")
    assert "luck" not in scene["Ann"]
    assert "another name" in scene.refusal("track Ann sta 3")
