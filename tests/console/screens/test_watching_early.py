"""`vitals watch`, before the GM has shared anything."""

import os

from tests.console.saving.desk import done
from tests.console.screens.seat import Seat
from tests.terminal import VITALS, Terminal
from vitals_console.session.session import Session
from vitals_console.shell import screens
from vitals_console.ui import app


def test_one_who_may_not_read_the_save_waits_for_its_view(save, monkeypatch):
    hosts = []
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda path, mode: False)  # root may read any file
        patch.setattr(screens, "_require_terminal", lambda instead: None)
        patch.setattr(app, "run", hosts.append)
        done("watch", "deck")
    player = Seat(lambda host: hosts[0].screen)
    assert "Waiting for the GM" in player.text
    Session.open(save, save.parent).do(["share"])
    assert "Dax" in player.catch_up()


def test_a_mistyped_name_is_not_waited_for(save):
    with Terminal(VITALS, "watch", "dekc", size=(300, 10)) as terminal:
        terminal.wait_for("Did you mean deck?")
        assert terminal.exit_status() == 1
