"""Looking ahead: who will drop or die, and what would save them. No game has code for this."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from . import clock, turns
from .chance import Chance
from .errors import Refused, listing
from .futures import Fate, explore
from .medic import Offer, medics_for, menu, only
from .names import handle
from .play import call, settle_changed
from .readouts import Treatment
from .state import Anyone
from .status import DOWN
from .table import Table

DAYS = 30
TREATMENTS = 5

_EFFORT_TO_START = 4  # of one future, in instants
_NEED_TO_LEAVE = 75  # a field of radiation

Checkpoint = Callable[[], None]


class Prognosis(NamedTuple):
    """Times are in seconds: the middle one of the futures in which the thing happens."""

    death: Fraction = Fraction(0)
    death_soon: Fraction = Fraction(0)  # the part of it that comes within DAYS
    exact: bool = False
    down_in: int | None = None
    dead_in: int | None = None
    drops_for_certain: bool = False
    down_varies: bool = False  # from one future to another
    dead_varies: bool = False
    samples: tuple[Fraction, ...] = ()  # the chance of death in each
    life: int = 0  # expected, up to the forecast's end
    fault: str = ""  # why there is no forecast

    def beside(self, untreated: "Prognosis") -> "Prognosis":
        """If the same luck kills, treated or not, a gap in the odds is only noise. Close it."""
        pairs = list(zip(self.samples, untreated.samples, strict=False))
        if self.exact or not any(map(any, pairs)) or any(a != b for a, b in pairs):
            return self
        soon = untreated.death * self.death_soon / self.death
        return self._replace(death=untreated.death, death_soon=soon)

    def time_bought(self, untreated: "Prognosis") -> int:
        """How much later death comes, if that is more than noise."""
        gained = self.life - untreated.life
        noise = 0 if self.exact and untreated.exact else untreated.life // 4
        return gained if gained > noise else 0


class Treated(NamedTuple):
    offer: Offer
    prognosis: Prognosis


class Forecast(NamedTuple):
    who: Anyone
    untreated: Prognosis
    treatments: list[Treated]  # best first

    @property
    def best(self) -> Treated | None:
        """The treatment to give, unless none would help."""
        for treated in self.treatments:
            after = treated.prognosis
            if not after.death or after.death < self.untreated.death:
                return treated
            if after.time_bought(self.untreated):
                return treated
        return None


def prognosis(
    table: Table, who: Anyone, offer: Offer | None = None, checkpoint: Checkpoint = lambda: None
) -> Prognosis:
    """What comes if `offer` is tried now, and nothing more is done.

    `checkpoint` is called often, and may pause or interrupt the work.
    """
    try:
        fates, exact, samples = explore(lambda luck: _play(table, who, offer, luck, checkpoint))
    except Exception as error:
        said = str(error) if isinstance(error, Refused) else f"a rule failed ({error!r})"
        return Prognosis(fault=table.spell(said))
    downs = [(fate.down_in, weight) for weight, fate in fates if fate.down_in is not None]
    deaths = [(fate.dead_in, weight) for weight, fate in fates if fate.dead_in is not None]
    horizon = DAYS * table.calendar.day
    return Prognosis(
        death=sum((weight for _, weight in deaths), Fraction(0)),
        death_soon=sum((weight for time, weight in deaths if time <= horizon), Fraction(0)),
        exact=exact,
        down_in=_middle(downs),
        dead_in=_middle(deaths),
        drops_for_certain=len(downs) == len(fates),
        down_varies=len({time for time, _ in downs}) > 1,
        dead_varies=len({time for time, _ in deaths}) > 1,
        samples=samples,
        life=horizon - int(sum(max(0, horizon - time) * weight for time, weight in deaths)),
    )


def _play(
    real: Table, patient: Anyone, offer: Offer | None, luck: Chance, checkpoint: Checkpoint
) -> Fate:
    scene = only(real.encounter, patient, offer.medic if offer else patient)
    table = Table(real.game, real.game.codec.copy(scene), luck)
    table.mute = True
    who = table.by_id[patient.id]
    if offer:
        call(table, offer.command)
    table.encounter.fight = None
    _time_by_the_clock(real, who)
    settle_changed(table, scene)
    table.encounter.characters, table.by_id = [who], {who.id: who}
    down_in = dead_in = None
    effort = _EFFORT_TO_START

    def is_over() -> bool:
        nonlocal down_in, dead_in, effort
        checkpoint()
        effort += 1
        if down_in is None and not DOWN.isdisjoint(table.changes.latest(table, who)):
            down_in = table.now - real.now
        if who.dead:
            dead_in = table.now - real.now
        return who.dead  # nobody comes to revive them

    horizon = DAYS * table.calendar.day
    clock.advance(table, real.now + horizon, is_over)
    # An illness may kill at its end. If that were cut off, a cure that shortens it would look bad.
    left = [effect.ends_in(table.now) or 0 for effect in who.effects if effect.listed]
    if overrun := max((seconds for seconds in left if seconds <= horizon), default=0):
        clock.advance(table, table.now + overrun, is_over)
    is_over()
    return Fate(down_in, dead_in, effort)


def _time_by_the_clock(real: Table, who: Anyone) -> None:
    """Nobody takes turns in a forecast, so what waits for a turn ends at that turn's moment."""
    for effect in who.effects:
        if effect.until:
            moment = real.now + turns.time_until(real, effect.until)
            effect.ends = moment if effect.ends is None else min(moment, effect.ends)
            effect.until = None


