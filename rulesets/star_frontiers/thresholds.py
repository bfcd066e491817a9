"""What follows from any change to a character, in the order that the rules need."""

from rulesets.core import Table

from . import recovery, stamina, upkeep
from .combat import aiming, burns, power
from .medicine import antirad
from .radiation import collapse, exposure, overdose
from .radiation.collapse import Collapse
from .radiation.exposure import Exposure, ExposureCheck, Respite
from .radiation.overdose import RecentDose
from .recovery import HospitalStay, Rest
from .sheet import Hero, is_robot
from .stamina import Dying

_BIOLOGICAL = (
    Dying,
    Rest,
    HospitalStay,
    Collapse,
    Exposure,
    ExposureCheck,
    Respite,
    RecentDose,
)


def _forget_biology(table: Table, who: Hero) -> None:
    """A robot neither heals nor sickens. Any such timers date from before it was made one."""
    if who.effects:
        table.end(who, *(effect for effect in who.effects if isinstance(effect, _BIOLOGICAL)))


def settle(table: Table, who: Hero) -> None:
    stamina.settle(table, who)
    if who.dead:
        return
    power.settle(table, who)
    aiming.settle(table, who)
    upkeep.settle(table, who)
    if is_robot(who):
        _forget_biology(table, who)
        return
    burns.settle(table, who)
    collapse.settle(table, who)
    recovery.settle(table, who)
    antirad.settle(table, who)
    exposure.follow_dose(table, who)
    overdose.follow_rate(table, who)
    stamina.hold_timers(table, who)
    if not who.effect(stamina.FreezeField):
        exposure.schedule_check(table, who)
