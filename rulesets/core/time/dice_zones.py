"""Zones whose rates are dice, which the clock rolls again as each period ends."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from ..model.character import Anyone
from ..model.encounter import Zone
from ..table import radiation

if TYPE_CHECKING:
    from ..table.table import Table

_AHEAD = 8  # a forecast is at least this many times as far ahead as the periods that it joins
_MOST_DICE = 256  # in one roll for them all


class DiceZones:
    """A month has tens of thousands of rolls, so what one roll finds out is kept for the next."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._began = table.now
        self.all = [zone for zone in table.encounter.zones if zone.rate.dose.units.pools]
        self._occupied: list[Zone] | None = None
        self._idle_rolls: set[Hashable] = set()  # those that change nobody's own rate

    def forget(self) -> None:
        """Someone has changed, and so may have died, left, or lost a shield."""
        self._occupied = None
        self._idle_rolls.clear()

    def occupied(self) -> list[Zone]:
        if self._occupied is None:
            self._occupied = [zone for zone in self.all if self._living_in(zone)]
        return self._occupied

    def roll(self, zone: Zone) -> list[Anyone]:
        """Returns those whose own rate it changes. Behind good shields that is seldom anyone."""
        radiation.set_rate(self._table, zone, self._periods_at_once(zone))
        roll = (zone.name, *[each.per_hour.as_integer_ratio() for each in self.all])
        if roll in self._idle_rolls:
            return []
        inside = self._living_in(zone)
        affected = [who for who in inside if radiation.rate_of(self._table, who) != who.rate]
        if not affected:
            self._idle_rolls.add(roll)
        return affected

    def _periods_at_once(self, zone: Zone) -> int:
        """Play rolls for each period. A forecast rolls for several, once it is far enough ahead.

        The dose that they add up to has the same odds, and only its timing among them is lost.
        """
        table = self._table
        if not table.chance.is_imagined:
            return 1
        periods_gone = (table.now - self._began) // table.seconds(zone.rate.period)
        dice = zone.rate.dose.units
        dice_in_all = sum(pool.dice for pool in dice.pools)
        periods = 1
        while 2 * periods * _AHEAD <= periods_gone and 2 * periods * dice_in_all <= _MOST_DICE:
            periods *= 2
        adds_up = periods > 1 and dice.scale == 1 and dice.low >= 0
        return periods if adds_up and all(map(self._feels_all_alike, self._living_in(zone))) else 1

    def _feels_all_alike(self, who: Anyone) -> bool:
        """A shield that stops the low rolls but not the high ones makes an average misleading."""
        lowest, highest = radiation.range_of_rates(self._table, who)
        return bool(lowest) or not highest

    def _living_in(self, zone: Zone) -> list[Anyone]:
        everyone = self._table.encounter.characters
        return [who for who in everyone if zone.name in who.zones and not (who.dead or who.marker)]
