"""Fate points: spent for a session, or burnt for good."""

from typing import Literal

from rulesets.core import Catalogue, Dice, Entry, Table, action, plural

from .body.healing import recover
from .medicine.drugs import stuns_on
from .poison.doses import Poison
from .poison.vitality import Dying, make_stable
from .sheet import Acolyte, fate_left


class Fortune(Entry, frozen=True, kw_only=True):
    heals: Dice


FORTUNE = Catalogue("fate", Fortune)


def _spend(table: Table, who: Acolyte) -> None:
    if fate_left(who):
        who.sheet.fate_spent += 1
    else:
        table.refuse(f"{who} has no Fate left to spend. Give one with: set {who.number} fate=+1")
    table.log(f"{who} spends a Fate point, leaving {fate_left(who)}")


@action(group="Health", example="fate Dax heal", given="set Dax fate=2; damage Dax 4")
def fate(table: Table, who: Acolyte, use: Literal["heal", "stun", "refresh"]) -> None:
    """Spend a Fate point to heal 1d5 or to end a stun, or refresh those spent."""
    table.require_alive(who)
    if use == "refresh":
        who.sheet.fate_spent = 0
        table.log(f"{who} has {plural(fate_left(who), 'Fate point')}")
    elif use == "heal":
        if not who.sheet.damage:
            table.refuse(f"{who} has no damage to heal. Keep the point.")
        _spend(table, who)
        recover(table, who, max(0, table.roll(table.read(FORTUNE).heals, "Fate", who)), "by Fate")
    else:
        if "stunned" not in table.statuses(who):
            table.refuse(f"{who} is not stunned. Keep the point.")
        _spend(table, who)
        table.end(who, *stuns_on(who))
        for poison in who.effects_of(Poison):
            poison.stuns = False


@action(group="Health", example="burn Dax", given="set Dax fate=1; damage Dax 30 t")
def burn(table: Table, who: Acolyte) -> None:
    """Burn a Fate point for good, so that the dead or dying survive."""
    sheet = who.sheet
    if not (who.dead or who.effect(Dying)):
        table.refuse(f"{who} is not dead or dying. To spend a point: fate {who.number} heal")
    if not sheet.fate:
        table.refuse(f"{who} has no Fate to burn. Give some with: set {who.number} fate=1")
    sheet.fate = max(0, sheet.fate - 1)
    sheet.fate_spent = min(sheet.fate_spent, sheet.fate)
    who.dead = False
    # Death ends every poison and timer, so the dying must be spared them too.
    table.end(who, *who.effects)
    make_stable(table, who)
    table.log(f"{who} burns a Fate point and lives, with {sheet.fate} to their name")
