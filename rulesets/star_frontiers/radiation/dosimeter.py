"""What the game adds to the dosimeter: the chart's lines, and the next check with its odds."""

from collections.abc import Iterator
from fractions import Fraction

from rulesets.core import HOUR, Table, expected_rate

from ..sheet import DAY, Hero, is_robot
from ..stamina import FreezeField
from .charts import CHART, row_for
from .exposure import Respite, check_due_in, first_line, odds_in
from .overdose import overdose_in


def lines(table: Table) -> list[int]:
    return [line.at for line in table.read(CHART).lines]


def notes(table: Table, who: Hero) -> Iterator[str]:
    if who.dead:
        return
    if is_robot(who):
        yield "a robot: no check"
        return
    if who.effect(FreezeField):
        yield "frozen: the next check waits"
        return
    rate = expected_rate(table, who)
    respite = who.effect(Respite)
    if rate and (wait := overdose_in(table, who, rate)) is not None:
        yield f"fatal, with no check, in {table.calendar.span(wait)}"
    wait = check_due_in(table, who, rate)
    if wait is not None:
        rads = who.rads + rate * Fraction(wait, HOUR)
        yield f"check in {table.calendar.span(wait)}, at {int(rads)} rad"
        yield _odds(table, who, wait, rads)
        if who.zones and not respite and check_due_in(table, who, Fraction(0)) is not None:
            yield f"leaving now: {odds_in(table, who, 0, who.rads)}"
    elif who.rads < first_line(table):
        yield f"no check under {first_line(table)} rad"
    else:
        yield "next rad calls a check" + (f" in {table.time_left(respite)}" if respite else "")
        yield _odds(table, who, DAY, who.rads)


def _odds(table: Table, who: Hero, wait: int, rads: Fraction) -> str:
    said = odds_in(table, who, wait, rads)
    return f"{said} (stand-in)" if row_for(table.read(CHART).lines, rads).stand_ins else said
