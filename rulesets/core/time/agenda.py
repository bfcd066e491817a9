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
_PHASE_AND_AGE = itemgetter(0, 1)

Wake = tuple[int, int, Anyone, Effect | None]  # phase, age, bearer; a dose line has no effect


class Agenda:
    """A dose is brought up to date only when something may read it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # These three are by id.
        self._dosed_to: dict[int, int] = {}  # the moment that each rising dose is reckoned up to
        self._line_at: dict[int, int] = {}  # when each of those reaches its next line
        self._next_at: dict[int, int] = {}  # when anything next happens to them
        # A heap of moments and ids. An entry that differs from `_next_at` is stale, and skipped.
        self._queue: list[tuple[int, int]] = []
        self._to_book: dict[int, Anyone] = {}

    def accrue(self, who: Anyone, now: int) -> None:
        dosed_to = self._dosed_to.get(who.id, now)
        if dosed_to < now:
            self._dosed_to[who.id] = now
            radiation.accrue(who, now - dosed_to)

    def accrue_all(self, now: int) -> None:
        for whose in self._dosed_to:
            self.accrue(self._table.by_id[whose], now)

    def take_in(self, who: Anyone, now: int) -> None:
        """Plan afresh for someone who has just been settled, and so has no line left behind."""
        if who.zones or who.id in self._dosed_to:
            if self._dosed_to.setdefault(who.id, now) < now:  # mostly it is up to date
                self.accrue(who, now)
            self._line_at[who.id] = self._moment_of_next_line(who, now)
        self._to_book[who.id] = who

    def _moment_of_next_line(self, who: Anyone, now: int) -> int:
        line = radiation.next_line(self._table, who) if who.rate else None
        ahead = 0 if line is None else radiation.seconds_to(line, who, who.rate)
        return now + ahead if ahead > 0 else NEVER

    def soonest(self) -> int:
        while self._to_book:
            _, who = self._to_book.popitem()
            self._book(who)
        while self._queue:
            moment, whose = self._queue[0]
            if self._next_at[whose] == moment:
                return moment
            heappop(self._queue)
        return NEVER

    def _book(self, who: Anyone) -> None:
        soonest = self._line_at.get(who.id, NEVER)
        for effect in who.effects:
            due = effect.due
            if due is not None and due < soonest and effect.paused is None:
                soonest = due
            ends = effect.ends
            if ends is not None and ends < soonest and effect.paused is None:
                soonest = ends
        if self._next_at.get(who.id, NEVER) != soonest:
            self._next_at[who.id] = soonest
            heappush(self._queue, (soonest, who.id))

    def take_due(self, now: int) -> list[Wake]:
        """Those of the earliest phase, oldest first. They may change the rest, which must wait."""
        wakes: list[Wake] = []
        queue = self._queue
        while queue and queue[0][0] <= now:
            moment, whose = heappop(queue)
            if self._next_at[whose] == moment:
                self._next_at[whose] = NEVER
                who = self._table.by_id[whose]
                self._to_book[whose] = who
                self._collect(who, now, wakes)
        if len(wakes) > 1:
            wakes.sort(key=_PHASE_AND_AGE)
            earliest = wakes[0][0]
            wakes = [wake for wake in wakes if wake[0] == earliest]
        return wakes

    def _collect(self, who: Anyone, now: int, wakes: list[Wake]) -> None:
        for effect in who.effects:
            due = effect.due
            if due is not None and due <= now:
                if effect.paused is None:
                    wakes.append((_TICK, effect.serial, who, effect))
            elif effect.ends is not None and effect.ends <= now and effect.paused is None:
                wakes.append((_EXPIRY, effect.serial, who, effect))
        if self._line_at.get(who.id, NEVER) <= now:
            wakes.append((_LINE, who.number, who, None))
