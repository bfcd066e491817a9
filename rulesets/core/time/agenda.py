"""What is due, and when, during one movement of the clock."""

from __future__ import annotations

from heapq import heappop, heappush
from operator import itemgetter
from typing import TYPE_CHECKING

from ..model.character import Anyone
from ..model.effect import Effect
from ..table import radiation

if TYPE_CHECKING:
    from ..table.table import Table

NEVER = 1 << 62

_TICK, _LINE, _EXPIRY = range(3)  # the order of things at one instant
_TAKEN = -NEVER
_PHASE_AND_AGE = itemgetter(0, 1)

Wake = tuple[int, int, Anyone, Effect | None]  # phase, age, bearer; a dose line has no effect


class Agenda:
    """A dose is brought up to date only when something may read it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._dosed_to = dict.fromkeys(table.by_id, table.now)
        self._line_at: dict[int, int] = {}  # when each dose reaches its next line
        self._next_at: dict[int, int] = {}
        self._queue: list[tuple[int, int]] = []  # moments and ids, less any that `_next_at` belies
        self._to_book: dict[int, Anyone] = {}

    def accrue(self, who: Anyone, now: int) -> None:
        if elapsed := now - self._dosed_to.get(who.id, now):
            self._dosed_to[who.id] = now
            radiation.accrue(who, elapsed)

    def find_next_line(self, who: Anyone, now: int) -> None:
        """For someone who has just been settled, and so has no line left behind them."""
        self.accrue(who, now)
        line = radiation.next_line(self._table, who) if who.zones and who.rate else None
        ahead = 0 if line is None else radiation.seconds_to(line, who, who.rate)
        self._line_at[who.id] = now + ahead if ahead > 0 else NEVER
        self._to_book[who.id] = who

    def soonest(self) -> int:
        while self._to_book:
            self._book(self._to_book.popitem()[1])
        while self._queue:
            moment, whose = self._queue[0]
            if self._next_at[whose] == moment:
                return moment
            heappop(self._queue)
        return NEVER

    def _book(self, who: Anyone) -> None:
        soonest = self._line_at[who.id]
        for effect in who.effects:
            if effect.paused is None:
                if effect.due is not None and effect.due < soonest:
                    soonest = effect.due
                if effect.ends is not None and effect.ends < soonest:
                    soonest = effect.ends
        if self._next_at.get(who.id) != soonest:
            self._next_at[who.id] = soonest
            heappush(self._queue, (soonest, who.id))

    def take_due(self, now: int) -> list[Wake]:
        """In order. Whatever the clock leaves of it is offered again."""
        due: list[Wake] = []
        while self._queue and self._queue[0][0] <= now:
            moment, whose = heappop(self._queue)
            if self._next_at[whose] != moment:
                continue
            self._next_at[whose] = _TAKEN
            who = self._to_book[whose] = self._table.by_id[whose]
            for effect in who.effects:
                if effect.paused is not None:
                    continue
                if effect.due is not None and effect.due <= now:
                    due.append((_TICK, effect.serial, who, effect))
                elif effect.ends is not None and effect.ends <= now:
                    due.append((_EXPIRY, effect.serial, who, effect))
            if self._line_at[whose] <= now:
                due.append((_LINE, who.number, who, None))
        if len(due) > 1:
            due.sort(key=_PHASE_AND_AGE)
        return due
