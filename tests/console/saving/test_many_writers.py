"""Several consoles and shells on one save."""

import pytest

from rulesets.core import Refused
from rulesets.core.table.chance import Ask, Dialogue
from tests.console.saving.desk import FORK, done, vitals
from vitals_console.session.session import Stale


def together(count, work):
    """Start `work(number)` in so many processes at one moment, and return their exit codes."""
    gate = FORK.Barrier(count)

    def run(number):
        gate.wait()
        raise SystemExit(work(number))

    processes = [FORK.Process(target=run, args=(number,)) for number in range(count)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return sorted(process.exitcode for process in processes)


def test_eight_writers_of_twenty_five_commands_lose_and_repeat_nothing(game):
    def write(writer):
        for number in range(25):
            game.do(f"note {writer} {number}")

    assert together(8, write) == [0] * 8
    notes, session = game.state["notes"], game.open()
    for writer in range(8):
        assert [n for n in notes if n[0] == str(writer)] == [f"{writer} {n}" for n in range(25)]
    story = [step.command for step in session.save.story(session.version)]
    assert story[::-1][6:] == [f"note {note}" for note in notes]


def test_gms_who_press_next_together_pass_one_turn(game):
    seen = game.open().version.digest

    def press(_):
        try:
            game.open().do(["next"], seen=seen)
        except Stale:
            return 7
        return 0

    assert together(4, press) == [0, 7, 7, 7]
    assert game.state["turn"] == "Bo"


def test_of_several_who_start_one_encounter_one_succeeds(tmp_path):
    path = tmp_path / "deck.toml"
    statuses = together(4, lambda _: vitals("new", path, "--rules", "star-frontiers").status)
    assert statuses == [0, 1, 1, 1]
    done("do", path, "add Ann", "undo")


@pytest.mark.parametrize("command", ["next", "undo"])
def test_a_command_from_a_stale_screen_is_refused_and_says_who_was_first(game, log_in, command):
    session = game.open()
    seen = session.version.digest
    log_in("maya")
    game.do("damage Ann 5")
    before = game.files()
    with pytest.raises(Stale, match="maya ran damage Ann 5"):
        session.do([command], seen=seen)
    assert game.files() == before
    session.do([command], seen=session.version.digest)
    assert game.files() != before


def test_a_screen_is_stale_after_a_hand_edit(game):
    session = game.open()
    game.edit("stamina = 60", "stamina = 80")
    with pytest.raises(Stale, match="by hand"):
        session.do(["next"], seen=session.version.digest)


def test_a_typed_command_builds_on_what_others_did(game):
    session = game.open()
    game.do("damage Ann 5")
    session.do(["damage Ann 7"])
    assert game["Ann"]["sta"] == 48


def test_a_console_learns_what_others_did_and_who_they_are(game, log_in):
    session = game.open()
    earlier, stamp = session.version, session.save.stamp()
    log_in("maya")
    game.do("next", "damage Ann 5")
    assert session.save.stamp() != stamp
    session.refresh()
    news = [(entry.author, entry.command) for entry in session.save.since(earlier, session.version)]
    assert news == [("maya", "next"), ("maya", "damage Ann 5")]


def test_an_open_question_locks_nobody_out_and_its_answer_goes_to_no_other(game):
    game.do("option dice=all")
    session = game.open()
    with pytest.raises(Ask) as raised:
        session.do(["poison Ann S5/T10"], Dialogue)
    game.do("damage Ann 30")
    with pytest.raises(Refused, match="changed while you were answering"):
        session.do(["poison Ann S5/T10"], lambda: Dialogue([(raised.value.question, "50")]))
    assert game["Ann"]["status"] == []
