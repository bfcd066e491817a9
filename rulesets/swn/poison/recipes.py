"""The figures of poison, and the poisons that have names."""

from typing import Literal

from rulesets.core import Catalogue, Dice, Duration, Entry

from ..sheet import Count, Positive

Status = Literal["unconscious", "paralyzed", "stunned", "sick"]


class Recipe(Entry, frozen=True, kw_only=True):
    damage: Dice | None = None
    status: Status | None = None
    duration: Duration | None = None
    lethal: bool = False
    engineered: bool = False

    def __post_init__(self) -> None:
        if self.damage and self.damage.high < 1:
            raise ValueError('damage must be able to hurt, as "2d6" can')


class Toxicology(Entry, frozen=True, kw_only=True):
    onset: Dice  # rounds, for a natural poison
    treat_natural: int
    treat_engineered: int
    revivable_rounds: Count
    rest_days: Positive  # that end a poison with no duration
    sign: str


POISONS = Catalogue("poisons", dict[str, Recipe], "poison Dax {} nosave")
TOXICOLOGY = Catalogue("toxicology", Toxicology)
