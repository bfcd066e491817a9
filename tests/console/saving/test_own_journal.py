"""A journal gives log and undo only to the save that it was written with."""

import json
import shutil
from pathlib import Path

import pytest

from rulesets.core import Refused
from tests.console.saving.desk import Game, done, refused, vitals
from vitals_console.session.session import Session

RELEASED = Path(__file__).parents[2] / "fixtures" / "format-1"


@pytest.fixture
def other(tmp_path):
    game = Game(tmp_path / "other.toml")
    game.do("note the butler did it", "damage Bo 9")
    return game


@pytest.fixture
def released(tmp_path, log_in):
    log_in("gm")
    for path in RELEASED.glob("swn.toml*"):
        shutil.copy(path, tmp_path)
    return tmp_path / "swn.toml"


def to_crlf(path):
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))


def test_another_saves_journal_gives_neither_undo_nor_log_and_is_kept(game, other):
    game.do("damage Ann 5")
    shutil.copy(other.journal, game.journal)
    assert "nothing to undo" in game.refusal("undo")
    assert "butler" not in done("recap", game.path)
    assert "deck.old-1.toml.journal" in game.do("damage Ann 1", "undo")
    assert (game["Ann"]["sta"], game["Bo"]["sta"]) == (55, 45)
    assert game.path.with_name("deck.old-1.toml.journal").read_bytes() == other.files()[1]


def test_nor_does_it_when_it_arrives_under_an_open_console(game, other):
    session = game.open()
    shutil.copy(other.journal, game.journal)
    with pytest.raises(Refused, match="nothing to undo"):
        session.do(["undo"])


def test_nor_does_the_journal_of_a_copy_that_went_its_own_way(game):
    start = game.files()
    game.do("note the butler did it")
    diverged = game.files()[1]
    game.path.write_bytes(start[0])
    game.journal.write_bytes(start[1])
    game.do("damage Ann 5")
    game.journal.write_bytes(diverged)
    assert "nothing to undo" in game.refusal("undo")
    assert "butler" not in done("recap", game.path)


def test_nor_is_a_broken_save_recovered_from_it(game, other):
    shutil.copy(other.journal, game.journal)
    game.edit("stamina = 60", "stamina = ")
    before = game.files()
    assert "no journal of its own" in refused("recover", game.path)
    assert game.files() == before


def test_a_journal_that_is_behind_keeps_its_log_and_undo_stops_at_the_gap(game):
    game.do("note before the gap")
    behind = game.journal.read_bytes()
    for _ in range(5):
        game.do("damage Ann 1")
    game.journal.write_bytes(behind)
    for verb in ("undo", "reroll"):
        assert "lacks the last commands" in game.refusal(verb)
    game.do("damage Ann 7", "undo")
    game.refusal("undo")
    assert game["Ann"]["sta"] == 55
    assert "before the gap" in done("recap", game.path)


@pytest.mark.parametrize("suffixes", [[".journal"], ["", ".journal"]])
def test_crlf_line_ends_change_nothing(game, suffixes):
    game.do("damage Ann 5", "damage Ann 7")
    recap, session = done("recap", game.path), game.open()
    for suffix in suffixes:
        to_crlf(Path(f"{game.path}{suffix}"))
    assert done("recap", game.path) == recap
    session.do(["undo"])
    assert game["Ann"]["sta"] == 55
    game.do("undo", "redo", "redo")
    assert done("recap", game.path) == recap


def test_a_released_save_keeps_its_history_through_crlf_and_an_edit(released):
    released.write_text(released.read_text().replace("The Dust Run", "The Rust Run"))
    to_crlf(Path(f"{released}.journal"))
    assert done("do", released, "undo", "undo").splitlines()[1:3] == [
        "Undid: a hand edit",
        "Undid: damage Spy 1",
    ]


def test_a_released_save_is_told_from_another_of_its_game(released, tmp_path):
    done("new", tmp_path / "other.toml", "--rules", "swn")
    done("do", tmp_path / "other.toml", "note the butler did it")
    shutil.copy(tmp_path / "other.toml.journal", f"{released}.journal")
    assert "nothing to undo" in refused("do", released, "undo")


def test_a_run_of_undos_grows_the_journal_evenly_and_can_all_be_redone(game):
    game.do(*["expose Ann 1"] * 200)
    sizes = [game.journal.stat().st_size]
    for _ in range(2):
        game.do(*["undo"] * 100)
        sizes.append(game.journal.stat().st_size)
    assert sizes[2] - sizes[1] < 1.05 * (sizes[1] - sizes[0])
    game.do(*["redo"] * 150, "undo", "undo", *["redo"] * 52)
    assert game["Ann"]["rads"] == 200
    assert "nothing to redo" in game.refusal("redo")


def test_a_released_list_of_steps_to_redo_is_redone_in_order(released):
    journal = Path(f"{released}.journal")
    entries = [json.loads(line) for line in journal.read_text().splitlines()]
    places = [entry["at"] for entry in entries]
    undone = {"at": journal.stat().st_size, "kind": "undo", "step": places[-3], "state": ""}
    with journal.open("a") as file:
        print(json.dumps(entries[-1] | undone | {"redo": places[:-3:-1]}), file=file)
    said = done("do", released, "undo", "redo", "redo", "redo").splitlines()
    assert said[1:4] == [f"Redid: {entry['command']}" for entry in entries[-3:]]


def test_a_migration_reaches_the_save_and_every_step_of_its_history(released):
    session = Session.open(released, released.parent)
    steps = [step.encounter(session.game) for step in session.save.story(session.version)]
    assert len(steps) == 6
    for encounter in (session.version.encounter, *steps):
        assert encounter.characters
        assert all(who.number == who.id for who in encounter.characters)


@pytest.mark.parametrize("name", ["deck", "deck.toml"])
def test_a_deleted_save_is_recovered_from_its_journal(game, name, monkeypatch):
    monkeypatch.chdir(game.path.parent)
    game.do("damage Ann 5", "damage Ann 7")
    game.path.unlink()
    assert "vitals recover" in refused("show", name)
    done("recover", name)
    game.do("undo")
    assert game["Ann"]["sta"] == 55


@pytest.fixture
def prepared(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text('rules = "star-frontiers"\nsetup = ["add Ann"]')
    return path


def test_so_is_the_deleted_save_of_a_prepared_file(prepared):
    done("do", prepared, "damage Ann 5")
    played = done("show", prepared, "--json")
    prepared.with_name("fight.save.toml").unlink()
    done("recover", prepared)
    assert done("show", prepared, "--json") == played


def test_recover_starts_nothing(prepared):
    assert "not been played" in refused("recover", prepared)
    assert list(prepared.parent.iterdir()) == [prepared]


def test_playing_a_prepared_file_again_keeps_the_game_whose_save_was_deleted(prepared):
    done("do", prepared, "damage Ann 5")
    played = done("show", prepared, "--json")
    prepared.with_name("fight.save.toml").unlink()
    assert "fight.save.old-1.toml" in vitals("show", prepared).err
    assert done("show", prepared.with_name("fight.save.old-1.toml"), "--json") == played


def test_recovering_from_a_journal_that_is_behind_says_what_it_lacks(game):
    behind = game.journal.read_bytes()
    game.do("damage Ann 5")
    game.journal.write_bytes(behind)
    game.edit('name = "Ann"', "name = Ann")
    assert "it lacks the last commands" in done("recover", game.path)


def test_the_history_calls_a_gap_a_gap(game):
    behind = game.journal.read_bytes()
    game.do("damage Ann 5")
    game.journal.write_bytes(behind)
    assert "1  a gap in the journal" in game.do("history 1")
