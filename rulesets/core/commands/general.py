"""Notes, loose rolls and options."""

from collections import Counter
from typing import Annotated

from ..language import arguments
from ..language.actions import action
from ..language.arguments import Kind, Pairs, Text
from ..model.catalogue import look_up
from ..table.table import Table
from ..time import initiative
from ..values import limits
from ..values.dice import Dice, Pool
from ..values.errors import Refused


@action(group="Table", example="note The captain is lying")
def note(table: Table, text: Text) -> None:
    """Write a note that only the GM sees."""
    table.encounter.notes = [*table.encounter.notes, text][-limits.NOTES :]
    table.log(f"Note: {text}", secret=True)


@action(group="Table", example="title Reactor Deck")
def title(table: Table, text: Text) -> None:
    """Name the encounter. The players see its title."""
    table.encounter.title = arguments.short_text(text)
    table.log(f"Title: {table.encounter.title}")


_MOST_FACES = 40  # of one pool, in the log
_ANY_DICE = Kind(lambda table, typed: Dice(typed), "any dice: d%, 2d10+5", spaced=True)


@action(group="Table", example="roll 2d10+5")
def roll(table: Table, dice: Annotated[Dice, _ANY_DICE]) -> None:
    """Roll any dice, for the GM's eyes, and show each die."""
    if not dice.pools:
        table.log(f"Rolled {dice}: {dice.flat}")
        return
    throw = table.roll_each(dice, "your roll")
    said = f"Rolled {dice}: {throw.total}"
    says_it_all = dice.text == dice.bare and sum(pool.dice for pool in dice.pools) == 1
    if throw.faces and not says_it_all:
        said += f" ({'; '.join(map(_each_die, dice.pools, throw.faces))})"
    table.log(said)


def _each_die(pool: Pool, faces: list[int]) -> str:
    """`6, 4, 3, dropped 1`."""
    dropped = list((Counter(faces) - Counter(pool.kept(faces))).elements())
    if not dropped:
        return _faces(faces)
    return f"{_faces(pool.kept(faces))}, dropped {_faces(dropped)}"


def _faces(faces: list[int]) -> str:
    shown = ", ".join(map(str, faces[:_MOST_FACES]))
    return f"{shown} and {len(faces) - _MOST_FACES} more" if len(faces) > _MOST_FACES else shown


def _setting(option_name: str, choices: tuple[str, ...], typed: str) -> str:
    try:
        if set(choices) == {"on", "off"}:
            return "on" if arguments.yes_or_no(typed) else "off"
        return look_up(dict.fromkeys(choices), typed, "setting")
    except Refused as refusal:
        raise Refused(f"{option_name}: {refusal}") from None


def _option_fields(table: Table) -> dict[str, Kind]:
    return {name: arguments.among(o.choices, name) for name, o in table.game.all_options.items()}


@action(group="Table", example="option dice=players")
def option(
    table: Table, *, settings: Annotated[dict[str, str], Pairs("NAME=VALUE ...", _option_fields)]
) -> None:
    """Set rule options, which are saved with the encounter. Alone, it lists them."""
    options = table.game.all_options
    if not settings:
        table.log("Options: " + ", ".join(f"{name}={table.option(name)}" for name in options))
    for key, typed in settings.items():
        name = look_up(options, key, "option")
        value = _setting(name, options[name].choices, typed)
        was_by_side = initiative.by_side(table)
        table.encounter.options[name] = value
        table.log(f"Option {name} is {value}")
        fight = table.encounter.fight
        if fight and was_by_side != initiative.by_side(table):
            for who in table.characters:
                who.init = initiative.score_of(table, who)
            fight.sides.clear()
            initiative.score_newcomers(table, fight)
