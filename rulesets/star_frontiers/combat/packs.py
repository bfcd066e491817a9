"""Power packs, which a weapon that runs on SEU empties before it touches its own clip."""

from rulesets.core import Item, Refused, Table, action

from ..gear import figures_of
from ..sheet import Hero
from .power import charge_of, screens


def pack_of(table: Table, who: Hero) -> Item | None:
    for item in who.items:
        if figures_of(table, item.name).is_pack:
            return item
    return None


def spare_power(table: Table, who: Hero) -> int:
    pack = pack_of(table, who)
    return charge_of(table, pack) if pack else 0


def draw(table: Table, who: Hero, seu: int) -> list[str]:
    """Take this much from their pack. Returns what the GM is told of it, if it took any."""
    pack = pack_of(table, who)
    if not (pack and seu):
        return []
    pack.charge = charge_of(table, pack) - seu
    return [f"{pack.name} {pack.charge}/{figures_of(table, pack.name).charge} SEU"]


@action(group="Gear", example="recharge Dax", given="equip Dax beltpack")
def recharge(table: Table, who: Hero) -> None:
    """Fill someone's power pack and their screen. For a weapon's clip, use reload."""
    pack = pack_of(table, who)
    screen = next((item.name for item in screens(table, who)), who.sheet.flat_screen)
    if not (pack or screen):
        raise Refused(f"{who} has no pack or screen. For a weapon, use: reload {who.number}")
    if pack:
        pack.charge = None
        table.log(f"{who}'s {pack.name} has {charge_of(table, pack)} SEU")
    if screen:
        who.sheet.seu = figures_of(table, screen).charge
        table.log(f"{who}'s {screen} has {who.sheet.seu} SEU")
