"""Fire: it burns on, and enough of it takes someone out until they reach a hospital."""

from rulesets.core import Dice, Effect, Hit, Table, plural

from ..sheet import TURN, Hero, is_robot, unhurt
from ..stamina import harm
from .aiming import spoil_aim

FLAMES = Dice("1d10")  # a turn


class Burning(Effect):
    kind = "burning"
    on_tick = "deals damage"
    on_expiry = "goes out"

    def tick(self, table: Table, who: Hero) -> None:
        burn(table, who, table.roll(FLAMES, f"the fire on {who}", told=False))

    def describe(self, table: Table, who: Hero) -> str:
        return f"{FLAMES} at round's end"


class BadlyBurnt(Effect):
    kind = "badly burnt"

    def statuses(self) -> tuple[str]:
        return ("paralyzed",)

    def describe(self, table: Table, who: Hero) -> str:
        return "can't act until they reach a hospital"


def set_alight(table: Table, who: Hero, turns: int) -> None:
    table.start(who, Burning(), every=TURN, lasts=table.until_round_ends(turns))
    said = f"{who} is on fire"
    table.log(f"{said}: {FLAMES} a turn for {plural(turns, 'turn')}", public=said)


def burn(table: Table, who: Hero, amount: int) -> None:
    harm(table, who, amount, "fire")
    if is_robot(who):
        return
    who.sheet.burns += amount
    if 2 * who.sheet.burns > unhurt(who, "sta") and not who.effect(BadlyBurnt):
        table.start(who, BadlyBurnt())
        table.log(f"{who} has burns of over half their STA, and can't act until in a hospital")


def wound(table: Table, who: Hero, hit: Hit) -> None:
    spoil_aim(table, who)
    if hit.type == "fire":
        burn(table, who, hit.amount)
    else:
        harm(table, who, hit.amount, hit.weapon)


def settle(table: Table, who: Hero) -> None:
    """Burns that have all healed need no hospital either."""
    burnt = who.effect(BadlyBurnt)
    if burnt and (who.care == "hospital" or not who.sheet.burns):
        table.end(who, burnt)
