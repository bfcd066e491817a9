"""The dose of the last 20 hours, enough of which is fatal with no check."""

from copy import deepcopy
from fractions import Fraction
from math import ceil, lcm

from msgspec import Struct

from rulesets.core import HOUR, MINUTE, Effect, Table, figure

from ..sheet import DAY, Hero
from .charts import SICKNESS
from .exposure import mark_checked, seconds_for
from .onset import afflict, roll_course
from .sickness import RadiationSickness


class Stretch(Struct, array_like=True):
    """Dose taken evenly between two ages of a `RecentDose`. A burst starts as it ends."""

    start: int
    end: int
    rads: Fraction

    def after(self, age: int) -> Fraction:
        """The part that came later than an age before its end."""
        if age < self.start:
            return self.rads
        return self.rads * Fraction(self.end - age, self.end - self.start)


class RecentDose(Effect, kw_only=True):
    """It ticks at the first moment when a field could have made the day's dose an overdose."""

    kind = "recent dose"
    listed = False

    secret: bool = True
    stretches: list[Stretch] = []
    rate: Fraction = Fraction(0)  # rad an hour, since the age `counted_to`
    counted_to: int = 0

    def tick(self, table: Table, who: Hero) -> None:
        if self.count(table.now) >= table.read(SICKNESS).overdose.at:
            if _is_on_last_day(who):
                self.stretches = []
            else:
                strike_down(table, who)
        # Just short of the limit, with old dose leaving as new comes, it would tick every second.
        self.plan(table, at_least=MINUTE)

    def count(self, now: int) -> Fraction:
        """Bring the record up to date, and return the dose of the last day."""
        self.record(now)
        doses = [stretch.rads for stretch in self.stretches]
        if doses:  # only the oldest can have begun more than a day ago
            doses[0] = self.stretches[0].after(self.age(now) - DAY)
        return _total(doses)

    def record(self, now: int) -> None:
        age = self.age(now)
        if age > self.counted_to and self.rate:
            rads, hours = self.rate.as_integer_ratio()
            self._add_field(age, Fraction(rads * (age - self.counted_to), hours * HOUR))
        self.counted_to = age
        while self.stretches and self.stretches[0].end <= age - DAY:
            del self.stretches[0]

    def _add_field(self, age: int, rads: Fraction) -> None:
        """A rate may change every minute, so up to an hour in a field is kept as one stretch."""
        last = self.stretches[-1] if self.stretches else None
        if last and age - HOUR <= last.start < last.end == self.counted_to:
            last.end = age
            last.rads += rads
        else:
            self.stretches.append(Stretch(self.counted_to, age, rads))

    def plan(self, table: Table, at_least: int = 0) -> None:
        short = table.read(SICKNESS).overdose.at - self.count(table.now)
        self.end_in(table.now, None if self.rate else DAY)
        self.stop_ticking()
        # Past a day, all that is recorded has left the count, and this rate alone falls short.
        if self.rate and (seconds := seconds_for(short, self.rate)) <= DAY:
            self.tick_in(table.now, max(at_least, seconds))


def _total(doses: list[Fraction]) -> Fraction:
    """As `sum`, which is slow because it reduces the fraction after every term."""
    ratios = [dose.as_integer_ratio() for dose in doses]
    common = lcm(*[denominator for _, denominator in ratios])
    return Fraction(sum([parts * common // whole for parts, whole in ratios]), common)


def _is_on_last_day(who: Hero) -> bool:
    return any(each.mark == "!" and not each.days for each in who.effects_of(RadiationSickness))


def _record(table: Table, who: Hero) -> RecentDose:
    return who.effect(RecentDose) or table.start(who, RecentDose())


def follow_rate(table: Table, who: Hero) -> None:
    recent = who.effect(RecentDose)
    if who.rate != (recent.rate if recent else 0):
        recent = _record(table, who)
        recent.record(table.now)
        recent.rate = who.rate
        recent.plan(table)


def overdose_in(table: Table, who: Hero, rate: Fraction) -> int | None:
    """The seconds until a field of this rate is fatal, if a day in it would be."""
    limit = table.read(SICKNESS).overdose.at
    if rate * DAY < limit * HOUR or _is_on_last_day(who):
        return None
    recent = deepcopy(who.effect(RecentDose))  # counting writes to it, and a read-out may not
    so_far = recent.count(table.now) if recent else 0
    return max(0, ceil((limit - so_far) * HOUR / rate))


def count_burst(table: Table, who: Hero, taken: Fraction) -> Fraction:
    """Record a burst, and return the dose of the last day."""
    recent = _record(table, who)
    before = recent.count(table.now)
    recent.stretches.append(Stretch(recent.counted_to, recent.counted_to, taken))
    recent.plan(table)
    return before + taken


def strike_down(table: Table, who: Hero) -> None:
    """Start the sickness of an overdose, and the count towards another."""
    row = table.read(SICKNESS).overdose
    recent = _record(table, who)
    said = f"{who}: {figure(recent.count(table.now))} rad within a day gives {row.code}"
    table.log(f"{said}, with no check", secret=True)
    recent.stretches = []
    recent.plan(table)
    mark_checked(table, who)
    sickness = roll_course(table, who, row.code, row.latent)
    sickness.incubation = table.seconds(row.onset, f"{who}'s onset")
    afflict(table, who, sickness)
