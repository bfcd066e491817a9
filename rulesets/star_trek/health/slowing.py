"""Gear that slows every loss that comes with time, as a cryosurgical frame does."""

from rulesets.core import GEAR, Catalogue, Gear, Table

from ..effects import Loss
from ..sheet import Officer


class Equipment(Gear, frozen=True, kw_only=True):
    slows: int = 1  # its wearer's bleeding, and all other loss that comes with time

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.slows < 1:
            raise ValueError("slows must be 1 or more")


EQUIPMENT = Catalogue(GEAR.name, dict[str, Equipment], GEAR.example)


def slowing(table: Table, who: Officer) -> int:
    factor = 1
    for item in who.items:
        gear = table.read(EQUIPMENT).get(item.name)
        if gear:
            factor = max(factor, gear.slows)
    return factor


def slow_losses(table: Table, who: Officer) -> None:
    for loss in who.effects_of(Loss):
        factor = slowing(table, who)
        if loss.slowed_by != factor:
            loss.slow(table.now, factor)
