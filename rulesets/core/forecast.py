"""Looking ahead: who will drop or die, and what would save them. No game has code for this.

A copy of the patient is played forward. Each check splits the future in two, by its exact odds,
and every branch is followed. If other dice come up, or there are too many branches, futures are
sampled instead, with dice that have nothing to do with the encounter's.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from . import clock
from .chance import Chance, Roll
from .checks import Check, Outcome
from .dice import Dice
from .errors import Interruption, Refused
from .medic import Offer, medics_for, menu, only
from .play import call, settle_changed
from .state import Anyone, Encounter
from .status import DOWN
from .table import Table

DAYS = 30
TREATMENTS = 5

# Effort is counted in instants played, so a forecast is the same on every machine.
_EFFORT = 700  # for each scenario, once for its branches and once for its samples
_EFFORT_TO_START = 3  # of one future
_FEWEST_SAMPLES = 12
_RESOLUTION = Dice("d1000000")

Checkpoint = Callable[[], None]


class Odds(NamedTuple):
    chance: Fraction
    exact: bool


class Prognosis(NamedTuple):
    """`down_in` and `dead_in` are the middle times, in seconds, of the futures that have one."""

    death: Odds
    down_in: int | None = None
    dead_in: int | None = None
    drops_for_certain: bool = False
    fault: str = ""


class Treated(NamedTuple):
    offer: Offer
    death: Odds


class Forecast(NamedTuple):
    who: Anyone
    untreated: Prognosis
    treatments: list[Treated]  # best first

    @property
    def best(self) -> Treated | None:
        """The treatment to give, unless none would help."""
        risk = self.untreated.death.chance
        helpful = (t for t in self.treatments if t.death.chance < risk or not t.death.chance)
        return next(helpful, None)


class _Future(NamedTuple):
    weight: Fraction
    down_in: int | None
    dead_in: int | None


class _Unbranchable(Interruption):
    """A future rests on dice that are not a check."""


class _Branch(Chance):
    """Follows a path of passes and failures, and notes the turnings that it didn't take."""

    def __init__(self, path: Sequence[bool]) -> None:
        super().__init__()
        self._path, self._taken = path, list[bool]()
        self.weight = Fraction(1)
        self.untaken: list[list[bool]] = []

    def roll(self, encounter: Encounter, roll: Roll) -> int:
        raise _Unbranchable

    def check(self, encounter: Encounter, roll: Roll, check: Check, target: int) -> Outcome:
        chance = check.chance(target)
        passed = chance > 0
        if 0 < chance < 1:
            if len(self._taken) < len(self._path):
                passed = self._path[len(self._taken)]
            else:
                self.untaken.append([*self._taken, False])
            self._taken.append(passed)
            self.weight *= chance if passed else 1 - chance
        return _Verdict(passed, target, 0)


class _Verdict(Outcome):
    @property
    def roll(self) -> int:
        raise _Unbranchable


class _Sample(Chance):
    """One sampled future. With `first`, the first check is known to go that way.

    A roll depends on the sample, the moment and what it is for, so a treatment is compared with
    no treatment on the same luck.
    """

    def __init__(self, number: int, first: bool | None = None) -> None:
        super().__init__()
        self._number, self._first = number, first
        self._count: dict[str, int] = {}

    def _entropy(self, roll: Roll) -> str:
        purpose = roll.prompt.partition(",")[0]
        self._count[purpose] = self._count.get(purpose, 0) + 1
        return f"forecast {self._number} {purpose} {self._count[purpose]}"

    def roll(self, encounter: Encounter, roll: Roll) -> int:
        return roll.dice.throw(self._entropy(roll))

    def check(self, encounter: Encounter, roll: Roll, check: Check, target: int) -> Outcome:
        first, self._first = self._first, None
        totals = {} if first is None else check.totals(target, first)
        if first is None or not totals:
            return super().check(encounter, roll, check, target)
        share = Fraction(_RESOLUTION.throw(self._entropy(roll)), _RESOLUTION.high)
        point = share * sum(totals.values())
        reached = zip(totals, accumulate(totals.values()), strict=True)
        return Outcome(first, target, next(total for total, upto in reached if upto >= point))


