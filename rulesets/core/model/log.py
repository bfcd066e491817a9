"""The lines of the log."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from ..values.text import figure

# The players' feed leaves out bookkeeping, and tells of several arrivals in one line.
Tone = Literal["", "alert", "quiet", "bookkeeping", "arrival"]

IS_HERE = " is here"  # follows the name in an arrival's line


class Line(Struct, array_like=True, frozen=True):
    """`text` holds characters' ids. Names are filled in when it is drawn, so aliases hold."""

    text: str
    at: int
    tone: Tone = ""
    working: str = ""  # the rolls and sums behind it, which a screen may play down

    @property
    def in_full(self) -> str:
        return f"{self.text} · {self.working}" if self.working else self.text

    def reworded(self, reword: Callable[[str], str]) -> "Line":
        return Line(reword(self.text), self.at, self.tone, self.working and reword(self.working))


Change = tuple[int, int]  # a figure before and after


def changing(change: Change) -> str:
    return " → ".join(map(figure, change))


class Amount(Struct, frozen=True, gc=False):
    """A number that adds up over a wait: `wording` has `{}` where it goes."""

    wording: str
    value: int
    change: Change | None = None

    def text(self, times: int = 1) -> str:
        notes = [f"{times} times"] if times > 1 else []
        notes += [changing(self.change)] if self.change else []
        said = self.wording.replace("{}", str(self.value), 1)
        return f"{said} ({', '.join(notes)})" if notes else said
