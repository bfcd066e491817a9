"""What a poison is made of: its effects, speed, strength and duration."""

import re
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rulesets.core import (
    Catalogue,
    Duration,
    Entry,
    Kind,
    Notation,
    Refused,
    Table,
    listing,
    look_up,
    quoted,
)

Speed = Literal["instant", "near-instant", "swift", "slow"]
Rolled = Literal["lethal", "paralytic", "necrotic", "debilitating", "weakening"]

# Each effect, and the characteristics that its one roll is taken from.
EFFECTS = {
    "lethal": ("t",),
    "paralytic": ("s",),
    "sedative": (),
    "necrotic": (),
    "debilitating": ("int", "per"),
    "weakening": ("wp",),
}
MOST_X = 500  # with the degrees of failure, still few enough dice for one roll
STRONGEST = 200

_PART = re.compile(r"([a-z]+) *(?:\( *([0-9]{1,9}) *\)|([0-9]{1,9}))?")


class Part(NamedTuple):
    effect: str
    x: int

    def __str__(self) -> str:
        return self.effect if self.effect == "sedative" else f"{self.effect}({self.x})"


class Blend(Notation):
    """One effect or several: `lethal(2)`, `lethal2`, `paralytic+sedative`."""

    def __init__(self, text: str) -> None:
        self.parts = [_part(piece.strip()) for piece in text.lower().split("+")]
        super().__init__("+".join(map(str, self.parts)))


def _part(text: str) -> Part:
    match = _PART.fullmatch(text)
    if not match:
        raise Refused(f"{quoted(text)} is not an effect. Try lethal(2) or paralytic+sedative.")
    effect = look_up(EFFECTS, match[1], "poison effect")
    x = match[2] or match[3]
    if x and effect == "sedative":
        raise Refused("sedative takes no number. Make it stronger with strength=-20.")
    if x and not 1 <= int(x) <= MOST_X:
        raise Refused(f"{quoted(text)} is out of range. Give {effect} 1 to {MOST_X} dice.")
    return Part(effect, int(x or 1))


class Recipe(Entry, frozen=True, kw_only=True):
    effect: Blend
    speed: Speed = "instant"
    strength: Annotated[int, Meta(ge=-STRONGEST, le=STRONGEST)] = 0
    duration: Duration = Duration("1h")


POISONS = Catalogue("poisons", dict[str, Recipe], "poison Dax {} strength=-30")
DELAYS = Catalogue("speeds", dict[Speed, Duration])
DIE_SIDES = Catalogue("poison_dice", dict[Rolled, Annotated[int, Meta(ge=1, le=100)]])


class Sedation(Entry, frozen=True, kw_only=True):
    unconscious_at: int  # degrees of failure


SEDATION = Catalogue("sedative", Sedation)


def _names(table: Table) -> dict[str, Recipe | None]:
    return {**dict.fromkeys(EFFECTS), **table.read(POISONS)}


def _recipe(table: Table, typed: str) -> tuple[str, Recipe]:
    """A named poison, or a nameless one with the effects that were typed."""
    try:
        name = look_up(_names(table), typed, "poison")
    except Refused as unknown:
        if not re.search(r"[0-9(+]", typed):
            raise Refused(f"{unknown} The effects are {listing(EFFECTS, 'and')}.") from None
        return "", Recipe(effect=Blend(typed))
    recipe = table.read(POISONS).get(name)
    if recipe:
        return name, recipe
    return "", Recipe(effect=Blend(name))


NamedRecipe = Annotated[
    tuple[str, Recipe],
    Kind(_recipe, "lethal(2), paralytic+sedative, or a name", lambda t, who: _names(t), True),
]
