"""The players' view inside the GM's console. Only one key works, so it can face the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..frame import Frame
from ..panes.players import frame_of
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
        if self.gm.keys.means(key, "players"):
            self.leave()

    def whole_frame(self, width: int) -> Frame:
        return frame_of(
            self._view, width, [(self.gm.keys.label("players"), "back to the GM's view")]
        )
