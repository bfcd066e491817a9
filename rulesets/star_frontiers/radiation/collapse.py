"""Collapse: a radiation sickness holds an ability below 0."""

from collections.abc import Iterator

from rulesets.core import Table

from ..sheet import ABILITIES, DAY, Hero, lasting, score
from ..stamina import Loss
from .sickness import RadiationSickness


class Collapse(Loss, kw_only=True):
    """Unconsciousness from an ability that the sickness holds below 0."""

    kind = "collapse"
    on_tick = "costs a point for good"

    secret: bool = True

    def statuses(self) -> tuple[str]:
        return ("unconscious",)

    def tick(self, table: Table, who: Hero) -> None:
        for ability in list(overwhelmed(table, who)):
            if lasting(who, ability) > 1:
                before = score(who, ability)
                who.sheet.withered[ability] = who.sheet.withered.get(ability, 0) + 1
                wording = f"loses {{}} {ability.upper()} for good"
                table.tally(who, wording, 1, (before, before - 1), public=wording)

    def describe(self, table: Table, who: Hero) -> str:
        return f"−1 {' '.join(overwhelmed(table, who)).upper()} a day, for good"


def overwhelmed(table: Table, who: Hero) -> Iterator[str]:
    penalty = min((each.penalty(table) for each in who.effects_of(RadiationSickness)), default=0)
    if penalty:
        yield from (a for a in ABILITIES if a != "sta" and score(who, a) + penalty < 0)


def settle(table: Table, who: Hero) -> None:
    is_overwhelmed = who.effect(RadiationSickness) and any(overwhelmed(table, who))
    table.keep(who, Collapse, when=is_overwhelmed, every=DAY)
