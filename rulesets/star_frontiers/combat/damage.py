"""The `damage` command, whose hit a suit or a screen may absorb."""

from rulesets.core import Dice, Hit, Table, action

from ..gear import DamageType
from ..sheet import Hero
from .armour import kinds


@action(group="Health", example="damage Dax 2d10 laser", given="equip Dax epn-screen")
def damage(table: Table, who: Hero, amount: Dice, type_: DamageType | None = None) -> None:
    """Deal wounds. Name the type of attack for a suit or a screen to absorb it."""
    points = max(0, table.roll(amount, f"damage to {who}"))
    met = None if type_ else kinds(table, who)
    table.hit(who, Hit(points, type_ or ""))
    if met:
        hint = f"damage {who.number} {points} {next(iter(met))}"
        table.log(f"{who}'s armour absorbs only a hit with a type: {hint}", secret=True)