class Seeing:
    """The futures of one character. `checkpoint` is called often, and may pause or raise."""

    def __init__(self, table: Table, who: Anyone, checkpoint: Checkpoint = lambda: None) -> None:
        self._table, self._who, self._checkpoint = table, who, checkpoint
        self._effort = 0

    def untreated(self) -> Prognosis:
        return self._prognosis(None)

    def after(self, offer: Offer) -> Odds:
        """The chance of death if this is tried now, and nothing more."""
        return self._prognosis(offer).death

    def _prognosis(self, offer: Offer | None) -> Prognosis:
        try:
            exact = self._every_branch(offer)
            futures = exact or list(self._samples(offer))
        except Exception as error:
            said = str(error) if isinstance(error, Refused) else f"a rule failed ({error!r})"
            return Prognosis(Odds(Fraction(0), False), fault=self._table.spell(said))
        death = sum((f.weight for f in futures if f.dead_in is not None), Fraction(0))
        return Prognosis(
            Odds(death, bool(exact)),
            _middle([(f.down_in, f.weight) for f in futures if f.down_in is not None]),
            _middle([(f.dead_in, f.weight) for f in futures if f.dead_in is not None]),
            all(future.down_in is not None for future in futures),
        )

    def _every_branch(self, offer: Offer | None) -> list[_Future]:
        """All futures with their exact weights, or none if they can't be listed."""
        futures: list[_Future] = []
        paths: list[list[bool]] = [[]]
        self._effort = 0
        while paths:
            if len(futures) > 1 and self._effort * (1 + len(paths) / len(futures)) > 2 * _EFFORT:
                return []
            branch = _Branch(paths.pop())
            try:
                down_in, dead_in = self._play(offer, branch)
            except _Unbranchable:
                return []
            futures.append(_Future(branch.weight, down_in, dead_in))
            paths += branch.untaken
        return futures

    def _samples(self, offer: Offer | None) -> Iterator[_Future]:
        """A treatment's own check keeps its exact odds; only what follows it is sampled."""
        strata: dict[bool | None, Fraction] = {None: Fraction(1)}
        if offer and 0 < offer.chance < 1:
            strata = {True: offer.chance, False: 1 - offer.chance}
        for first, weight in strata.items():
            self._effort = 0
            found: list[tuple[int | None, int | None]] = []
            while (
                len(found) * len(strata) < _FEWEST_SAMPLES or self._effort * len(strata) < _EFFORT
            ):
                found.append(self._play(offer, _Sample(len(found), first)))
            yield from (_Future(weight / len(found), *times) for times in found)

    def _play(self, offer: Offer | None, chance: Chance) -> tuple[int | None, int | None]:
        """Seconds until the patient drops, and until they are dead for good, in one future."""
        game, began = self._table.game, self._table.now
        scene = only(self._table.encounter, self._who, *([offer.medic] if offer else []))
        table = Table(game, game.codec.copy(scene), chance)
        table.mute = True
        who = table.by_id[self._who.id]
        if offer:
            call(table, offer.command)
            table.encounter.fight = None
            settle_changed(table, scene)
        table.encounter.fight, table.encounter.characters, table.by_id = None, [who], {who.id: who}
        down_in = dead_in = None
        self._effort += _EFFORT_TO_START

        def watch() -> bool:
            nonlocal down_in, dead_in
            self._checkpoint()
            self._effort += 1
            if down_in is None and not DOWN.isdisjoint(table.statuses(who)):
                down_in = table.now - began
            dead_in = (table.now - began if dead_in is None else dead_in) if who.dead else None
            return who.dead and not who.effects

        clock.advance(table, began + DAYS * table.calendar.day, watch)
        watch()
        return down_in, dead_in


def _middle(times: list[tuple[int, Fraction]]) -> int | None:
    times.sort()
    half = sum(weight for _, weight in times) / 2
    reached = zip(times, accumulate(weight for _, weight in times), strict=True)
    return next((time for (time, _), upto in reached if upto >= half), None)


def at_hand(table: Table, who: Anyone) -> list[Offer]:
    """The most useful treatments that the patient's side can give, each by its best medic."""
    best: dict[tuple[str, str], Offer] = {}
    for medic in medics_for(table, who):
        if medic.side == who.side:
            for offer in menu(table, who, medic, needed=True):
                key = offer.treatment.verb, offer.treatment.arguments
                if not offer.refusal and (key not in best or offer.chance > best[key].chance):
                    best[key] = offer
    return sorted(best.values(), key=lambda offer: -offer.treatment.need)[:TREATMENTS]


def forecast(table: Table, who: Anyone, checkpoint: Checkpoint = lambda: None) -> Forecast:
    seeing = Seeing(table, who, checkpoint)
    return _with_treatments(table, who, seeing, seeing.untreated())


def _with_treatments(table: Table, who: Anyone, seeing: Seeing, untreated: Prognosis) -> Forecast:
    treated = [Treated(offer, seeing.after(offer)) for offer in at_hand(table, who)]
    return Forecast(who, untreated, sorted(treated, key=lambda each: each.death.chance))


def triage(table: Table, checkpoint: Checkpoint = lambda: None) -> list[Forecast]:
    """Everyone who may drop or die. First come those who may die, soonest for their odds."""
    found = []
    for who in table.characters:
        if who.effects or (who.zones and not who.dead):
            seeing = Seeing(table, who, checkpoint)
            untreated = seeing.untreated()
            if untreated.death.chance or untreated.down_in is not None:
                found.append(_with_treatments(table, who, seeing, untreated))
    return sorted(found, key=_urgency)


def _urgency(case: Forecast) -> tuple[bool, Fraction | int, int]:
    prognosis = case.untreated
    down_in = prognosis.down_in or 0
    if prognosis.dead_in is None:
        return True, down_in, 0
    return False, prognosis.dead_in / prognosis.death.chance, down_in
