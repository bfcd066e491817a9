"""The figures of addiction, and the substances that have figures of their own."""

from typing import NamedTuple

from rulesets.core import Catalogue, Dice, Duration, Entry, Table

from ..sheet import Count, Positive


class Substance(Entry, frozen=True, kw_only=True):
    """What it leaves out is as the `addiction` table has it."""

    within_days: Count | None = None
    daily_modifier: int | None = None
    binge: Positive | None = None
    instant: bool = False
    partner: bool = False


class AddictionRules(Entry, frozen=True, kw_only=True):
    within_days: Count  # use on two days this close calls for a save
    daily_modifier: int
    binge: Positive  # uses in a day that addict with no save
    relief: Dice
    withdrawal_stress: Count
    strain_every_days: Positive
    deadline: Duration
    clean_days: Positive


SUBSTANCES = Catalogue("substances", dict[str, Substance], "addict Dax {}; indulge Dax {}")
RULES = Catalogue("addiction", AddictionRules)


class Timeline(NamedTuple):
    within_days: int
    daily_modifier: int
    binge: int


def timeline(table: Table, name: str) -> Timeline:
    usual = table.read(RULES)
    own = table.read(SUBSTANCES).get(name, Substance())
    return Timeline(
        usual.within_days if own.within_days is None else own.within_days,
        usual.daily_modifier if own.daily_modifier is None else own.daily_modifier,
        1 if own.instant else own.binge or usual.binge,
    )


def month(table: Table) -> int:
    return table.read(RULES).strain_every_days * table.calendar.day
