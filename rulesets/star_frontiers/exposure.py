"""When the secret exposure check is rolled, and the commands that lead to one."""

from fractions import Fraction
from math import ceil
from typing import Annotated

from rulesets.core import HOUR, Burst, Effect, KnownZone, Table, action, figure, irradiate, one_of
from rulesets.core import enter as enter_zone

from .charts import CHART, MODIFIERS
from .risk import odds, roll_exposure
from .sheet import DAY, Hero
from .sickness import LastDose, note_dose

FIELD_CHECK_AFTER = HOUR


class Exposure(Effect, kw_only=True):
    """Dose that has yet to be checked. In a field, its age is the time spent there."""

    kind = "unchecked dose"
    listed = False

    secret: bool = True
    checked: Fraction  # the total before it
    in_field: bool = False
    timed: bool = False  # an `ExposureCheck` has been set for it
    modifiers: dict[str, int] = {}  # the GM's, for the next check
    field_modifiers: dict[str, int] = {}  # for each later one in this field


class ExposureCheck(Effect, kw_only=True):
    kind = "exposure check"
    on_expiry = "is rolled"

    secret: bool = True

    def expire(self, table: Table, who: Hero) -> None:
        _check_if_owed(table, who)

    def describe(self, table: Table, who: Hero) -> str:
        rads = who.rads + who.rate * Fraction(self.ends_in(table.now) or 0, HOUR)
        return odds(table, who, rads)


class Respite(Effect, kw_only=True):
    """The day after a check, in which no other is rolled."""

    kind = "respite"
    listed = False

    secret: bool = True

    def expire(self, table: Table, who: Hero) -> None:
        _check_if_owed(table, who)


def first_line(table: Table) -> int:
    return table.read(CHART).lines[0].at


def _shortfall(table: Table, who: Hero, exposure: Exposure) -> Fraction:
    """The dose still to gain before a check is owed: up to the first line, and then a whole rad."""
    first = first_line(table)
    return (first if exposure.checked < first else exposure.checked + 1) - who.rads


def check_due_in(table: Table, who: Hero, rate: Fraction) -> int | None:
    """The seconds to the next check if the dose grows at this rate, or None if none is coming."""
    if not (exposure := who.effect(Exposure)):
        return None
    short = _shortfall(table, who, exposure)
    if short > 0 and not rate:
        return None
    owed_in = ceil(short * HOUR / rate) if short > 0 else 0
    respite = who.effect(Respite)
    if respite and (left := respite.ends_in(table.now) or 0) >= owed_in:
        return left
    if exposure.in_field:
        return max(owed_in, FIELD_CHECK_AFTER - exposure.age(table.now))
    return owed_in


def _check_if_owed(table: Table, who: Hero) -> None:
    if (exposure := who.effect(Exposure)) and _shortfall(table, who, exposure) <= 0:
        _check(table, who, exposure.modifiers)


def _check(table: Table, who: Hero, modifiers: dict[str, int]) -> None:
    if exposure := who.effect(Exposure):
        exposure.checked, exposure.modifiers = who.rads, dict(exposure.field_modifiers)
    table.end(who, who.effect(Respite), who.effect(ExposureCheck))
    table.start(who, Respite(), lasts=DAY)
    roll_exposure(table, who, modifiers)


def follow_dose(table: Table, who: Hero) -> None:
    """Note the entering and leaving of fields, and forget dose that calls for no check."""
    last = who.effect(LastDose)
    if bool(who.rate) != bool(last and last.ongoing):
        note_dose(table, who)
    exposure = _in_field(table, who) if who.zones else who.effect(Exposure)
    if not exposure:
        return
    waived = exposure.timed and not who.effect(ExposureCheck)
    if waived or who.rads < exposure.checked:
        exposure.checked, exposure.timed = who.rads, False
    if not who.zones:
        exposure.in_field, exposure.field_modifiers = False, {}
        if who.rads == exposure.checked or who.rads < first_line(table):
            table.end(who, exposure)


