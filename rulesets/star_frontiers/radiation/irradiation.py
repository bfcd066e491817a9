"""The commands that deal a burst, put someone in a field, or force an exposure check."""

from fractions import Fraction
from typing import Annotated

from rulesets.core import Burst, KnownZone, Table, action, figure, irradiate, one_of
from rulesets.core import enter as enter_zone

from ..sheet import Hero, shrugs_off
from .charts import MODIFIERS, SICKNESS
from .exposure import Exposure, check_anew, check_burst, field_exposure, first_line
from .onset import note_dose
from .overdose import count_burst, strike_down

AS_GOOD_AS_ALL = Fraction(95, 100)

RayType = Annotated[str, one_of(lambda table: table.read(MODIFIERS).type, "type of radiation")]
Manner = Annotated[str, one_of(lambda table: table.read(MODIFIERS).exposure, "kind of exposure")]


def _stated(table: Table, ray: str, manner: str, mod: int) -> dict[str, int]:
    """The GM's modifiers to the roll on the sickness table."""
    known = table.read(MODIFIERS)
    stated = {ray: known.type.get(ray, 0), manner: known.exposure.get(manner, 0)}
    return {label: value for label, value in stated.items() if label} | ({"GM": mod} if mod else {})


def _kills_at_once(table: Table, burst: Fraction, taken: Fraction) -> bool:
    """The few rad that an implant or a thin suit stops must not save anyone from a warhead."""
    fatal = table.read(SICKNESS).kills_at_once
    return burst >= fatal and taken >= fatal * AS_GOOD_AS_ALL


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
    burst = table.rads(dose, f"the dose to {who}")
    taken = irradiate(table, who, burst)
    if who.dead or not taken or shrugs_off(table, who, "radiation sickness"):
        return
    if _kills_at_once(table, burst, taken):
        table.kill(who, f"a burst of {figure(taken)} rad")
        return
    note_dose(table, who)
    if count_burst(table, who, taken) >= table.read(SICKNESS).overdose.at:
        strike_down(table, who)
    else:
        check_burst(table, who, taken, _stated(table, type_, exposure, mod))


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
    stated = _stated(table, type_, exposure, mod)
    if stated:
        unchecked = field_exposure(table, who)
        unchecked.modifiers = stated
        unchecked.field_modifiers = dict(stated)


@action(group="Radiation", example="radcheck Dax", given="set Dax rads=120", secret=True)
def radcheck(
    table: Table, who: Hero, *, type_: RayType = "", exposure: Manner = "", mod: int = 0
) -> None:
    """Roll the secret exposure check now, even if there has been one in the last 20 hours."""
    table.require_alive(who)
    if shrugs_off(table, who, "radiation sickness"):
        return
    if who.rads < first_line(table):
        table.refuse(
            f"{who} has {figure(who.rads)} rad, and the chart starts at {first_line(table)}. "
            "To make them ill, use sicken."
        )
    unchecked = who.effect(Exposure)
    pending = unchecked.modifiers if unchecked else {}
    check_anew(table, who, _stated(table, type_, exposure, mod) or pending)
