"""Equipment."""

from rulesets.core import GEAR, Catalogue, Gear, Table

from .sheet import Hero


class Equipment(Gear, frozen=True, kw_only=True):
    stops_gas: bool = False


EQUIPMENT = Catalogue(GEAR.name, dict[str, Equipment], GEAR.example)


def keeps_out_gas(table: Table, who: Hero) -> str | None:
    return next((item for item in who.gear if table.read(EQUIPMENT)[item].stops_gas), None)
