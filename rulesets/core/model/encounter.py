"""The encounter: one serialisable value, which holds everything that is saved."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from ..values.doses import Rate
from .character import Anyone, Record


class Departed(Record):
    """Someone who was removed, and whom the log still names."""

    id: int
    name: str
    alias: str = ""
    hidden: bool = False
    former_names: list[str] = []

    @property
    def known_as(self) -> str:
        """The name that the players see."""
        return self.alias or self.name


class Zone(Record):
    name: str
    rate: Rate
    secret: bool = True
    per_hour: Fraction = Fraction(0)
    rolled_until: int = 0  # a rate with dice holds until this moment


class Score(Record):
    """A side's initiative."""

    value: int
    rank: tuple[int, ...] = ()


class Fight(Record):
    """The round in progress. The lists hold characters' ids."""

    round: int
    turn: int | None = None
    acted: list[int] = []
    passed: list[int] = []  # could not act when their turn came
    holding: list[int] = []
    interrupted: list[int] = []
    sides: dict[str, Score] = {}
    mark: int | None = None  # whose turn the players think it is

    def has_begun(self, who: Anyone) -> bool:
        begun = (self.turn, *self.acted, *self.passed, *self.holding, *self.interrupted)
        return who.id in begun


class Encounter(Record, kw_only=True):
    rules: str
    title: str = ""
    seconds: int = 0
    round_offset: int = 0  # rounds end when the clock is this far past a whole number of them
    seed: int
    serial: int = 0  # of the newest effect
    share: str = ""  # where the players' view is published
    prepared: str = ""  # a digest of the prepared file that this began as
    draws: dict[str, int] = {}
    options: dict[str, str] = {}
    numbered: dict[str, int] = {}  # the highest number given to each stem, as in `Pirate 6`
    numbered_seen: dict[str, int] = {}  # the same, counting only those whom players have seen
    notes: list[str] = []
    waves: dict[str, list[str]] = {}
    waves_sent: list[str] = []
    fight: Fight | None = None
    fought: bool = False  # a fight has ended
    zones: list[Zone] = []
    departed: list[Departed] = []
    house: dict[str, Any] = {}
    characters: list[Anyone] = []  # in turn order

    @property
    def has_begun(self) -> bool:
        """Until there is a fight or time passes, the GM is still preparing."""
        return bool(self.seconds or self.fight or self.fought)

    def everyone_ever(self) -> dict[int, Anyone | Departed]:
        people: list[Anyone | Departed] = [*self.departed, *self.characters]
        return {who.id: who for who in people}

    def next_id(self) -> int:
        """No id is ever reused, since the log may still name whoever had it."""
        return max(self.everyone_ever(), default=0) + 1

    def remember(self, gone: Anyone | Departed) -> None:
        self.departed.append(
            Departed(gone.id, gone.name, gone.alias, gone.hidden, gone.former_names)
        )

    def zone(self, name: str) -> Zone:
        for zone in self.zones:
            if zone.name == name:
                return zone
        raise KeyError(name)
