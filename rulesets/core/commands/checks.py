"""The `check` command, which rolls by the game's own dice."""

from collections.abc import Mapping
from typing import Annotated

from ..language import arguments
from ..language.actions import action
from ..language.arguments import Kind
from ..model.catalogue import look_up
from ..model.character import Anyone
from ..table.table import Table
from ..values.checks import Outcome
from ..values.errors import Refused


def _checkable(table: Table, who: Anyone | None) -> dict[str, object]:
    names = table.game.checks.names(table) if table.game.checks else ()
    of_the_game = dict(names) if isinstance(names, Mapping) else dict.fromkeys(names)
    return dict.fromkeys(who.skills if who else ()) | of_the_game


Checkable = Annotated[
    str, Kind(arguments.TEXT.read, "an ability, save, skill or number", _checkable, spaced=True)
]


def roll_check(
    table: Table, who: Anyone, what: str, mod: int = 0, vs: int | None = None
) -> Outcome:
    """`what` is as the GM typed it."""
    if not table.game.checks:
        raise Refused(f"{table.game.name} has no rules for checks. Use roll.")
    if what.lstrip("+-−").isdecimal():
        return table.game.checks.roll(table, who, arguments.whole_number(what), mod, vs)
    name = look_up(_checkable(table, who), what, "ability, save or skill")
    return table.game.checks.roll(table, who, name, mod, vs)


@action(group="Table", example="check Dax 10", needs="checks")
def check(
    table: Table, who: Anyone, what: Checkable, *, mod: int = 0, vs: int | None = None
) -> None:
    """Roll an ability, a save, a skill or a bare number, with every penalty counted in.

    vs is the difficulty, in a game that has one. What comes of the check is up to you.
    """
    table.require_alive(who)
    roll_check(table, who, what, mod, vs)
