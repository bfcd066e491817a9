"""Disks that are full or have no modes, and files that were moved among users."""

import errno
import os
import resource
import stat
from functools import partial

import pytest

from tests.console.saving.desk import Game, become, done, in_child, vitals

MAYA, RAVI, GMS = 61_001, 61_002, 61_000


def with_room(room):
    return partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_starting_afresh_on_a_full_disk_changes_nothing(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text('rules = "star-frontiers"\nsetup = ["add Ann"]')
    done("do", path, "damage Ann 5")
    before = contents(tmp_path)
    for room in (0, len(before["fight.save.toml"]) + 20):  # the second fails at the journal
        status, _, err = in_child(with_room(room), "show", path, "--fresh")
        assert (status, contents(tmp_path)) == (1, before)
        assert "nothing changed" in err


@pytest.mark.usefixtures("_any_umask")
def test_recovering_on_a_nearly_full_disk_leaves_no_part_of_a_copy(game):
    game.do("note the butler did it")
    game.edit("stamina = 60", "stamina = ")
    before = contents(game.path.parent)
    status, _, err = in_child(with_room(400), "recover", game.path)
    assert (status, contents(game.path.parent)) == (1, before)
    assert "Free some space" in err


def test_the_copy_of_a_broken_save_is_private_whatever_mode_an_editor_gave_it(game):
    game.edit("stamina = 60", "stamina = ")
    game.path.chmod(0o644)
    done("recover", game.path)
    assert stat.S_IMODE(game.path.with_name("deck.broken-1.toml").stat().st_mode) == 0o600


@pytest.mark.parametrize("number", [errno.EPERM, errno.EOPNOTSUPP], ids=errno.errorcode.get)
def test_a_disk_that_refuses_chmod_still_saves_shares_and_recovers(tmp_path, monkeypatch, number):
    def refuse(*arguments, **options):
        raise OSError(number, os.strerror(number))

    for call in ("chmod", "fchmod", "fchown"):
        monkeypatch.setattr(os, call, refuse)
    game = Game(tmp_path / "deck.toml")
    game.do("share", "damage Ann 5")
    game.path.write_text("")
    done("recover", game.path)
    assert game["Ann"]["sta"] == 55
    assert stat.S_IMODE(game.path.stat().st_mode) == 0o600


@pytest.fixture
def moved(need, open_folder):
    """Maya's own save and journal, moved as they are into the GMs' folder."""
    need(os.getuid() == 0, "acting as other users needs root")
    game = Game(open_folder / "deck.toml")
    vitals("do", game.path, "undo force", "redo")  # imports all that the others will need
    gms = open_folder / "gms"
    gms.mkdir()
    os.chown(gms, 0, GMS)
    gms.chmod(0o2770)
    for path in (game.path, game.journal):
        os.chown(path.rename(gms / path.name), MAYA, MAYA)
    return gms / "deck.toml"


def run_as(user, *arguments):
    return in_child(partial(become, user, GMS), *arguments)


def test_its_owners_first_command_opens_a_moved_journal_to_the_other_gms(moved):
    assert run_as(MAYA, "do", moved, "damage Ann 5").err == ""
    assert "damage Ann 5" in run_as(RAVI, "do", moved, "undo force").out


def test_a_journal_that_another_gm_can_only_read_is_no_obstacle(moved):
    for path in moved.parent.iterdir():
        path.chmod(0o644)
    assert "Undid" in run_as(RAVI, "do", moved, "undo force").out


def test_a_journal_that_they_cannot_read_is_named_and_left_alone(moved):
    moved.chmod(0o644)
    before = contents(moved.parent)
    said = run_as(RAVI, "do", moved, "next").err
    assert "deck.toml.journal. Ask its owner" in said
    assert "space" not in said
    assert before.items() <= contents(moved.parent).items()
