"""A page to read and scroll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..keys import CANCEL
from ..rows import Row
from ..widgets.frames import Window, box
from .mode import Mode

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


class Page(Mode):
    title = ""
    opened_by = ""  # this key closes it too

    def __init__(self, gm: GMScreen) -> None:
        super().__init__(gm)
        self.window = Window(0, 0, scroll=0)

    def rows(self, width: int) -> list[Row]:
        raise NotImplementedError

    def press(self, key: str) -> None:
        page = max(1, self.window.height - 1)
        steps = {"down": 1, "j": 1, "up": -1, "k": -1, "pagedown": page, " ": page, "pageup": -page}
        steps |= {"home": -self.window.total, "end": self.window.total}
        if key in (*CANCEL, "q", self.opened_by):
            self.leave()
        elif key in steps:
            self.wheel(0, 0, steps[key])

    def wheel(self, x: int, y: int, rows: int) -> None:
        self.window.scroll = self.window.top + rows

    def body(self, width: int, height: int) -> list[Row]:
        self.window.width, self.window.height = width - 4, height - 2
        return box(self.title, self.window.view(self.rows(width - 4)), self.window)
