"""The lines of the log."""

from typing import Literal

from msgspec import Struct

from ..values.text import figure

Tone = Literal["", "alert", "quiet"]


class Line(Struct, array_like=True, frozen=True):
    """`text` holds characters' ids. Names are filled in when it is drawn, so aliases hold."""

    text: str
    at: int
    tone: Tone = ""


class Amount(Struct, frozen=True, gc=False):
    """A number that adds up over a wait: `wording` has `{}` where it goes."""

    wording: str
    value: int
    change: tuple[int, int] | None = None

    def text(self, times: int = 1) -> str:
        notes = [f"{times} times"] if times > 1 else []
        notes += [" → ".join(map(figure, self.change))] if self.change else []
        said = self.wording.replace("{}", str(self.value), 1)
        return f"{said} ({', '.join(notes)})" if notes else said
