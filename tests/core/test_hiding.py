"""Hiding one of a numbered name leaves no gap for the players to notice."""

import pytest

from tests.core.toy import toy


@pytest.mark.parametrize("alias", ["", "alias=Guard"])
def test_hiding_one_in_preparation_looks_like_never_having_added_them(alias):
    with_a_spy = toy(f"add Pirate x3 {alias}", "hide pirate1")
    assert with_a_spy.players_see() == toy(f"add Pirate x2 {alias}").players_see()
    with_a_spy.do("reveal 1")
    assert with_a_spy.players_see().characters[0].name.endswith(" 3")


def test_those_whom_the_players_have_met_keep_their_names():
    scene = toy("add Pirate x3", "wait 1r", "hide pirate1")
    assert [who.name for who in scene.players_see().characters] == ["Pirate 2", "Pirate 3"]