def _in_field(table: Table, who: Hero) -> Exposure:
    earlier = who.effect(Exposure)
    if earlier and earlier.in_field:
        return earlier
    table.end(who, earlier)
    exposure = table.start(who, Exposure(checked=who.rads, in_field=True))
    if earlier:
        exposure.checked, exposure.modifiers = earlier.checked, earlier.modifiers
    return exposure


def schedule_check(table: Table, who: Hero) -> None:
    wait, timer = check_due_in(table, who, who.rate), who.effect(ExposureCheck)
    if exposure := who.effect(Exposure):
        exposure.timed = wait is not None
    if timer and wait is None:
        table.end(who, timer)
    elif timer and wait is not None:
        timer.ends = table.now + wait
    elif wait is not None:
        table.start(who, ExposureCheck(), lasts=wait)


RayType = Annotated[str, one_of(lambda table: table.read(MODIFIERS).type, "type of radiation")]
Manner = Annotated[str, one_of(lambda table: table.read(MODIFIERS).exposure, "kind of exposure")]


def _stated(table: Table, ray: str, manner: str, mod: int) -> dict[str, int]:
    """The GM's modifiers to the roll on the sickness table."""
    known = table.read(MODIFIERS)
    stated = {ray: known.type.get(ray, 0), manner: known.exposure.get(manner, 0)}
    return {label: value for label, value in stated.items() if label} | ({"GM": mod} if mod else {})


@action(group="Radiation", example="expose Dax 289 type=gamma", secret=True)
def expose(
    table: Table,
    who: Hero,
    dose: Burst,
    *,
    type_: RayType = "",
    exposure: Manner = "",
    mod: int = 0,
) -> None:
    """Deal one burst of radiation, less shielding, and roll the secret check if it is due.

    type, exposure and mod change the roll on the sickness table, where higher is worse.
    """
    taken = irradiate(table, who, table.rads(dose, f"the dose to {who}"))
    if who.dead or not taken:
        return
    note_dose(table, who)
    unchecked = who.effect(Exposure) or table.start(who, Exposure(checked=who.rads - taken))
    unchecked.modifiers = _stated(table, type_, exposure, mod) or unchecked.modifiers
    if not (respite := who.effect(Respite)):
        _check_if_owed(table, who)
    elif _shortfall(table, who, unchecked) <= 0:
        table.log(f"{who} has had a day's check; the next is in {table.time_left(respite)}")


@action(group="Radiation", example="enter Dax core", given="zone core 60/h")
def enter(
    table: Table,
    who: Hero,
    zone: KnownZone | None = None,
    *,
    type_: RayType = "",
    exposure: Manner = "",
    mod: int = 0,
) -> None:
    """Put someone in a zone. The secret check comes on leaving, or after an hour.

    The rates of several zones add up. type, exposure and mod change each roll on the sickness
    table until they leave.
    """
    enter_zone(table, who, zone)
    if stated := _stated(table, type_, exposure, mod):
        unchecked = _in_field(table, who)
        unchecked.modifiers, unchecked.field_modifiers = stated, dict(stated)


@action(group="Radiation", example="radcheck Dax", given="set Dax rads=120", secret=True)
def radcheck(
    table: Table, who: Hero, *, type_: RayType = "", exposure: Manner = "", mod: int = 0
) -> None:
    """Roll the secret exposure check now, even if there has been one in the last 20 hours."""
    table.require_alive(who)
    if who.rads < first_line(table):
        table.refuse(
            f"{who} has {figure(who.rads)} rad, and the chart starts at {first_line(table)}. "
            "To make them ill, use sicken."
        )
    unchecked = who.effect(Exposure)
    pending = unchecked.modifiers if unchecked else {}
    _check(table, who, _stated(table, type_, exposure, mod) or pending)
