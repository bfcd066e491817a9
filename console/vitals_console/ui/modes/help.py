"""Help for the game in play: keys, commands and rules."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from ..rows import BOLD, DIM, KEY, PLAIN, TITLE, Row, clip, indented, key_hints, paragraph, wrap
from .page import Page
from .palette import grouped

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen

KEYS = {
    "n Space": "next turn",
    "↑ ↓ j k": "select a character; or type their number",
    "d h p r e": "damage, heal, poison, radiation or an effect, on the one selected",
    "x": "clear an effect from the one selected",
    "m": "medic menu: letters filter, Tab changes the medic",
    "t": "triage: who is in danger, and what would save them",
    "l": "timeline: what is coming",
    "a w i": "add characters, wait, initiative",
    "o": "hold the turn, or step the selected holder in",
    "u U": "undo, redo (also Ctrl+Z, Ctrl+Y)",
    "Tab": "enlarge each pane in turn; PgUp and PgDn scroll it",
    "v": "flip to the players' view, and back",
    ":": "command line: Tab completes, ↑ recalls",
    "Ctrl+P": "list every action; picking one opens its form",
    "Ctrl+O": "switch to another encounter",
    "Esc": "cancel (also Ctrl+C)",
    "qq": "quit; everything is already saved",
}

_GRAMMAR = (
    "WHO is a name, the start of one, a number, Dax,Doc, @side or all. Durations are 3r, 30s, 10m, "
    "2h, 1d, 1w, 1mo or (1d5)h. Add force to override a refusal by the rules, and rolls=49,62 for "
    "dice that are already on the table. A command that lacks an argument opens its form."
)


class Help(Page):
    opened_by = "?"
    _TOPICS = ("Keys", "Commands", "Rules")

    def __init__(self, gm: GMScreen) -> None:
        super().__init__(gm)
        self._turn_to(0)

    def _turn_to(self, topic: int) -> None:
        self._topic = topic % len(self._TOPICS)
        self.title = f"Help · {self.gm.session.game.name} · {self._TOPICS[self._topic]}"
        self.window.scroll = 0

    def press(self, key: str) -> None:
        if key in ("tab", "right", "shift+tab", "left"):
            self._turn_to(self._topic + (1 if key in ("tab", "right") else -1))
        else:
            super().press(key)

    def rows(self, width: int) -> list[Row]:
        return list((self._keys, self._commands, self._rules)[self._topic](width))

    def _keys(self, width: int) -> Iterator[Row]:
        for keys, does in KEYS.items():
            yield from wrap([(clip(keys, 11), KEY), (does, PLAIN)], width, 11)
        yield []
        yield [
            ("Press ", DIM),
            ("Tab", KEY),
            (" for this game's commands, and again for its rules.", DIM),
        ]

    def _commands(self, width: int) -> Iterator[Row]:
        yield from paragraph(_GRAMMAR, width)
        for group, actions in groupby(grouped(self.gm), lambda action: action.group):
            yield from ([], [(group, TITLE)])
            for action in actions:
                yield from wrap([(action.usage, BOLD)], width, 6)
                about = [(" ".join(action.help.split()), PLAIN)]
                if " " in action.example and "{" not in action.example:
                    about.append((f" Try: {action.example}", DIM))
                yield from indented(wrap(about, width - 2), 2)

    def _rules(self, width: int) -> Iterator[Row]:
        table = self.gm.session.table
        for line in table.game.help.splitlines():
            heading = line.startswith("#")
            yield from paragraph(line.lstrip("# "), width, TITLE if heading else PLAIN)
        yield from ([], [("Options", TITLE)])
        for name, option in table.game.all_options.items():
            setting = [
                (f"{name}={table.option(name)}", BOLD),
                (f" ({', '.join(option.choices)}) ", DIM),
            ]
            yield from wrap([*setting, (option.help, PLAIN)], width, 2)

    def foot(self, width: int) -> list[Row]:
        following = self._TOPICS[(self._topic + 1) % len(self._TOPICS)].lower()
        return [
            key_hints([("Tab", following), ("↑ ↓ PgUp PgDn", "scroll"), ("Esc", "closes")], width)
        ]
