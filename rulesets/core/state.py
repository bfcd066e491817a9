"""The encounter: one serialisable value, which holds everything that is saved."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Generic, TypeVar

from msgspec import Struct

from .doses import Rate
from .effect import Cooldown, Effect
from .sheet import Sheet
from .text import mention

PARTY = "party"
FOES = "foes"

S = TypeVar("S", bound=Sheet, covariant=True)
E = TypeVar("E", bound=Effect)


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A part of the saved state. A misspelt key in a hand edit is an error, never dropped."""


class Character(Record, Generic[S], kw_only=True):
    """One row of the turn order. In an f-string it stands for its name, or its alias."""

    id: int
    name: str
    side: str = PARTY
    alias: str = ""
    former_names: list[str] = []  # as the players knew them, oldest first
    hidden: bool = False
    series: str = ""  # the stem of a numbered name, until the players first see this one
    marker: bool = False
    dead: bool = False
    care: str = "active"
    day_offset: int = 0  # their days end when the clock is this far past a whole number of them
    init: int | None = None
    rank: tuple[int, ...] = ()  # breaks ties; fixed when initiative is scored
    rads: Fraction = Fraction(0)
    rate: Fraction = Fraction(0)  # rad an hour after shielding, kept by the engine
    shield: Fraction = Fraction(0)
    dose_known: bool = False
    dose_history: list[tuple[int, Fraction]] = []
    zones: list[str] = []
    gear: list[str] = []
    kit: dict[str, int] = {}
    sheet: S
    effects: list[Effect] = []

    def __str__(self) -> str:
        return mention(self.id)

    @property
    def known_as(self) -> str:
        """The name that the players see."""
        return self.alias or self.name

    @property
    def is_player(self) -> bool:
        """On the players' side, and known to them."""
        return self.side == PARTY and not self.hidden

    def effects_of(self, kind: type[E]) -> list[E]:
        return [effect for effect in self.effects if isinstance(effect, kind)]

    def effect(self, kind: type[E]) -> E | None:
        """The oldest effect of this type, if there is one."""
        for effect in self.effects:
            if isinstance(effect, kind):
                return effect
        return None

    def cooldown(self, name: str) -> Cooldown | None:
        return next((wait for wait in self.effects_of(Cooldown) if wait.name == name), None)

    def shift(self, seconds: int) -> None:
        """Move every remembered moment, for a change to another encounter's clock."""
        self.day_offset += seconds
        self.dose_history = [(moment + seconds, rads) for moment, rads in self.dose_history]
        for effect in self.effects:
            effect.shift(seconds)


Anyone = Character[Any]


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
