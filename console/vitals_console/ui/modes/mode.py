"""What the GM's screen asks of a mode."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulesets.core import Refused
from rulesets.core.table.chance import Question

from ...storage.draft import Draft
from ..rows import Row

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


@dataclass(frozen=True)
class Request:
    """A command on its way through any questions that it raises."""

    line: str
    seen: str | None = None  # the digest of the save that it must still find
    replies: Sequence[tuple[Question, str]] = ()
    work: Callable[[Draft], None] | None = None  # in place of the line, for what can't be typed

    def answered(self, question: Question, reply: str) -> Request:
        return replace(self, replies=[*self.replies, (question, reply)])


class Mode:
    shows_secrets = True  # False gives the mode the whole screen, with nothing of the GM's on it

    def __init__(self, gm: GMScreen) -> None:
        self.gm = gm

    def press(self, key: str) -> None:
        raise NotImplementedError

    def foot(self, width: int) -> list[Row]:
        """The bottom rows of the screen."""
        return []

    def body(self, width: int, height: int) -> list[Row]:
        """Rows that take the panes' place, if any. The log fills what they leave."""
        return []

    def paste(self, text: str) -> None:
        pass

    def click(self, x: int, y: int) -> None:
        pass

    def wheel(self, x: int, y: int, rows: int) -> None:
        pass

    def refused(self, request: Request, refusal: Refused) -> None:
        """A command was refused, and the screen shows why. A mode stays open unless it says not."""

    def moved(self) -> None:
        """The encounter has changed under this mode."""

    def leave(self) -> None:
        self.gm.forecasts.stop()
        self.gm.mode = self.gm.idle
