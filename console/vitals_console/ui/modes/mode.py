"""What the GM's screen asks of a mode."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulesets.core import Refused

from ..command_worker import Request
from ..frame import Draw, Frame, Listing, Spot
from ..rows import Hint, Row

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


class Mode:
    shows_secrets = True
    shows_log = True
    aloud = ""  # what the players are told of a roll that it is waiting for
    prompt: str | None = None  # as in a `Frame`

    def __init__(self, gm: GMScreen) -> None:
        self.gm = gm
        self.opened_on = gm.session.version.digest

    @property
    def is_stale(self) -> bool:
        """Whether the save has changed since this mode opened."""
        return self.opened_on != self.gm.session.version.digest

    def press(self, key: str) -> None:
        raise NotImplementedError

    def body(self) -> Draw | Listing | None:
        """What takes the panes' place, if anything does."""
        return None

    def notes(self, width: int) -> list[Row]:
        """Rows for just above the line."""
        return []

    def hints(self) -> Sequence[Hint]:
        return []

    def whole_frame(self, width: int) -> Frame:
        """In place of all those, for a mode that shows no secrets."""
        return Frame()

    def paste(self, text: str) -> None:
        if self.prompt:
            self.gm.host.stage.line.put(text.strip())

    def click(self, spot: Spot) -> None:
        pass

    def wheel(self, spot: Spot, rows: int) -> None:
        pass

    def refused(self, request: Request, refusal: Refused) -> None:
        """A command was refused, and the screen shows why. A mode stays open unless it says not."""

    def moved(self) -> None:
        """The encounter has changed under this mode."""

    def leave(self) -> None:
        self.gm.forecasts.stop()
        self.gm.mode = self.gm.idle
