"""One clock. Ending a round and waiting a month are the same call."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..model.character import Anyone
from ..model.effect import Effect
from ..table import radiation
from ..values import limits
from ..values.errors import Fault, Refused

if TYPE_CHECKING:
    from ..table.table import Table

_TICK, _LINE, _EXPIRY = range(3)  # the order of things at one instant
_NEVER = 1 << 62


def advance(table: Table, until: int, stop: Callable[[], bool] | None = None) -> None:
    """Move the clock to `until`, or to the first instant after which `stop` is true."""
    _Run(table).to(until, stop)


def catch_up(table: Table) -> None:
    """Wake whatever an action has made due at this very moment."""
    now = table.now
    if any(wakes_at(effect) <= now for who in table.by_id.values() for effect in who.effects):
        advance(table, now)


def expire(table: Table, who: Anyone, effect: Effect) -> None:
    table.end(who, effect)
    _wake(table, who, effect, effect.expire)


def _wake(table: Table, who: Anyone, effect: Effect, run: Callable[[Table, Anyone], None]) -> None:
    try:
        table.wake(who, effect, run)
    except Refused:  # a bad or missing answer, which is no fault of the timer's
        raise
    except Exception as error:
        label = safe_label(effect)
        raise Fault(
            f"{who}'s timer {label} failed ({type(error).__name__}: {error}), so nothing changed. "
            f'To play on without it: clear {who.number} "{label}"'
        ) from error
    table.settle(who)


def safe_label(effect: Effect) -> str:
    """Its label, or its type's name if a faulty plug-in can't give one."""
    try:
        return str(effect.label)
    except Exception:
        return type(effect).__name__


def _ticks(effect: Effect, now: int) -> bool:
    return effect.due is not None and effect.due <= now


def wakes_at(effect: Effect) -> int:
    if effect.paused is not None:
        return _NEVER
    due, ends = effect.due, effect.ends
    if ends is None:
        return _NEVER if due is None else due
    return ends if due is None else min(due, ends)


class _Run:
    """One movement of the clock. It looks only at those to whom something happens."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.steps = 0
        self.dosed_to = dict.fromkeys(table.by_id, table.now)
        self.line_at: dict[int, int] = {}  # when each dose reaches its next line
        self.next_at: dict[int, int] = {}
        self.dice_zones = [zone for zone in table.encounter.zones if zone.rate.dose.units.pools]
        table.changes.settled.update(table.by_id)

    def to(self, until: int, stop: Callable[[], bool] | None) -> None:
        table = self.table
        began = table.now
        self.wake_all_due()
        while table.now < until and not (stop and stop()):
            table.chance.checkpoint((table.now - began) / (until - began))
            next_roll = self.roll_zones()
            self.reschedule()
            soonest = min(until, next_roll, min(self.next_at.values(), default=_NEVER))
            table.encounter.seconds = max(table.now, soonest)
            self.wake_all_due()
        for who in table.by_id.values():
            self.accrue(who)

    def roll_zones(self) -> int:
        """Roll each occupied zone whose period has run out, and say when the next one does."""
        soonest = _NEVER
        for zone in self.dice_zones:
            inside = [who for who in self.table.characters if zone.name in who.zones]
            if all(who.dead for who in inside):
                continue
            if zone.rolled_until <= self.table.now:
                self.count_step()
                radiation.set_rate(self.table, zone)
                for who in inside:
                    self.accrue(who)
                    self.table.settle(who)
            soonest = min(soonest, zone.rolled_until)
        return soonest

    def reschedule(self) -> None:
        table = self.table
        while table.changes.settled:
            who = table.by_id.get(table.changes.settled.pop())
            if who is None:
                continue
            self.accrue(who)
            line = radiation.next_line(table, who) if who.rate else None
            ahead = radiation.seconds_to(line, who, who.rate) if line is not None else 0
            self.line_at[who.id] = table.now + ahead if ahead > 0 else _NEVER
            self.next_at[who.id] = min([self.line_at[who.id], *map(wakes_at, who.effects)])

    def accrue(self, who: Anyone) -> None:
        now = self.table.encounter.seconds
        if elapsed := now - self.dosed_to.get(who.id, now):
            self.dosed_to[who.id] = now
            if who.rate:
                radiation.accrue(who, elapsed)

    def wake_all_due(self) -> None:
        """Ticks first, then dose lines, then expiries, each oldest first."""
        table, now = self.table, self.table.now
        while True:
            self.reschedule()
            bearers = [table.by_id[number] for number, at in self.next_at.items() if at <= now]
            if not bearers:
                return
            self.count_step()
            due = [wake for who in bearers for wake in self.wakes_of(who)]
            phase = min(wake[0] for wake in due)
            for _, _, who, effect in sorted((w for w in due if w[0] == phase), key=lambda w: w[1]):
                self.accrue(who)
                table.changes.settled.add(who.id)
                if effect is None:
                    table.settle(who)
                elif id(effect) in map(id, who.effects) and wakes_at(effect) <= now:
                    self.wake(who, effect)

    def wakes_of(self, who: Anyone) -> list[tuple[int, int, Anyone, Effect | None]]:
        now = self.table.now
        wakes: list[tuple[int, int, Anyone, Effect | None]] = [
            (_TICK if _ticks(effect, now) else _EXPIRY, effect.serial, who, effect)
            for effect in who.effects
            if wakes_at(effect) <= now
        ]
        if self.line_at[who.id] <= now:
            wakes.append((_LINE, who.number, who, None))
        return wakes

    def wake(self, who: Anyone, effect: Effect) -> None:
        if _ticks(effect, self.table.now):
            effect.due = self.table.now + effect.every if effect.every else None
            _wake(self.table, who, effect, effect.tick)
        else:
            expire(self.table, who, effect)

    def count_step(self) -> None:
        self.steps += 1
        if self.steps > limits.STEPS:
            raise Refused(
                f"Over {limits.STEPS:,} things would happen in that time. Wait in shorter parts."
            )
