"""Equipment: what it keeps out, how it hinders, and its upkeep."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from rulesets.core import GEAR, Catalogue, Duration, Effect, Gear, Refused, Table, action

from .relief import Relief
from .sheet import Hero, race, score

Attack = Literal["inertia", "laser", "electric", "rafflur", "maser", "bolt", "other"]


class Absorption(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """It takes a `share` of a hit, for `seu` a hit, or for each `per` points or part."""

    share: Fraction = Fraction(1)
    seu: int = 0
    per: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.share <= 1 or min(self.seu, self.per) < 0:
            raise ValueError("share is from 0 to 1, and seu and per can't be negative")


class Equipment(Gear, frozen=True, kw_only=True):
    stops_gas: bool = False
    vrusk_price: int = 0
    rs_checks: int = 0
    im: int = 0
    absorbs: dict[Attack, Absorption] = {}
    capacity: int = 0  # the points that it absorbs before it is worn out; 0 is no limit
    relief: Relief | None = None  # applied to a radiation sickness as it starts
    service_every: Duration | None = None
    service_price: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.capacity < 0 or (self.service_every and self.service_every.has_dice):
            raise ValueError('capacity is 0 or more, and service_every is fixed, such as "12mo"')

    @property
    def is_powered(self) -> bool:
        return any(absorption.seu for absorption in self.absorbs.values())

    def price_for(self, who: Hero) -> int:
        return self.vrusk_price if self.vrusk_price and race(who) == "vrusk" else self.price


EQUIPMENT = Catalogue(GEAR.name, dict[str, Equipment], GEAR.example)


def worn(table: Table, who: Hero) -> Iterator[tuple[str, Equipment]]:
    return ((name, table.read(EQUIPMENT)[name]) for name in who.gear)


def keeps_out_gas(table: Table, who: Hero) -> str | None:
    return next((name for name, item in worn(table, who) if item.stops_gas), None)


def rs_modifiers(table: Table, who: Hero) -> dict[str, int]:
    return {name: item.rs_checks for name, item in worn(table, who) if item.rs_checks}


def initiative_modifier(table: Table, who: Hero) -> int:
    return max(0, -(-score(who, "rs") // 10)) + sum(item.im for _, item in worn(table, who))


class Upkeep(Effect):
    """The time until a piece of gear needs service. It sleeps once that is overdue."""

    kind = "upkeep"
    listed = False

    item: str

    def tick(self, table: Table, who: Hero) -> None:
        table.log(f"{who}'s {self.item} needs service in a hospital", tone="alert")


def settle(table: Table, who: Hero) -> None:
    for name, item in list(worn(table, who)):
        if item.is_powered and not who.sheet.seu:
            who.gear.remove(name)
            said = f"{who}'s {name} has no power, and is off"
            table.log(f"{said}. Recharge with: set {who.number} seu=50", secret=True, tone="alert")
            table.settle(who)  # more radiation gets through without it
            return
        if item.service_every and all(kept.item != name for kept in who.effects_of(Upkeep)):
            table.start(who, Upkeep(name), after=table.seconds(item.service_every))
    if removed := [kept for kept in who.effects_of(Upkeep) if kept.item not in who.gear]:
        table.end(who, *removed)


@action(group="Gear", example="service Dax", given="equip Dax implant; care Dax hospital")
def service(table: Table, who: Hero) -> None:
    """Have a hospital adjust an implant, which it needs about once a year."""
    table.require_alive(who)
    if not (upkeeps := who.effects_of(Upkeep)):
        raise Refused(
            f"{who} has nothing to service. Fit an implant with: equip {who.number} implant"
        )
    if who.care != "hospital":
        table.refuse(f"Only a hospital can do that. First: care {who.number} hospital")
    table.end(who, *upkeeps)
    for upkeep in upkeeps:
        price = table.read(EQUIPMENT)[upkeep.item].service_price
        who.sheet.bill += price
        table.log(f"{who}'s {upkeep.item} is serviced, for {price:,} Cr")
