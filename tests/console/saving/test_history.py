"""Undo, redo and reroll. Every command here opens the save anew, as after a restart."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulesets
from rulesets.core import Refused
from rulesets.core.values.errors import Fault
from rulesets.testing import trials
from tests.console.saving.desk import done, refused
from vitals_console.session.session import Session


def test_undo_takes_back_a_tick_and_redo_deals_it_once(game):
    game.do("poison Ann S5/T10 nosave", "round")
    game.do("undo")
    assert (game["Ann"]["sta"], game.state["round"], game.state["seconds"]) == (60, 1, 0)
    for command in ("round", "undo", "redo"):
        game.do(command)
    assert game["Ann"]["sta"] == 55


def test_undo_takes_back_a_death_with_its_timers(game):
    game.do("poison Ann S1/T10 nosave", "damage Ann 125")
    assert game["Ann"]["status"] == ["dead"]
    game.do("undo")
    ann = game["Ann"]
    assert (ann["sta"], ann["status"]) == (60, ["poisoned"])
    assert [(effect["label"], effect["ends_in"]) for effect in ann["effects"]] == [("S1/T10", 60)]


def test_each_names_what_it_did(game):
    game.do("damage Ann 12")
    assert "damage Ann 12" in game.do("undo")
    assert "damage Ann 12" in game.do("redo")


def test_commands_given_together_are_undone_one_by_one(game):
    game.do("damage Ann 1", "damage Ann 2", "undo", "damage Ann 4", "damage Ann 8")
    left = []
    for _ in range(3):
        game.do("undo")
        left.append(game["Ann"]["sta"])
    assert left == [55, 59, 60]


def test_a_new_command_drops_what_could_be_redone(game):
    game.do("damage Ann 12", "undo", "damage Bo 1")
    assert "nothing to redo" in game.refusal("redo")


def test_a_refused_command_leaves_it(game):
    game.do("damage Ann 12", "undo")
    game.refusal("damage Zed 1")
    game.do("redo")
    assert game["Ann"]["sta"] == 48


@pytest.mark.parametrize("verb", ["undo", "redo", "reroll"])
def test_a_new_encounter_has_no_history_even_where_another_was(game, verb):
    game.path.unlink()
    done("new", game.path, "--rules", "star-frontiers")
    assert f"nothing to {verb}" in game.refusal(verb)


def test_undo_restores_the_dice(game):
    first = game.do("roll d100000")
    game.do("undo")
    assert game.do("roll d100000") == first
    assert game.do("roll d100000") != first


def test_reroll_replaces_the_last_command_with_fresh_dice(game):
    game.do("set Ann sta=999", "damage Ann 1d900")
    results = [game["Ann"]["sta"]]
    for _ in range(3):
        said = game.do("reroll")
        results.append(game["Ann"]["sta"])
        assert f"(999 → {results[-1]})" in said
    assert len(set(results)) == 4
    game.do("undo")
    assert game["Ann"]["sta"] == results[-2]


def test_reroll_drops_the_dice_that_were_typed(game):
    game.do("set Ann sta=999", "damage Ann,Bo 1d900 each rolls=1,1", "reroll")
    assert game["Ann"]["sta"] != 998


def test_reroll_takes_dice_from_the_table(game):
    game.do("damage Ann 1d10", "reroll rolls=7")
    assert game["Ann"]["sta"] == 53


def test_rolls_on_an_undo_are_refused_and_never_reach_the_next_command(game):
    assert "Nothing asked for 7" in game.refusal("undo rolls=7", "damage Ann 1d10")


def test_the_players_log_keeps_only_what_stands(game):
    game.do("damage Ann 11", "undo", "damage Bo 1d10 rolls=3", "reroll rolls=4")
    told = [line for line in game.open().players_view().log if "takes" in line]
    assert told == ["Bo takes 4 (45 → 41)"]


@pytest.mark.parametrize("verb", ["undo", "reroll"])
def test_taking_back_anothers_command_names_them_and_needs_force(game, log_in, verb):
    log_in("maya")
    game.do("damage Ann 1d10 rolls=10")
    log_in("ravi")
    before = game.files()
    said = refused("do", game.path, verb)
    assert ("maya" in said, "damage Ann" in said, game.files()) == (True, True, before)
    game.do("undo force" if verb == "undo" else "reroll force rolls=1")
    assert game["Ann"]["sta"] == (60 if verb == "undo" else 59)


@pytest.mark.parametrize("rules", rulesets.installed()[0], ids=lambda rules: rules.id)
@settings(max_examples=10)
@given(data=st.data())
def test_undo_and_redo_restore_each_state_exactly(rules, data):
    runs = data.draw(st.lists(st.sampled_from(list(trials(rules))), min_size=2, max_size=4))
    with tempfile.TemporaryDirectory() as folder:
        place = Path(folder, "deck.toml"), Path(folder)
        states = [Session.create(*place, rules, seed=1).version.encounter]
        cast = ["add Dax", f"add Doc {rules.medicine.recruit}"]
        for line in [*cast, *(line for run in runs for line in run), "wait 1h through"]:
            try:
                Session.open(*place).do([line])
            except Fault:
                raise
            except Refused:
                continue
            states.append(Session.open(*place).version.encounter)
        for verb, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
            for state in expected:
                Session.open(*place).do([verb])
                assert Session.open(*place).version.encounter == state
