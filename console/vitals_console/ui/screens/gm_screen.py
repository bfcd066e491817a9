"""The GM's screen: what is selected, what was just said, and running commands."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rulesets.core import Refused
from rulesets.core.language.actions import Action
from rulesets.core.language.parser import Incomplete, verb_of
from rulesets.core.model.character import Anyone
from rulesets.core.table.chance import Ask, Dialogue
from rulesets.core.values.errors import Fault

from ... import faults
from ...session import commands
from ...session.session import Session, Stale
from ...storage import disk
from ...storage.journal import Entry
from ...storage.save import NotSaved
from ...storage.savefile import Broken
from ...storage.version import Version
from ..forecast_worker import ForecastWorker
from ..layout import Layout
from ..logbook import Logbook
from ..modes import console_commands
from ..modes.form import Form
from ..modes.hotkeys import Hotkeys
from ..modes.line import CommandLine
from ..modes.mode import Mode, Request
from ..modes.questions import Asking
from ..panes.context import Context
from ..rows import (
    ALERT,
    BAD,
    BOLD,
    DIM,
    GOOD,
    PLAIN,
    SECRET,
    TITLE,
    WARN,
    Row,
    Span,
    indented,
    joined,
    paragraph,
    spread,
)
from .screen import Screen

if TYPE_CHECKING:
    from ..host import Host

# These mean something else once another GM has moved, so they are refused from a stale screen.
_TURN_VERBS = frozenset({"next", "round", "hold", "act", "undo", "redo", "reroll"})
_REACTION = 0.25  # seconds in which nobody has read a change yet


class GMScreen(Screen):
    def __init__(self, host: Host, session: Session, greeting: str = "") -> None:
        self.host, self.session = host, session
        self.layout, self.logbook, self.forecasts = Layout(), Logbook(session), ForecastWorker(host)
        self.idle: Mode = Hotkeys(self)
        self.mode: Mode = self.idle
        self.notice: Span = (greeting, PLAIN)
        self.alerts: list[str] = []  # who dropped; these stay until the next key
        self.trouble = ""  # with the file, for as long as it lasts
        self.conflict = (
            ""  # it stays until this GM's next command, since a key might hide it unread
        )
        self.unsaved = False
        self.selected_id: int | None = None
        self._stamp: object = None
        self._noticed = False
        self._unread_until = 0.0
        self._follow(None)

    # Selection

    @property
    def selected(self) -> Anyone | None:
        everyone = self.session.version.encounter.characters
        return next((who for who in everyone if who.id == self.selected_id), None)

    def select(self, number: int | None) -> None:
        self.selected_id = number
        self.layout.scrolls.clear()

    def _follow(self, before: Version | None) -> None:
        """The selection goes with the turn when the turn moves."""
        encounter = self.session.version.encounter
        fight, earlier = encounter.fight, before and before.encounter.fight
        moved = fight and (
            not earlier or (fight.turn, fight.round) != (earlier.turn, earlier.round)
        )
        if fight and fight.turn and (moved or not self.selected):
            self.select(fight.turn)
        elif not self.selected:
            self.select(next((who.id for who in encounter.characters), None))

    # Commands

    @property
    def actions(self) -> dict[str, Action[...]]:
        return console_commands.all_actions(self)

    def open_line(self, text: str = "") -> None:
        self.mode = CommandLine(self, text)

    def dispatch(self, line: str) -> None:
        console_commands.dispatch(self, line)

    def run(self, line: str, *, picked: bool = False) -> None:
        """Run a command. One that is `picked` from a menu needs the screen to be up to date."""
        seen = None
        if picked or verb_of(line) in _TURN_VERBS:
            seen = self.session.version.digest if time.monotonic() >= self._unread_until else ""
        self.submit(Request(line, seen))

    def submit(self, request: Request) -> None:
        """Leaves the GM's screen idle, or in the mode that the command's outcome calls for."""
        before, own = self.session.version, []
        work = request.work or (lambda draft: commands.run(draft, request.line))
        try:
            own = self.session.change(work, lambda: Dialogue(request.replies), request.seen)
        except Ask as ask:
            self.mode = Asking(self, request, ask)
        except Incomplete as incomplete:
            self.mode = Form.of(self, incomplete.command)
        except Refused as refusal:
            self.unsaved = self.unsaved or isinstance(refusal, NotSaved)
            self._refuse(request, refusal)
        else:
            self.mode, self.unsaved, self.trouble = self.idle, False, ""
            self.conflict = ""
            self.layout.scrolls.clear()
        foreign = self._take_in(before, own)
        if foreign and own:
            self._unread_until = time.monotonic() + _REACTION
        if own and self.session.warning:
            self.notice = (self.session.warning, WARN)
        elif own and own[-1].kind in ("undo", "redo") and self.layout.enlarged:
            self.notice = (own[-1].lines[0].text, BOLD)  # the log that says so is out of sight

    def _refuse(self, request: Request, refusal: Refused) -> None:
        said = f"{refusal} {faults.record(refusal)}" if isinstance(refusal, Fault) else str(refusal)
        if isinstance(refusal, Broken):
            self.trouble = said = _broken(refusal)
        self.notice = (said, WARN if isinstance(refusal, Stale) else BAD)
        self.mode.refused(request, refusal)

    def _take_in(self, before: Version, own: Sequence[Entry] = ()) -> bool:
        """Show all that has happened since `before`. True if someone else did any of it."""
        version = self.session.version
        if self.session.conflict:
            self.conflict, self.session.conflict = self.session.conflict, ""
        if version is before:
            return False
        continues = before.tip and version.tip and self.session.save.journal.holds(before.tip)
        alone = own and own[0].at == before.end
        if continues:
            entries = own if alone else self.session.save.since(before, version)
            self.logbook.add(entries)
        else:
            entries = own
            self.logbook = Logbook(self.session)
        self.alerts += [line.text for e in entries for line in e.lines if line.tone == "alert"]
        self._follow(before)
        if not own and not self.notice[0]:
            self.notice = (self.session.last_change(), SECRET)
        with self._surviving():
            self.mode.moved()
        return not alone

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A plug-in's faulty read-out closes the mode that asked for it, and the fight goes on."""
        try:
            yield
        except Exception as error:
            if self.mode.shows_secrets:  # the players' view must never flip back by itself
                self.mode.leave()
            said = f"That can't be shown ({type(error).__name__}: {error}). Commands still work."
            self.notice = (f"{said} {faults.record(error)}", BAD)

    def poll(self) -> bool:
        """A change is shown one poll after it is noticed, so a key pressed with it is stale."""
        save = self.session.save
        stamp = save.stamp(), disk.stamp(save.journal.path)
        if stamp != self._stamp and not self._noticed:
            self._noticed = True
        elif self._noticed:
            self._stamp, self._noticed = stamp, False
            return self._reload()
        return False

    def _reload(self) -> bool:
        before, had_trouble = self.session.version, self.trouble
        try:
            self.session.catch_up()
            self.trouble = ""
        except Refused as refusal:
            self.trouble = _broken(refusal)
        if self.session.version is not before:
            self.notice = ("", PLAIN) if self.notice[1] != BAD else self.notice
            self._take_in(before)
            if self.session.version.edited and self.session.warning:
                self.notice = (self.session.warning, WARN)
        return self.session.version is not before or self.trouble != had_trouble

    # Input

    def press(self, key: str) -> None:
        self.forecasts.give_way()
        if self.mode.shows_secrets:
            self.alerts, self.notice = [], ("", PLAIN)
        with self._surviving():
            self.mode.press(key)

    def paste(self, text: str) -> None:
        self.mode.paste(text)

    def click(self, x: int, y: int) -> None:
        with self._surviving():
            self.mode.click(x, y)

    def wheel(self, x: int, y: int, rows: int) -> None:
        self.mode.wheel(x, y, rows)

    def close(self) -> None:
        self.forecasts.stop()

    # Drawing

    @property
    def context(self) -> Context:
        enlarged = bool(self.layout.enlarged)
        return Context(self.session.table, self.selected, self.logbook.newest, enlarged)

    def draw(self, width: int, height: int) -> list[Row]:
        with self._surviving():
            if self.forecasts.fault:
                raise self.forecasts.fault
            return self._draw(width, height)
        return self._draw(width, height) if self.mode.shows_secrets else []

    def _draw(self, width: int, height: int) -> list[Row]:
        if not self.mode.shows_secrets:
            return self.mode.body(width, height)
        messages = indented(self._messages(width - 2, max(2, height // 3)))
        foot = self.mode.foot(width)
        foot = [*messages, *foot] if messages or len(foot) > 1 else [[], *foot]
        room = max(3, height - 1 - len(foot))
        if body := self.mode.body(width, room):
            body += self.layout.log(self.context, width, room - len(body), 1 + len(body))
        else:
            body = self.layout.draw(self.context, width, height, room)
        return [self._header(width), *body, *foot][-height:]

    def _messages(self, width: int, most: int) -> list[Row]:
        rows = paragraph(self.notice[0], width, self.notice[1]) if self.notice[0] else []
        if self.trouble and self.trouble != self.notice[0]:
            rows += paragraph(self.trouble, width, BAD)
        if self.conflict:
            rows = paragraph(self.conflict, width, BAD) + rows
        alerts = paragraph(f" {' · '.join(self.alerts)} ", width, ALERT) if self.alerts else []
        if len(alerts) > most:
            alerts[most - 1 :] = [[(" and more: Page Up shows the log ", ALERT)]]
        return alerts + rows[:most]

    @property
    def is_saved(self) -> bool:
        return not (self.unsaved or self.trouble)

    def _header(self, width: int) -> Row:
        table = self.session.table
        dice = table.option("dice")
        state = ("saved", GOOD) if self.is_saved else ("NOT SAVED", BAD)
        if self.conflict and self.is_saved:
            state = ("REPLACED", BAD)
        right = [
            (f"dice: {dice}" if dice != "auto" and width >= 100 else "", DIM),
            ("shared" if width >= 100 and self.session.is_shared else "", DIM),
            (f"Round {table.round}" if table.round else "", BOLD),
            (table.calendar.stamp(table.now) if width >= 56 else "", PLAIN),
            state,
        ]
        left = joined([(f" {self.session.title}", TITLE), (table.game.name, DIM)])
        return spread(left, [(" ", PLAIN), *joined(right), (" ", PLAIN)], width)


def _broken(refusal: Refused) -> str:
    return f"{refusal} This is the last good state. To put it back, type :recover"
