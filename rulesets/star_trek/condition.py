"""A character's state as a whole: every threshold applied, and the words for the result."""

from collections.abc import Iterator

from rulesets.core import Table

from . import death, poison, radiation, recovery, senses, wounds
from .endurance import cap, curr_end
from .sheet import Ailment, Officer
from .surgery import Injury


def is_well(who: Officer) -> bool:
    if who.dead or curr_end(who) < who.sheet.endurance or who.sheet.poison:
        return False
    troubles = (Ailment, Injury, wounds.Bleeding, death.MortalWound, death.Paralysis)
    return not any(isinstance(effect, troubles) for effect in who.effects)


def settle(table: Table, who: Officer) -> None:
    cap(who)
    if who.rads or who.sheet.dose_points:
        radiation.settle(table, who)
    poison.settle(table, who)
    wounds.settle(table, who)
    death.settle(table, who)
    senses.settle(table, who)
    if not who.dead:
        recovery.settle(table, who)
    if (who.sheet.scanned or who.sheet.stable) and is_well(who):
        who.sheet.scanned = who.sheet.stable = False


def statuses(table: Table, who: Officer) -> Iterator[str]:
    if senses.is_unconscious(who):
        yield "unconscious"
        if death.in_coma(who):
            yield "coma"
    if who.sheet.stable:
        yield "stable"
    elif death.is_dying(who):
        yield "dying"
