"""Damage, healing, killing and care."""

from typing import Annotated

from ..language.actions import action
from ..language.arguments import one_of
from ..model.character import Anyone
from ..model.hit import Hit
from ..table.table import Table
from ..values.dice import Dice
from ..values.errors import Refused


@action(group="Health", example="damage Dax 2d4")
def damage(table: Table, who: Anyone, amount: Dice) -> None:
    """Deal damage."""
    table.hit(who, Hit(max(0, table.roll(amount, f"damage to {who}"))))


@action(group="Health", example="heal Dax 2", given="damage Dax 3")
def heal(table: Table, who: Anyone, amount: Dice) -> None:
    """Take damage away, by the GM's say. With force it brings back the dead."""
    if who.dead:
        table.refuse(f"{who} is dead. Add force, and heal enough, to bring them back.")
        who.dead = False
    table.game.mend(table, who, max(0, table.roll(amount, f"healing {who}")))


@action(group="Health", example="kill Dax")
def kill(table: Table, who: Anyone) -> None:
    """Kill outright, by the GM's say, leaving no timer to attend to."""
    if who.dead and not who.effects:
        raise Refused(f"{who} is dead already. To clear them away: remove {who.number}")
    if who.dead:
        table.log(f"{who} is past saving", secret=True)
    table.kill(who, "by the GM's say")
    who.effects = []


Care = Annotated[str, one_of(lambda table: table.game.care, "level of care")]


@action(group="Health", example="care Dax rest")
def care(table: Table, who: Anyone, level: Care) -> None:
    """Say how someone spends their time, which sets how they recover."""
    who.care = level
    table.log(f"{who}: care is now {level}")
