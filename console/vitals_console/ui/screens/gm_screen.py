"""The GM's screen: what is selected and what was just said. It hands keys to its mode.

`gm_frame` draws it, `gm_outcomes` takes over when a command ends, and `gm_news` follows the save.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rulesets.core import Refused
from rulesets.core.language.actions import Action
from rulesets.core.language.parser import parse, verb_of
from rulesets.core.model.character import Anyone

from ... import faults
from ...session import commands
from ...session.roll_call import RollCall
from ...session.session import Session
from ...storage.version import Version
from ..command_worker import Request, Run
from ..forecast_worker import ForecastWorker
from ..frame import Frame, Spot
from ..logbook import Logbook
from ..modes.console_commands import CONSOLE_COMMANDS
from ..modes.hotkeys import Hotkeys
from ..modes.mode import Mode
from ..modes.openers import OPENERS
from ..panes.memo import Memo
from ..rows import BAD, PLAIN, WARN, Span
from ..save_watcher import SaveWatcher
from .gm_frame import frame_of
from .gm_news import reload
from .gm_outcomes import conclude
from .screen import Screen

if TYPE_CHECKING:
    from ..host import Host

# These mean something else once another GM has moved, so they are refused from a stale screen.
_TURN_VERBS = frozenset({"next", "round", "hold", "act", "undo", "redo", "reroll", "auto"})
_REACTION = 0.25  # seconds in which nobody has read a change yet
_NO_DIGEST = ""  # no save has it, so a request that must find it is always stale


class GMScreen(Screen):
    needs_every_widget = False

    def __init__(self, host: Host, session: Session, greeting: str = "") -> None:
        self.host = host
        self.session = session
        self.keys = host.settings.keys
        self.actions = _actions_of(session)
        self.logbook = Logbook(session)
        self.memo = Memo()
        self.forecasts = ForecastWorker(host)
        self._roll_call = RollCall(session)
        self.idle: Mode = Hotkeys(self)
        self.mode: Mode = self.idle
        self.running: Run | None = None  # a command that is taking long
        self.selected_id: int | None = None
        self.enlarged: str | None = None  # the name of a pane
        self.shows_fallen = False
        self.scroll_epoch = 0
        self.notice: Span = (greeting, PLAIN)  # this and the alerts stay until the next key
        self.alerts: list[str] = []  # who dropped
        self.trouble = ""  # with the file, for as long as it lasts
        self.conflict = ""  # stays until this GM's next command, since a key might hide it unread
        self.last_save_failed = False
        self._watcher = SaveWatcher(session.save)
        self._unread_until = 0.0
        self.follow_the_turn(None)

    def enter(self) -> None:
        if warning := self.host.settings.warning:
            self.notice = (warning, WARN)
            self.host.settings.warning = ""

    @property
    def is_saved(self) -> bool:
        return not (self.last_save_failed or self.trouble)

    # Selection

    @property
    def selected(self) -> Anyone | None:
        everyone = self.session.version.encounter.characters
        return next((who for who in everyone if who.id == self.selected_id), None)

    def select(self, id: int | None) -> None:
        self.selected_id = id
        self.forget_scrolling()

    def forget_scrolling(self) -> None:
        self.scroll_epoch += 1

    def follow_the_turn(self, before: Version | None) -> None:
        encounter = self.session.version.encounter
        fight = encounter.fight
        has_moved = not before or _moment(before) != _moment(self.session.version)
        if fight and fight.turn and (has_moved or not self.selected):
            self.select(fight.turn)
        elif not self.selected:
            self.select(next((who.id for who in encounter.characters), None))

    # Commands

    def open_line(self, text: str = "") -> None:
        from ..modes.line import CommandLine

        self.mode = CommandLine(self, text)

    def spelt_out(self, line: str) -> str:
        return line if verb_of(line) in self.actions else self.keys.spelt_out(line)

    def dispatch(self, line: str) -> None:
        """Run a typed line, whether it changes the encounter or only the screen."""
        line = self.spelt_out(line)
        verb = verb_of(line)
        if verb not in CONSOLE_COMMANDS or self.actions[verb] is not CONSOLE_COMMANDS[verb]:
            self.run(line)
            return
        typing = self.mode
        self.mode = self.idle
        try:
            command = parse(self.session.table, line, CONSOLE_COMMANDS)
            command.action(self, **command.arguments)
        except (Refused, OSError) as refusal:
            self.mode = typing
            self.notice = (str(refusal), BAD)

    def run(self, line: str, *, picked: bool = False) -> None:
        """Run a command. One that is `picked` from a menu needs the screen to be up to date."""
        if opener := OPENERS.get(verb_of(line)):
            try:
                opener(self, line)
            except Refused as refusal:
                self.notice = (str(refusal), BAD)
            return
        seen = None
        if picked or verb_of(line) in _TURN_VERBS:
            has_been_read = time.monotonic() >= self._unread_until
            seen = self.session.version.digest if has_been_read else _NO_DIGEST
        self.submit(Request(line, seen))

    def submit(self, request: Request) -> None:
        """It ends with the screen idle, or in the mode that the command's outcome calls for."""
        run = Run(self.session, request, self.host.wake)
        if run.slow_since is None:
            conclude(self, run)
        else:
            self.running = run

    def allow_time_to_read(self) -> None:
        """Someone else has just moved, so a key that comes at once was meant for the old screen."""
        self._unread_until = time.monotonic() + _REACTION

    @property
    def busy_since(self) -> float | None:
        return self.running.slow_since if self.running else None

    def cancel(self) -> None:
        if self.running:
            self.running.is_cancelled = True

    def wake(self) -> None:
        run = self.running
        if run and run.outcome.done():
            self.running = None
            with self.surviving():
                conclude(self, run)

    def poll(self) -> bool:
        self._roll_call.keep_saying("" if self.running else self.mode.aloud)
        if self.running:
            return True  # its progress has moved on
        return self._watcher.has_changed() and reload(self)

    # Input and output

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """A plug-in's faulty read-out closes the mode that asked for it, and the fight goes on."""
        try:
            yield
        except Exception as error:
            if self.mode.shows_secrets:  # the players' view must never flip back by itself
                self.mode.leave()
            said = f"That can't be shown ({type(error).__name__}: {error}). Commands still work."
            self.notice = (f"{said} {faults.record(error)}", BAD)

    def press(self, key: str) -> None:
        self.forecasts.give_way()
        if self.mode.shows_secrets:
            self.alerts = []
            self.notice = ("", PLAIN)
        with self.surviving():
            self.mode.press(key)

    def paste(self, text: str) -> None:
        with self.surviving():
            self.mode.paste(text)

    def click(self, spot: Spot) -> None:
        with self.surviving():
            self.mode.click(spot)

    def wheel(self, spot: Spot, rows: int) -> None:
        self.mode.wheel(spot, rows)

    def frame(self, width: int, height: int) -> Frame:
        with self.surviving():
            if self.forecasts.fault:
                raise self.forecasts.fault
            return frame_of(self, width, height)
        return frame_of(self, width, height) if self.mode.shows_secrets else Frame()

    def close(self) -> None:
        self.cancel()
        self.forecasts.stop()
        self._roll_call.keep_saying("")


def _moment(version: Version) -> tuple[int, int | None] | None:
    """The round, and whose turn it is."""
    fight = version.encounter.fight
    return (fight.round, fight.turn) if fight else None


def _actions_of(session: Session) -> dict[str, Action[...]]:
    """A game's own command comes before one of the console's that has its name."""
    own = commands.commands_of(session.game)
    return own | {verb: each for verb, each in CONSOLE_COMMANDS.items() if verb not in own}
