"""The keys of the idle console."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from rulesets.core import Refused, handle

from ...session.commands.history import NotYours
from ..keys import CANCEL
from ..rows import DIM, WARN, Row, key_hints
from . import console_commands
from .line import CommandLine
from .mode import Mode, Request
from .palette import Palette

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen

_RUNS = {"n": "next", " ": "next", "U": "redo", "ctrl+y": "redo"}
_ON_SELECTED = {
    "d": "damage",
    "h": "heal",
    "p": "poison",
    "r": "expose",
    "e": "effect",
    "x": "clear",
}
_OPENS_LINE = {"a": "add ", "w": "wait ", ":": ""}
_OPENS: dict[str, Callable[[GMScreen], None]] = {
    "m": console_commands.medic,
    "t": console_commands.triage,
    "l": console_commands.timeline,
    "v": console_commands.players,
    "ctrl+o": console_commands.open_,
    "?": console_commands.help_,
    "f1": console_commands.help_,
}
_STEPS = {"down": 1, "j": 1, "right": 1, "up": -1, "k": -1, "left": -1}


class Hotkeys(Mode):
    def __init__(self, gm: GMScreen) -> None:
        super().__init__(gm)
        self._digits = ""
        self._armed = ""  # the key that acts if it is pressed again at once
        self._armed_on = ""  # the save that it was pressed on

    def press(self, key: str) -> None:
        gm, layout = self.gm, self.gm.layout
        key = {"ctrl+z": "u"}.get(key, key)
        digits, self._digits = self._digits, ""
        again, self._armed = self._armed == key, ""
        if key in _RUNS:
            gm.run(_RUNS[key])
        elif key in _STEPS:
            self._step(_STEPS[key])
        elif key.isascii() and key.isdigit():
            self._select_number(digits, key)
        elif key in _ON_SELECTED:
            name = f"{handle(gm.selected)} " if gm.selected else ""
            gm.mode = CommandLine(gm, f"{_ON_SELECTED[key]} {name}")
        elif key in _OPENS_LINE:
            gm.mode = CommandLine(gm, _OPENS_LINE[key])
        elif key in _OPENS:
            _OPENS[key](gm)
        elif key == "u":
            confirmed = again and self._armed_on == gm.session.version.digest
            gm.run("undo force" if confirmed else "undo")
        elif key == "o":
            self._hold()
        elif key == "i":
            rescoring = gm.session.table.round and gm.selected
            gm.mode = CommandLine(gm, f"init {handle(rescoring)}=" if rescoring else "init ")
        elif key == "ctrl+p":
            gm.mode = Palette(gm)
        elif key in ("tab", "shift+tab"):
            layout.enlarge(1 if key == "tab" else -1)
        elif key in ("pageup", "pagedown"):
            self._page(-1 if key == "pageup" else 1)
        elif key == "q":
            gm.host.done, self._armed = again, key
            saved = " Everything is saved." if gm.is_saved else ""
            gm.notice = (f"Press q again to quit.{saved}", WARN)
        elif key in CANCEL:
            layout.enlarged = None
            gm.notice = ("To quit, press q twice." if key == "ctrl+c" else "", DIM)

    def _step(self, by: int) -> None:
        numbers = [who.id for who in self.gm.session.version.encounter.characters]
        if self.gm.selected_id in numbers:
            self.gm.select(numbers[(numbers.index(self.gm.selected_id) + by) % len(numbers)])
        elif numbers:
            self.gm.select(numbers[0])

    def _select_number(self, earlier: str, digit: str) -> None:
        """Digits build a number for as long as someone's begins so; then they start a new one."""
        encounter = self.gm.session.version.encounter
        selected = self.gm.selected
        if selected and str(selected.number) != earlier:  # a click or a turn came between
            earlier = ""
        # The departed count, so that 11 never means 1 once number 11 has left.
        given_out = [str(who.number) for who in encounter.everyone_ever().values() if who.number]
        builds = any(number.startswith(earlier + digit) for number in given_out)
        self._digits = earlier + digit if builds else digit
        ids = {str(who.number): who.id for who in encounter.characters}
        # With no such number nobody is selected, so the keys that follow hit nobody by mistake.
        self.gm.select(ids.get(self._digits))
        if not self.gm.selected:
            self.gm.notice = (f"Nobody has the number {self._digits}.", WARN)

    def _hold(self) -> None:
        table, who = self.gm.session.table, self.gm.selected
        holding = table.encounter.fight.holding if table.encounter.fight else []
        if who and who.id in holding:
            self.gm.run(f"act {handle(who)}")
        elif who and table.acting and who is not table.acting:
            instead = f"To have {table.acting.name} hold, press {table.acting.number} and then o."
            self.gm.notice = (f"{who.name} is neither acting nor holding. {instead}", WARN)
        else:
            self.gm.run("hold")

    def _page(self, direction: int) -> None:
        layout = self.gm.layout
        if not layout.enlarged:
            layout.enlarged = "log" if direction < 0 else None
        elif placed := layout.placed.get(layout.enlarged):
            layout.scroll(layout.enlarged, direction * max(1, placed.window.height - 1))

    def refused(self, request: Request, refusal: Refused) -> None:
        if isinstance(refusal, NotYours):
            self._armed, self._armed_on = "u", self.gm.session.version.digest
            self.gm.notice = (f"{refusal.whose} Press u again to undo it.", WARN)

    def paste(self, text: str) -> None:
        self.gm.mode = CommandLine(self.gm)
        self.gm.mode.paste(text)

    def click(self, x: int, y: int) -> None:
        layout = self.gm.layout
        if layout.pane_at(x, y) == "initiative":
            placed = layout.placed["initiative"]
            everyone = self.gm.session.version.encounter.characters
            if y >= placed.y and (index := placed.window.top + y - placed.y) < len(everyone):
                self.gm.select(everyone[index].id)
                layout.scrolls["initiative"] = placed.window.top
        elif layout.pane_at(x, y) == "medic":
            console_commands.medic(self.gm)

    def wheel(self, x: int, y: int, rows: int) -> None:
        layout = self.gm.layout
        if (name := layout.pane_at(x, y)) == "log" and not layout.enlarged:
            self._page(rows)
        elif name:
            layout.scroll(name, rows)

    def foot(self, width: int) -> list[Row]:
        encounter = self.gm.session.version.encounter
        hints = [("n", "next") if encounter.fight else ("i", "start fight")]
        hints += [("d", "damage"), ("p", "poison"), ("m", "medic"), ("u", "undo"), (":", "command")]
        hints += [
            ("t", "triage"),
            ("r", "radiation"),
            ("a", "add"),
            ("w", "wait"),
            ("l", "timeline"),
        ]
        hints += [("h", "heal"), ("e", "effect"), ("o", "hold"), ("v", "players"), ("qq", "quit")]
        if not encounter.fight:
            hints.insert(0, hints.pop(hints.index(("a", "add"))))
        if self.gm.layout.enlarged:
            hints[:0] = [("Tab", "next pane"), ("PgUp PgDn", "scroll"), ("Esc", "all panes")]
        return [key_hints([*hints, ("?", "help")], width)]
