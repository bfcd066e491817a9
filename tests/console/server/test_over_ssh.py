"""A GM and a player over SSH, set up as docs/server.md says."""

import os
import select
import shlex
import signal
import subprocess
from contextlib import contextmanager

import pytest

from tests.console.screens.seat import FIGHT, new_save, sta
from tests.terminal import VITALS


@pytest.fixture
def save(server, tmp_path):
    (public := tmp_path / "public").mkdir()
    server.admit("gm")
    server.admit("player", VITALS, "watch", public / "deck.players.json")
    return new_save(tmp_path / "saves", *FIGHT, "add Sniper hidden", f'share "{public}"')


def console(save):
    return shlex.join([VITALS, str(save)])


@contextmanager
def doomed_console(server, save):
    """A GM's link, and a way to wait for the console at its far end to exit."""
    os.mkfifo(pipe := save.with_suffix(".alive"))
    command = f"exec 3>{shlex.quote(str(pipe))}; echo $$ >&3; exec {console(save)}"
    with (
        open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as alive,
        server.connect("gm", command) as link,
    ):
        link.wait_for("? help")
        pid = int(alive.read(20))

        def wait_until_gone():
            if not select.select([alive], [], [], 30)[0]:  # the pipe ends when the console does
                os.kill(pid, signal.SIGKILL)
                pytest.fail("the console outlived its link")

        yield link, wait_until_gone


def test_a_gm_a_watcher_a_dropped_link_and_a_reconnect(server, save):
    with server.connect("player", size=(40, 30)) as phone:
        phone.wait_for("60/60")
        with doomed_console(server, save) as (gm, wait_until_gone):
            assert "Sniper" in gm.text
            gm.send("d19\x7f2\rn")
            gm.wait_for("Doc · party")
            phone.wait_for("48/60")
            gm.process.kill()
            wait_until_gone()
        with server.connect("gm", console(save)) as gm:
            assert "Doc · party" in gm.wait_for("Resumed")
            gm.send("uu")
            gm.wait_for("Undid: damage Dax 12")
            phone.wait_for("60/60")
            gm.send("qq")
            assert gm.exit_status() == 0
    assert b"Sniper" not in phone.output


@pytest.mark.parametrize("keep_alive", [1])
def test_a_silent_link_locks_nobody_out_and_keep_alives_end_it(server, save):
    with doomed_console(server, save) as (frozen, wait_until_gone):
        frozen.send("d5")
        frozen.wait_for(": damage Dax 5")
        frozen.process.send_signal(signal.SIGSTOP)
        with server.connect("gm", console(save)) as gm:
            gm.wait_for("? help")
            gm.send("d12\r")
            gm.wait_for("48/60")
        wait_until_gone()
    assert sta(save, "Dax") == 48


def test_a_players_key_gives_the_view_whatever_is_asked_for(server, save):
    with server.connect("player", console(save)) as player:
        player.wait_for("q quits")
        player.send("q")
        assert player.exit_status() == 0
    assert b"Sniper" not in player.output

    asked = [*server.ssh("player"), "127.0.0.1", shlex.join([VITALS, "show", str(save)])]
    plain = subprocess.run(asked, input="", capture_output=True, text=True, timeout=30)
    assert (plain.returncode, plain.stdout) == (1, "")
    assert "ssh -t" in plain.stderr
