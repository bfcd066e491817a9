"""What follows from any change to a character, in the order that the rules need."""

from rulesets.core import Table

from . import recovery, stamina, upkeep
from .combat import power
from .medicine import antirad
from .radiation import collapse, exposure, overdose
from .sheet import Hero


def settle(table: Table, who: Hero) -> None:
    stamina.settle(table, who)
    if who.dead:
        return
    power.settle(table, who)
    upkeep.settle(table, who)
    collapse.settle(table, who)
    recovery.settle(table, who)
    antirad.settle(table, who)
    exposure.follow_dose(table, who)
    overdose.follow_rate(table, who)
    stamina.hold_timers(table, who)
    if not who.effect(stamina.FreezeField):
        exposure.schedule_check(table, who)
