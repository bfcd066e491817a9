"""What a fight says of bare hands, improvised weapons and initiative reads as English."""

import pytest

import rulesets
from rulesets.testing import Scene

GAMES = [game for game in rulesets.installed()[0] if game.combat and game.combat.unarmed]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_bare_hands_are_no_weapon_by_name(game):
    said = Scene(game, "add Ann", "add Bo side=foes minor").do("attack Ann Bo hit")
    assert " bare-handed" in said
    assert f"the {game.combat.unarmed}" not in said


def test_an_improvised_weapon_is_its_owners():
    scene = Scene(rulesets.load("dark-heresy"), "add Ann", "add Rat attack=30 damage=1d5")
    assert "and Rat's own weapon is not one" in scene.refusal("attack Rat Ann burst")


def test_a_score_that_is_not_rolled_says_where_it_comes_from():
    scene = Scene(rulesets.load("star-trek"), "add Kirk tactics=70", "add Kor side=foes")
    assert "Initiative for party: 70 (its best tactics, with no roll)" in scene.do("init")
