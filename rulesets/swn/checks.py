"""Attribute modifiers, saving throws and Heal checks."""

from collections.abc import Mapping
from typing import Literal

from rulesets.core import Catalogue, Check, Dice, Entry, Table, action

from .sheet import Hero, boosts, score

SAVING_THROW = Check(Dice("d20"), over=True, always=(20,), never=(1,))
SKILL_CHECK = Check(Dice("2d6"), over=True)

Save = Literal["physical", "evasion", "mental"]
SAVES: dict[Save, tuple[str, str]] = {
    "physical": ("str", "con"),
    "evasion": ("dex", "int"),
    "mental": ("wis", "cha"),
}


class SaveBases(Entry, frozen=True, kw_only=True):
    by_level: int
    by_hit_dice: int


SAVE_BASES = Catalogue("saves", SaveBases)
MODIFIERS = Catalogue("modifiers", dict[int, int])


def modifier(table: Table, who: Hero, attribute: str) -> int:
    rows, value = table.read(MODIFIERS), score(who, attribute)
    return rows[max((lowest for lowest in rows if lowest <= value), default=min(rows))]


def _best(table: Table, who: Hero, attributes: tuple[str, ...]) -> dict[str, int]:
    best = max(attributes, key=lambda attribute: score(who, attribute))
    return {best.title(): modifier(table, who, best)}


def save_terms(table: Table, who: Hero, kind: Save) -> dict[str, int]:
    bases = table.read(SAVE_BASES)
    if who.sheet.hit_dice:
        return {"base": bases.by_hit_dice, "hit dice": who.sheet.hit_dice // 2}
    return {"base": bases.by_level, "level": who.sheet.level} | _best(table, who, SAVES[kind])


def save_target(table: Table, who: Hero, kind: Save) -> int:
    return SAVING_THROW.target(save_terms(table, who, kind))


def saves(
    table: Table,
    who: Hero,
    kind: Save,
    purpose: str,
    modifiers: Mapping[str, int] | None = None,
    *,
    secret: bool = False,
) -> bool:
    why = f"{'an' if kind == 'evasion' else 'a'} {kind.title()} save {purpose}".rstrip()
    terms = save_terms(table, who, kind) | dict(modifiers or {})
    return table.check(SAVING_THROW, why, who, terms, secret=secret).passed


def heal_check(
    table: Table, medic: Hero, why: str, difficulty: dict[str, int], *attributes: str
) -> bool:
    """Heal, with the best of these attributes. `difficulty` is a base and its modifiers."""
    drugs = {boost.label: boost.skill_bonus for boost in boosts(medic)}
    terms = difficulty | {"Heal": medic.sheet.heal} | _best(table, medic, attributes) | drugs
    return table.check(SKILL_CHECK, why, medic, terms).passed


@action(group="Health", example="save Dax physical mod=-2")
def save(table: Table, who: Hero, kind: Save, *, mod: int = 0) -> None:
    """Make a saving throw. What comes of it is up to you."""
    table.require_alive(who)
    saves(table, who, kind, "", {"GM": mod})
