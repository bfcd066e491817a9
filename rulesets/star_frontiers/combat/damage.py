"""Hits that a suit or screen may absorb, and ability checks."""

from typing import Annotated

from rulesets.core import Dice, Hit, Table, action, among

from ..gear import DamageType, rs_modifiers
from ..sheet import ABILITIES, PERCENTILE, Hero, modifiers, score
from .armour import kinds


@action(group="Health", example="damage Dax 2d10 laser", given="equip Dax epn-screen")
def damage(table: Table, who: Hero, amount: Dice, type_: DamageType | None = None) -> None:
    """Deal wounds. Name the type of attack for a suit or a screen to absorb it."""
    points = max(0, table.roll(amount, f"damage to {who}"))
    if not type_ and (met := kinds(table, who)):
        hint = f"damage {who.number} {points} {next(iter(met))}"
        table.log(f"{who}'s armour absorbs only a hit with a type: {hint}", secret=True)
    table.hit(who, Hit(points, type_ or ""))


@action(group="Health", example="check Dax rs mod=-10")
def check(
    table: Table, who: Hero, ability: Annotated[str, among(ABILITIES, "ability")], *, mod: int = 0
) -> None:
    """Roll an ability check, with the penalties of sickness and of a bulky suit."""
    table.require_alive(who)
    bulk = rs_modifiers(table, who) if ability == "rs" else {}
    terms = {ability.upper(): score(who, ability), "GM": mod, **bulk, **modifiers(table, who)}
    table.check(PERCENTILE, f"a check on {ability.upper()}", who, terms)
