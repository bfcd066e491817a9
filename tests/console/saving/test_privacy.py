"""Who can read a save, and the players' copy that `share` publishes."""

import os
import shutil
import stat
from functools import partial

import pytest

from tests.console.saving.desk import Game, become, done, in_child, refused, vitals
from vitals_console.storage import shared_view

MAYA, RAVI, PLAYER, GMS = 61_001, 61_002, 61_003, 61_000


def modes(folder):
    return {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}


def published(folder):
    (path,) = folder.glob("*.players.json")
    return path


@pytest.mark.usefixtures("_any_umask")
@pytest.mark.parametrize(("folder_mode", "mode"), [(0o775, 0o600), (0o2770, 0o660)])
def test_every_file_is_for_the_owner_or_a_setgid_folders_group(tmp_path, folder_mode, mode):
    tmp_path.chmod(folder_mode)
    game = Game(tmp_path / "deck.toml")
    assert modes(tmp_path) == {mode}
    game.path.write_text("")
    done("recover", game.path)
    assert modes(tmp_path) == {mode}


def test_two_users_share_a_save_and_a_third_sees_only_the_players_view(need, open_folder):
    need(os.getuid() == 0, "acting as other users needs root")
    Game(open_folder / "first.toml").do("share", "undo")  # imports all that the others will need
    gms, public = open_folder / "gms", open_folder / "public"
    for folder in (gms, public):
        folder.mkdir()
        os.chown(folder, 0, GMS)
        folder.chmod(0o2775)
    path = gms / "deck.toml"
    maya, ravi, player = (
        partial(in_child, partial(become, user, group))
        for user, group in ((MAYA, GMS), (RAVI, GMS), (PLAYER, PLAYER))
    )
    assert maya("new", path, "--rules", "star-frontiers").err == ""
    assert ravi("do", path, "add Ann", f"share {public}").err == ""
    assert maya("do", path, "damage Ann 5", "damage Ann 7").err == ""
    assert f"gm{MAYA}" in ravi("do", path, "undo").err
    assert ravi("do", path, "undo force").err == ""
    assert shared_view.read(published(public)).characters[0].gauge.value == 40
    assert stat.S_IMODE(published(public).stat().st_mode) == 0o644
    for file in (path, f"{path}.journal"):
        status, out, err = player("show", file, "--json")
        assert (status, out) == (1, "")
        assert "Permission denied" in err


@pytest.mark.usefixtures("_any_umask")
def test_share_publishes_a_file_that_anyone_may_read(game):
    assert list(game.path.parent.glob("*.json")) == []
    said = game.do("share")
    path = published(game.path.parent)
    assert f"vitals watch {path}" in said
    assert stat.S_IMODE(path.stat().st_mode) == 0o644


def test_the_copy_follows_every_command_and_undo(game):
    game.do("share")
    for command, left in (("damage Ann 5", 55), ("undo", 60), ("redo", 55)):
        game.do(command)
        view = shared_view.read(published(game.path.parent))
        assert (view, view.characters[0].gauge.value) == (game.open().players_view(), left)


def test_a_secret_command_does_not_even_touch_the_copy(game):
    game.do("share")
    path = published(game.path.parent)
    before = path.read_bytes(), path.stat().st_mtime_ns, path.stat().st_ino
    game.do("note Bo is a spy", "add Sniper hidden", "poison Ann S4/D16 nosave", "expose Bo 9")
    assert (path.read_bytes(), path.stat().st_mtime_ns, path.stat().st_ino) == before


def test_moving_or_ending_a_share_leaves_no_old_copy(game, tmp_path):
    other = tmp_path / "for players"
    other.mkdir()
    game.do("share")
    game.do(f"share {other}")
    assert list(tmp_path.rglob("*.json")) == [published(other)]
    game.do("share off")
    assert list(tmp_path.rglob("*.json")) == []


def test_share_refuses_a_folder_that_is_not_there(game, tmp_path):
    assert "nowhere" in refused("do", game.path, f"share {tmp_path / 'nowhere'}")


def test_a_copy_that_cannot_be_written_is_a_warning_and_the_command_is_saved(game, tmp_path):
    other = tmp_path / "public"
    other.mkdir()
    game.do(f"share {other}")
    shutil.rmtree(other)
    status, _, err = vitals("do", game.path, "next")
    assert (status, game.state["turn"]) == (0, "Bo")
    assert "players' view was not updated" in err