def _middle(times: list[tuple[int, Fraction]]) -> int | None:
    times.sort()
    half = sum(weight for _, weight in times) / 2
    reached = zip(times, accumulate(weight for _, weight in times), strict=True)
    return next((time for (time, _), upto in reached if upto >= half), None)


def at_hand(table: Table, who: Anyone) -> list[Offer]:
    """The most useful treatments that the patient's side can give, each by its best medic."""
    best: dict[tuple[str, str], Offer] = {}
    if who.zones and not who.dead:
        leave = Treatment(f"Leave {listing(who.zones, 'and')}", "leave", need=_NEED_TO_LEAVE)
        best["leave", ""] = Offer(leave, who, f"leave {handle(who)}", Fraction(1), "")
    for medic in medics_for(table, who):
        for offer in menu(table, who, medic, needed=True) if medic.side == who.side else ():
            key = offer.treatment.verb, offer.treatment.arguments
            if not offer.refusal and (key not in best or offer.chance > best[key].chance):
                best[key] = offer
    return sorted(best.values(), key=lambda offer: -offer.treatment.need)[:TREATMENTS]


def forecast(table: Table, who: Anyone, checkpoint: Checkpoint = lambda: None) -> Forecast:
    return _with_treatments(table, who, prognosis(table, who, None, checkpoint), checkpoint)


def _with_treatments(
    table: Table, who: Anyone, untreated: Prognosis, checkpoint: Checkpoint
) -> Forecast:
    tried = [
        Treated(offer, prognosis(table, who, offer, checkpoint).beside(untreated))
        for offer in at_hand(table, who)
    ]
    treated = [each for each in tried if not each.prognosis.fault]
    treated.sort(key=lambda each: (each.prognosis.death, -each.prognosis.time_bought(untreated)))
    return Forecast(who, untreated, treated)


def triage(table: Table, checkpoint: Checkpoint = lambda: None) -> list[Forecast]:
    """Everyone who may drop or die. First come those who may die, soonest for their odds."""
    found = []
    for who in table.characters:
        if who.effects or (who.zones and not who.dead):
            untreated = prognosis(table, who, None, checkpoint)
            if untreated.death or untreated.down_in is not None or untreated.fault:
                found.append(_with_treatments(table, who, untreated, checkpoint))
    return sorted(found, key=lambda case: _urgency(case.untreated))


def _urgency(untreated: Prognosis) -> tuple[bool, Fraction | int, int]:
    down_in = untreated.down_in or 0
    if untreated.dead_in is None:
        return True, down_in, 0
    return False, untreated.dead_in / untreated.death, down_in
