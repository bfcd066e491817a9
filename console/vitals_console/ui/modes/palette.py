"""A searchable list of every action. Picking one opens its form."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulesets.core.language.actions import Action

from ..rows import BOLD, PLAIN, Row, clip, key_hints, marked
from ..widgets.frames import Window, box
from ..widgets.picker import Picker
from .form import Form
from .menu import Menu

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


def grouped(gm: GMScreen) -> list[Action[...]]:
    actions = list(gm.actions.values())
    groups = list(dict.fromkeys(action.group for action in actions))
    return sorted(actions, key=lambda action: groups.index(action.group))


class Palette(Menu[Action[...]]):
    def __init__(self, gm: GMScreen) -> None:
        picker = Picker(grouped(gm), lambda a: (a.verb, f"{a.group} {a.help}"), lambda a: a.group)
        super().__init__(gm, picker)

    def press(self, key: str) -> None:
        if self.picker.filter or not key.isdigit():  # its rows have no digits to pick them by
            super().press(key)

    def pick(self, item: Action[...]) -> None:
        if item.parameters or item.pairs:
            self.gm.mode = Form(self.gm, item, {})
        else:
            self.leave()
            self.gm.dispatch(item.verb)

    def body(self, width: int, height: int) -> list[Row]:
        def row(action: Action[...], index: int, current: bool) -> Row:
            verb = (clip(action.verb, 11), marked(BOLD, current))
            return [verb, (f" {action.summary}", PLAIN)]

        window = Window(width - 4, height - 2)
        return box("Actions", self.picker.rows(window, row), window)

    def foot(self, width: int) -> list[Row]:
        hints = [("↑ ↓", "move"), ("Enter", "opens its form"), ("Esc", "closes")]
        return [self.filter_row(), key_hints(hints, width)]
