"""The character sheet, and the scores that follow from it."""

import re
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rulesets.core import Calendar, Character, Effect, Refused, Sheet, Stat, Table, quoted

CALENDAR = Calendar(round=6)
ROUND = CALENDAR.round

ATTRIBUTES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
UNTRAINED = -1
BEST_SKILL = 4
USUAL_HP = 6

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]


def _hit_dice(typed: str) -> int:
    if not (match := re.fullmatch(r"([1-9][0-9]?)(?:d8)?", typed.strip().lower())):
        raise Refused(f"{quoted(typed)} is not 1 to 99 hit dice. Try 2 or 5d8.")
    return int(match[1])


class Spacer(Sheet):
    strength: Annotated[int, Stat("str", low=3, high=18)] = 10
    dexterity: Annotated[int, Stat("dex", low=3, high=18)] = 10
    constitution: Annotated[int, Stat("con", low=3, high=18)] = 10
    intelligence: Annotated[int, Stat("int", low=3, high=18)] = 10
    wisdom: Annotated[int, Stat("wis", low=3, high=18)] = 10
    charisma: Annotated[int, Stat("cha", low=3, high=18)] = 10
    level: Annotated[int, Stat(low=1, high=99, also=("lvl",))] = 1
    hit_dice: Annotated[int | None, Stat("hd", read=_hit_dice)] = None
    hit_points: Annotated[int | None, Stat("hp", low=1)] = None
    heal: Annotated[int, Stat(low=UNTRAINED, high=BEST_SKILL)] = UNTRAINED
    biopsionics: Annotated[int | None, Stat(high=BEST_SKILL)] = None
    system_strain: Annotated[int, Stat("strain")] = 0  # locked points included
    stress: Annotated[int, Stat()] = 0

    wounds: int = 0
    knocked_out: bool = False  # at 0 HP from a stunning blow, and so not dying
    stress_saves: int = 0  # passed since the last breakdown
    hardenings: int = 0
    stress_resistance: int = 0
    uses_today: dict[str, int] = {}  # by substance
    days_since_use: dict[str, int] = {}  # of days that have ended, so yesterday is 1
    radiation_saves: int = 0  # made so far, one for each step of the dose
    con_lost: int = 0


Hero = Character[Spacer]


class Enduring(Effect):
    """Waits out a death that can still be undone, so that dying is no cure for it."""

    outlasts_death = True


class Boost(Effect):
    """Changes its bearer's numbers. Two with the same label don't add up."""

    @property
    def extra_hp(self) -> int:
        return 0

    @property
    def skill_bonus(self) -> int:
        return 0

    @property
    def damage_factor(self) -> int:
        return 1


def boosts(who: Hero) -> Iterable[Boost]:
    return {boost.label: boost for boost in who.effects_of(Boost)}.values()


def score(who: Hero, attribute: str) -> int:
    unhurt: int = getattr(who.sheet, ATTRIBUTES[attribute])
    return unhurt - who.sheet.con_lost if attribute == "con" else unhurt


def own_hp(who: Hero) -> int:
    return who.sheet.hit_points or USUAL_HP


def full_hp(who: Hero) -> int:
    return own_hp(who) + sum(boost.extra_hp for boost in boosts(who))


def hp(who: Hero) -> int:
    return max(0, full_hp(who) - who.sheet.wounds)


def round_ends(table: Table, count: int) -> int:
    """The seconds until so many rounds have ended, of which this one is the first."""
    return table.round_end - table.now + (count - 1) * ROUND
