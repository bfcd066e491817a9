"""How a game fights and makes checks, and the weapons that a character has to hand."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from ..model.arms import OWN_WEAPON, Weapon
from ..model.character import Anyone
from ..model.items import Item
from ..values.checks import Outcome
from ..values.dice import Dice

if TYPE_CHECKING:
    from ..language.arguments import Kind
    from .attack import Attack
    from .table import Table


@dataclass(frozen=True)
class Combat:
    """The part of a game that gives it `attack`, `range`, `stance` and `reload`."""

    attack: type[Attack[Any]]
    unarmed: str = ""  # the entry of the weapons that everyone has
    settings: Mapping[str, Kind] = field(default_factory=dict)  # its own `name=value` arguments
    # The weapon that `damage=` stands for.
    own_weapon: Callable[[Table, Anyone, Dice], Weapon] = lambda table, who, damage: Weapon(
        damage=damage
    )
    # Tries to clear a jam, as the first step of `reload`, and says whether that worked.
    clear_jam: Callable[[Table, Anyone], bool] = lambda table, who: True
    # What someone whom `auto` plays does first, such as a morale check. True if it takes the turn.
    before_turn: Callable[[Table, Anyone], bool] = lambda table, who: False


@dataclass(frozen=True)
class Checks:
    """The part of a game that gives it `check`."""

    # The abilities, saves and skills that can be named. Entries may give other spellings.
    names: Callable[[Table], Iterable[str]]
    # Rolls for one of those, a skill of the character's own, or a bare number. It also gets the
    # GM's modifier, and the difficulty if one was given.
    roll: Callable[[Table, Anyone, str | int, int, int | None], Outcome]


class Arm(Struct, frozen=True):
    """A weapon in someone's hands: its figures, and its own state."""

    item: Item
    weapon: Any  # the game's kind of Weapon

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def ammo(self) -> int | None:
        """What is left in the clip, or how many of a grenade. None if it needs nothing."""
        full = 1 if self.weapon.used_up else self.weapon.clip
        return self.item.ammo_left(full) if full else None

    @property
    def ammo_reading(self) -> str:
        if self.ammo is None:
            return ""
        if self.weapon.used_up:
            return f"{self.ammo} left"
        return f"{self.ammo}/{self.weapon.clip} {self.weapon.unit}".rstrip()


def arms_of(table: Table, who: Anyone) -> dict[str, Arm]:
    """Everything that they could attack with. When no weapon is ready, the last of these is."""
    combat = table.game.combat
    if not combat:
        return {}
    weapons = table.weapons
    carried = [Arm(item, weapons[item.name]) for item in who.items if item.name in weapons]
    arms = sorted(carried, key=lambda arm: not arm.weapon.used_up)
    if combat.unarmed:
        arms.insert(0, Arm(Item(combat.unarmed), weapons[combat.unarmed]))
    if who.damage:
        arms.append(Arm(Item(OWN_WEAPON), combat.own_weapon(table, who, who.damage)))
    return {arm.name: arm for arm in arms}


def ready_arm(table: Table, who: Anyone) -> Arm | None:
    """The weapon that was last equipped or used, if they still have it."""
    item = who.item(who.ready)
    weapon = table.weapons.get(who.ready)
    if item and weapon:
        return Arm(item, weapon)
    arms = arms_of(table, who)
    return arms.get(who.ready) or next(reversed(arms.values()), None)
