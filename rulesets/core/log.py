"""What a command did, told once for the GM and once for the players.

The two accounts are kept apart from the start, so nothing secret has to be taken out of one.
"""

from collections import defaultdict
from collections.abc import Hashable
from typing import Literal

from msgspec import Struct

from .text import figure

Tone = Literal["", "alert", "quiet"]

_WORTH_LISTING = 3  # alike lines; more are summed up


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


class _Event(Struct, frozen=True, gc=False):
    at: int
    said: str | Amount
    tone: Tone
    group: Hashable
    gist: str


class Account:
    """The lines of one command for one audience. Routine repeats are summed up."""

    def __init__(self) -> None:
        self._events: list[_Event] = []
        # A new alert about someone starts a new chapter, so no sum runs across their fall.
        self._chapter: defaultdict[int, int] = defaultdict(int)
        self._alerts: set[str] = set()

    def add(self, at: int, text: str, tone: Tone, about: int, gist: str = "") -> None:
        """`gist` is what the line shares with its repeats, if that is not all of it."""
        gist = gist or text
        if tone == "alert" and text not in self._alerts:
            self._alerts.add(text)
            self._chapter[about] += 1
        self._events.append(_Event(at, text, tone, (gist, self._chapter[about]), gist))

    def tally(self, at: int, amount: Amount, about: int) -> None:
        group = (amount.wording, self._chapter[about])
        self._events.append(_Event(at, amount, "", group, amount.wording))

    def lines(self) -> list[Line]:
        groups: defaultdict[Hashable, list[_Event]] = defaultdict(list)
        for event in self._events:
            groups[event.group].append(event)
        moments = {group: len({event.at for event in alike}) for group, alike in groups.items()}
        return [
            Line(text, event.at, event.tone)
            for event in self._events
            if (text := _wording(event, groups[event.group], moments[event.group]))
        ]


def _wording(event: _Event, alike: list[_Event], moments: int) -> str:
    """The event's line. A summary stands where the last of its events would."""
    if isinstance(event.said, str) and moments <= _WORTH_LISTING:
        return event.said
    if event is not alike[-1]:
        return ""
    if not (amounts := [other.said for other in alike if isinstance(other.said, Amount)]):
        return f"{event.gist} ({moments} times)"
    first, last = amounts[0].change, amounts[-1].change
    change = (first[0], last[1]) if first and last else None
    return Amount(event.gist, sum(amount.value for amount in amounts), change).text(len(amounts))
