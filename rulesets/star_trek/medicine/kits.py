"""What a medic carries."""

from collections.abc import Collection

from rulesets.core import Catalogue, Entry, Table, look_up

from ..sheet import Officer
from .skill import best_medicine


class Kit(Entry, frozen=True, kw_only=True):
    holds: dict[str, int]

    def __post_init__(self) -> None:
        if any(count < 0 for count in self.holds.values()):
            raise ValueError("A kit holds 0 or more of each thing")


KITS = Catalogue("kits", dict[str, Kit], "set Doc kit={}")


def outfit(table: Table, who: Officer, given: Collection[str]) -> None:
    """Naming a kit issues a full one, in place of any other. A new medic gets a field kit."""
    kits = table.read(KITS)
    sheet = who.sheet
    if "medical_kit" in given:
        sheet.medical_kit = look_up(kits, sheet.medical_kit, "kit")
        issued = {item for kit in kits.values() for item in kit.holds}
        extras = {item: count for item, count in who.kit.items() if item not in issued}
        who.kit = kits[sheet.medical_kit].holds | extras
    elif best_medicine(who) and not sheet.medical_kit:
        sheet.medical_kit = "field-kit"
        who.kit = kits[sheet.medical_kit].holds | who.kit
