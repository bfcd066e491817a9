"""The players' view inside the GM's console. Only `v` works, so it can face the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..panes.players import draw_view
from ..rows import Row
from .mode import Mode

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


class Flip(Mode):
    shows_secrets = False

    def __init__(self, gm: GMScreen) -> None:
        super().__init__(gm)
        self.moved()

    def moved(self) -> None:
        self._view = self.gm.session.players_view()

    def press(self, key: str) -> None:
        if key == "v":
            self.leave()

    def body(self, width: int, height: int) -> list[Row]:
        return draw_view(self._view, width, height, [("v", "back to the GM's view")])[0]
