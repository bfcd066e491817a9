"""What characters wear and carry."""

from typing import Annotated

from ..language.actions import action
from ..language.arguments import between, one_of
from ..model.catalogue import GEAR, KIT
from ..model.character import Anyone
from ..table.table import Table
from ..values.errors import Refused, listing

Item = Annotated[str, one_of(GEAR, "piece of gear")]
Supply = Annotated[str, one_of(lambda table: table.game.medicine.supplies(table), "supply")]


def issue_kit(table: Table, who: Anyone) -> None:
    """Give the doses of the game's `[kit]` table, except of items that they already count."""
    who.kit = table.read(KIT) | who.kit


@action(group="Gear", example="equip Dax dosimeter")
def equip(table: Table, who: Anyone, item: Item) -> None:
    """Put on a piece of gear. It replaces another that goes in the same place."""
    catalogue = table.read(GEAR)
    gear = catalogue[item]
    for worn in list(who.gear):
        if worn == item:
            table.log(f"{who} already has {item}")
            return
        if gear.slot and catalogue[worn].slot == gear.slot:
            unequip(table, who, worn)
    who.gear.append(item)
    note = f": {gear.note}" if gear.note else ""
    table.log(f"{who} equips {item}{note}{gear.mark}")


@action(group="Gear", example="unequip Dax dosimeter", given="equip Dax dosimeter")
def unequip(table: Table, who: Anyone, item: Item) -> None:
    """Take off a piece of gear."""
    if item not in who.gear:
        has = f"They have {listing(who.gear, 'and')}." if who.gear else "They have no gear."
        raise Refused(f"{who} has no {item}. {has}")
    who.gear.remove(item)
    table.log(f"{who} takes off {item}")


@action(group="Gear", example="stock Doc {supply} 3")
def stock(table: Table, who: Anyone, item: Supply, doses: Annotated[int, between(0)]) -> None:
    """Set the doses of something in a kit."""
    who.kit[item] = doses
    table.log(f"{who} has {doses} {item}")
