"""Torn journals, full disks and sudden death: none may cost a confirmed command."""

import errno
import itertools
import os
import random
import resource
import signal
import sys
import time
from contextlib import suppress

import pytest

from rulesets.core import Refused
from rulesets.core.language.names import find_one
from tests.console.saving.desk import FORK, Game, become, in_child, vitals

ORDER = ["Ann", "Bo", "Cy"]
STEP = ["expose Ann 1mrem", "next"]  # the dose counts the steps


def steps_in(session):
    """How many steps a save holds, once its turn is seen to agree with its dose."""
    steps = int(find_one(session.table.encounter, "1").rads * 1000)
    assert (session.table.round, session.table.acting.name) == (steps // 3 + 1, ORDER[steps % 3])
    return steps


def check_history(game):
    """The last step can be undone and redone, and nothing looks like a hand edit."""
    session = game.open()
    steps = steps_in(session)
    session.do(["undo", "undo"])
    assert steps_in(session) == steps - 1
    session.do(["redo", "redo"])
    assert steps_in(session) == steps


def test_a_journal_torn_anywhere_costs_at_most_history(game):
    for amount in (1, 2, 4):
        game.do(f"damage Ann {amount}")
    latest, (save, journal) = game.open().version.encounter, game.files()
    ends = list(itertools.accumulate(map(len, journal.splitlines(keepends=True))))
    cuts = {*range(0, len(journal), 97), *(end + near for end in ends for near in (-1, 0, 1))}
    for cut, padding in itertools.product(sorted(cuts), (b"", b"\0" * 64)):
        game.path.write_bytes(save)
        game.journal.write_bytes(journal[:cut] + padding)
        session = game.open()
        assert session.version.encounter == latest
        session.do(["damage Bo 9"])
        game.open().do(["undo"])
        assert game.open().version.encounter == latest
        if cut < ends[-1]:
            with pytest.raises(Refused, match="nothing to undo"):
                game.open().do(["undo"])


def test_a_torn_journal_is_not_blamed_on_a_hand_edit(game):
    game.do("damage Ann 5")
    game.journal.write_bytes(game.journal.read_bytes()[:-10])
    assert "by hand" not in game.do("next")


def test_damage_in_the_middle_of_a_journal_only_ends_the_history_there(game):
    game.do("damage Ann 1", "damage Ann 2", "damage Ann 4")
    *earlier, first, second, third = game.journal.read_bytes().splitlines(keepends=True)
    game.journal.write_bytes(b"".join([*earlier, b"#" * (len(first) - 1), b"\n", second, third]))
    game.do("undo")
    game.refusal("undo")
    assert game["Ann"]["sta"] == 57


def test_a_save_needs_no_journal(game):
    session = game.open()
    game.journal.unlink()
    assert "nothing to undo" in game.refusal("undo")
    session.do(["damage Ann 5", "damage Ann 7"])
    game.do("undo")
    assert game["Ann"]["sta"] == 55


def test_a_disk_that_fills_at_any_byte_keeps_the_last_good_save(game):
    before = game.files()
    for room in (0, 100, len(before[0]) + 100, len(before[1]) + 1, len(before[1]) + 200):

        def fill(room=room):
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        status, out, err = in_child(fill, "do", game.path, *STEP)
        assert (status, out, game.files()) == (1, "", before)
        assert err.startswith("Not saved")
    game.do(*STEP)
    check_history(game)


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_an_open_console_never_takes_a_failed_write_for_saved(game, monkeypatch, call):
    def full(*arguments):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    session, before = game.open(), game.files()
    with monkeypatch.context() as patch:
        patch.setattr(os, call, full)
        with pytest.raises(Refused, match=r"Not saved.*No space left"):
            session.do(STEP)
    assert (steps_in(session), game.files()) == (0, before)
    session.do(STEP)
    check_history(game)


def test_a_read_only_folder_can_be_shown_but_not_played(open_folder):
    game = Game(open_folder / "deck.toml")
    state, before = vitals("show", game.path, "--json"), game.files()

    def mortal():  # root may write anywhere
        if os.getuid() == 0:
            for path in open_folder.iterdir():
                os.chown(path, 61_001, -1)
            become(61_001, 61_001)

    open_folder.chmod(0o555)
    assert in_child(mortal, "show", game.path, "--json") == state
    status, out, err = in_child(mortal, "do", game.path, "next")
    assert (status, out, game.files()) == (1, "", before)
    assert err.startswith("Not saved")
    assert "writable" in err


def step_but_signal_at(game, count, number):
    """Take a step in a child that gets a signal just before that file operation."""

    def child():
        session, calls = game.open(), itertools.count()

        def hook(event, arguments):
            on_files = event in ("open", "os.rename", "os.remove", "os.chmod", "os.truncate")
            if on_files and next(calls) == count:
                os.kill(os.getpid(), number)

        sys.addaudithook(hook)
        session.do(STEP)

    process = FORK.Process(target=child)
    process.start()
    return process


def step_but_die_at(game, count):
    process = step_but_signal_at(game, count, signal.SIGKILL)
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def test_a_writer_frozen_at_any_file_operation_locks_nobody_out_and_loses_nothing(
    game, monkeypatch
):
    monkeypatch.setattr("vitals_console.storage.disk._LOCK_PATIENCE", 0.05)
    game.do(*STEP)
    for count in itertools.count():
        before = steps_in(game.open())
        process = step_but_signal_at(game, count, signal.SIGSTOP)
        event = os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        if frozen := event.si_code == os.CLD_STOPPED:
            game.do(*STEP)
            os.kill(process.pid, signal.SIGCONT)
        process.join()
        assert (process.exitcode, steps_in(game.open())) == (0, before + 1 + frozen)
        check_history(game)
        if not frozen:
            break
    session = game.open()
    story = [step.command for step in session.save.story(session.version)]
    assert story[::-1][6:] == STEP * steps_in(session)


def test_a_kill_before_any_file_operation_leaves_all_of_a_step_or_none(game):
    game.do(*STEP)
    gains = []
    for count in itertools.count():
        before = steps_in(game.open())
        if not step_but_die_at(game, count):
            break
        gains.append(steps_in(game.open()) - before)
        check_history(game)
    assert gains == sorted(gains)
    assert set(gains) == {0, 1}


def test_a_hundred_kills_at_random_moments_lose_nothing_confirmed(game):
    def play_for_ever(confirm):
        session = game.open()
        while True:
            session.do(STEP)
            confirm.send(steps_in(session))

    moments = random.Random(1)
    for _ in range(100):
        confirmations, confirm = FORK.Pipe(duplex=False)
        process = FORK.Process(target=play_for_ever, args=(confirm,))
        process.start()
        confirm.close()
        confirmed = confirmations.recv()
        time.sleep(moments.uniform(0, 0.01))
        process.kill()
        process.join()
        with confirmations, suppress(EOFError):
            while True:
                confirmed = confirmations.recv()
        assert steps_in(game.open()) in (confirmed, confirmed + 1)
        check_history(game)
    session = game.open()
    story = [step.command for step in session.save.story(session.version)]
    assert story[::-1][6:] == STEP * steps_in(session)
