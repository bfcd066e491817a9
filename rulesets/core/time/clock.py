"""One clock. Ending a round and waiting a month are the same call."""

from __future__ import annotations

from collections.abc import Callable
from operator import itemgetter
from typing import TYPE_CHECKING

from ..model.character import Anyone
from ..model.effect import Effect
from ..table import radiation
from ..values import limits
from ..values.errors import Fault, Refused
from .dice_zones import DiceZones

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
    for who in table.by_id.values():
        for effect in who.effects:
            if wakes_at(effect) <= now:
                advance(table, now)
                return


def expire(table: Table, who: Anyone, effect: Effect) -> None:
    table.end(who, effect)
    _wake(table, who, effect, effect.expire)
    table.settle(who)


def _tick(table: Table, who: Anyone, effect: Effect, now: int) -> None:
    effect.due = now + effect.every if effect.every else None
    _wake(table, who, effect, effect.tick)
    if not effect.settles_its_ticks:
        table.settle(who)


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


def safe_label(effect: Effect) -> str:
    """Its label, or its type's name if a faulty plug-in can't give one."""
    try:
        return str(effect.label)
    except Exception:
        return type(effect).__name__


def wakes_at(effect: Effect) -> int:
    if effect.paused is not None:
        return _NEVER
    due, ends = effect.due, effect.ends
    if ends is None:
        return _NEVER if due is None else due
    return ends if due is None else min(due, ends)


_Wake = tuple[int, int, Anyone, Effect | None]  # phase, seniority, bearer; no effect for a line
_IN_ORDER = itemgetter(0, 1)


class _Run:
    """One movement of the clock. It looks only at those to whom something happens."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.steps = 0
        self.dosed_to = dict.fromkeys(table.by_id, table.now)
        self.line_at: dict[int, int] = {}  # when each dose reaches its next line
        self.next_at: dict[int, int] = {}
        self.soonest = _NEVER  # of `next_at`
        self.woken: dict[int, Anyone] = {}  # since `next_at` was brought up to date
        self.zones = DiceZones(table)
        table.changes.settled.update(table.by_id)

    def to(self, until: int, stop: Callable[[], bool] | None) -> None:
        encounter = self.table.encounter
        checkpoint = self.table.chance.checkpoint
        began = now = encounter.seconds
        self.wake_all_due(now)
        while now < until and not (stop and stop()):
            checkpoint((now - began) / (until - began))
            next_roll = self.roll_zones(now) if self.zones.all else _NEVER
            now = encounter.seconds = max(now, min(until, next_roll, self.soonest))
            self.wake_all_due(now)
        for who in self.table.by_id.values():
            self.accrue(who, now)

    def roll_zones(self, now: int) -> int:
        """Roll each occupied zone whose period has run out, and say when the next one does."""
        next_roll = _NEVER
        for zone in self.zones.occupied():
            if zone.rolled_until <= now:
                self.count_step()
                for who in self.zones.roll(zone):
                    self.accrue(who, now)
                    self.table.settle(who)
            next_roll = min(next_roll, zone.rolled_until)
        self.reschedule(now)
        return next_roll

    def reschedule(self, now: int) -> None:
        """Find when each one who has been woken or settled is next due."""
        settled = self.table.changes.settled
        if settled:
            self.zones.forget()
            for who in filter(None, map(self.table.by_id.get, settled)):
                self.line_at[who.id] = self.next_line_at(who, now)
                self.woken[who.id] = who
            settled.clear()
        if self.woken:
            for who in self.woken.values():
                self.next_at[who.id] = _first_wake(who, self.line_at[who.id])
            self.woken.clear()
            self.soonest = min(self.next_at.values())

    def next_line_at(self, who: Anyone, now: int) -> int:
        self.accrue(who, now)
        line = radiation.next_line(self.table, who) if who.zones and who.rate else None
        ahead = 0 if line is None else radiation.seconds_to(line, who, who.rate)
        return now + ahead if ahead > 0 else _NEVER

    def accrue(self, who: Anyone, now: int) -> None:
        if elapsed := now - self.dosed_to.get(who.id, now):
            self.dosed_to[who.id] = now
            radiation.accrue(who, elapsed)

    def wake_all_due(self, now: int) -> None:
        """Ticks first, then dose lines, then expiries, each oldest first."""
        self.reschedule(now)
        while self.soonest <= now:
            self.count_step()
            due = self.all_due(now)
            first_phase = due[0][0]
            for phase, _, who, effect in due:
                if phase == first_phase:
                    self.wake(who, effect, now)
            self.reschedule(now)

    def all_due(self, now: int) -> list[_Wake]:
        due: list[_Wake] = []
        for bearer, moment in self.next_at.items():
            if moment > now:
                continue
            who = self.table.by_id[bearer]
            for effect in who.effects:
                if wakes_at(effect) <= now:
                    due.append((_phase_of(effect, now), effect.serial, who, effect))
            if self.line_at[bearer] <= now:
                due.append((_LINE, who.number, who, None))
        return sorted(due, key=_IN_ORDER)

    def wake(self, who: Anyone, effect: Effect | None, now: int) -> None:
        """An earlier wake at this instant may have ended the effect, or put it off."""
        table = self.table
        self.accrue(who, now)
        self.woken[who.id] = who
        if effect is None:
            table.settle(who)
        elif id(effect) in map(id, who.effects) and wakes_at(effect) <= now:
            if _phase_of(effect, now) == _TICK:
                _tick(table, who, effect, now)
            else:
                expire(table, who, effect)

    def count_step(self) -> None:
        self.steps += 1
        if self.steps > limits.STEPS:
            raise Refused(
                f"Over {limits.STEPS:,} things would happen in that time. Wait in shorter parts."
            )


def _first_wake(who: Anyone, line_at: int) -> int:
    soonest = line_at
    for effect in who.effects:
        moment = wakes_at(effect)
        if moment < soonest:
            soonest = moment
    return soonest


def _phase_of(effect: Effect, now: int) -> int:
    return _TICK if effect.due is not None and effect.due <= now else _EXPIRY
