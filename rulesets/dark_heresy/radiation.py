"""Radiation, which acts as a poison. The game has no dose rule, so all of this is a stand-in."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rulesets.core import Catalogue, Duration, Entry, Table, signed

from .poison import Exposure, Poison, Toxin
from .sheet import Acolyte
from .toxins import MOST_X, STRONGEST, Blend, Speed

_Strength = Annotated[int, Meta(ge=-STRONGEST, le=STRONGEST)]
_LINES_SHOWN = 7


class Sickness(Entry, frozen=True, kw_only=True):
    every: Annotated[int, Meta(ge=1)]  # rad
    speed: Speed
    duration: Duration
    first: _Strength
    further: _Strength
    worst: _Strength

    def strength(self, multiple: int) -> int:
        return max(self.worst, self.first + self.further * (multiple - 1))


SICKNESS = Catalogue("radiation", Sickness)


def take_as_history(who: Acolyte) -> None:
    """A dose that is written on the sheet was taken long ago, and brings no poison now."""
    who.sheet.rads_settled = int(who.rads)


def settle(table: Table, who: Acolyte) -> None:
    rule, earlier = table.read(SICKNESS), who.sheet.rads_settled
    rads = who.sheet.rads_settled = int(who.rads)
    multiple = rads // rule.every
    if (passed := multiple - earlier // rule.every) <= 0:
        return
    said = f"{who}'s dose acts as a poison{' (stand-in)' * rule.stand_in}"
    table.log(f"{said}: {multiple * rule.every} rad", secret=True, gist=said)
    Exposure(
        Blend(f"lethal({min(passed, MOST_X)})"),
        "radiation",
        radiation=True,
        strength=rule.strength(multiple),
        duration=rule.duration,
        covert=True,
    ).begin(table, who, rule.speed)


def lines(table: Table) -> range:
    every = table.read(SICKNESS).every
    return range(every, every * _LINES_SHOWN + 1, every)


def next_line(table: Table, who: Acolyte) -> int:
    every = table.read(SICKNESS).every
    return (int(who.rads) // every + 1) * every


def notes(table: Table, who: Acolyte) -> Iterator[str]:
    if who.dead:
        return
    doses = [dose for dose in who.effects_of(Toxin) if dose.radiation]
    if held := sum(dose.holds("t") for dose in doses):
        yield f"sickness holds {held} Toughness"
    if coming := [dose.due_in(table.now) or 0 for dose in doses if not isinstance(dose, Poison)]:
        yield f"Toughness test in {table.calendar.span(min(coming))}"
    if who.rads or who.zones:
        rule, line = table.read(SICKNESS), next_line(table, who)
        strength = signed(rule.strength(line // rule.every))
        yield f"at {line}: lethal(1), test {strength}{' (stand-in)' * rule.stand_in}"
