"""Hits that a suit or screen may absorb, and ability checks."""

from typing import Annotated

from rulesets.core import Dice, Table, action, among

from ..gear import Attack, Equipment, rs_modifiers, worn
from ..sheet import ABILITIES, PERCENTILE, Hero, modifiers, score
from ..stamina import harm


@action(group="Health", example="damage Dax 2d10 laser", given="equip Dax epn-screen")
def damage(table: Table, who: Hero, amount: Dice, type_: Attack | None = None) -> None:
    """Deal wounds. Name the type of attack for a suit or a screen to absorb it."""
    points = max(0, table.roll(amount, f"damage to {who}"))
    # A screen stands outside a suit, so it meets the hit first.
    for name, item in sorted(worn(table, who), key=lambda pair: not pair[1].is_powered):
        if type_ and type_ in item.absorbs:
            points -= _absorb(table, who, name, item, type_, points)
        elif item.absorbs and not type_:
            hint = f"damage {who.number} {points} {next(iter(item.absorbs))}"
            table.log(f"{who}'s {name} absorbs only a hit with a type: {hint}", secret=True)
    harm(table, who, points, "")


def _absorb(table: Table, who: Hero, name: str, item: Equipment, attack: Attack, hit: int) -> int:
    sheet, rule = who.sheet, item.absorbs[attack]
    absorbed, costs = int(hit * rule.share), []
    if item.capacity:
        absorbed = min(absorbed, max(0, item.capacity - sheet.wear))
    if rule.seu and absorbed:
        step = rule.per or absorbed
        steps = min(-(-absorbed // step), sheet.seu // rule.seu)
        absorbed = min(absorbed, steps * step)
        sheet.seu -= steps * rule.seu
        costs.append(f" for {steps * rule.seu} SEU ({sheet.seu} left)")
    if item.capacity:
        sheet.wear += absorbed
        costs.append(f" ({max(0, item.capacity - sheet.wear)} points left)")
    table.log(f"{who}'s {name} absorbs {absorbed} of {hit} {attack}{''.join(costs)}")
    return absorbed


@action(group="Health", example="check Dax rs mod=-10")
def check(
    table: Table, who: Hero, ability: Annotated[str, among(ABILITIES, "ability")], *, mod: int = 0
) -> None:
    """Roll an ability check, with the penalties of sickness and of a bulky suit."""
    table.require_alive(who)
    bulk = rs_modifiers(table, who) if ability == "rs" else {}
    terms = {ability.upper(): score(who, ability), "GM": mod, **bulk, **modifiers(table, who)}
    table.check(PERCENTILE, f"a check on {ability.upper()}", who, terms)
