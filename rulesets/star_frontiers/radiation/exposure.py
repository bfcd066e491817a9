"""When the secret exposure check is rolled."""

from fractions import Fraction
from math import floor

from msgspec import field

from rulesets.core import HOUR, Effect, Table

from ..recovery import Observed
from ..sheet import DAY, Hero
from .charts import CHART
from .onset import LastDose, note_dose
from .risk import Rolls, odds, roll_exposure
from .sickness import RadiationSickness

FIELD_CHECK_AFTER = HOUR


class Exposure(Effect, kw_only=True):
    """Dose that has yet to be checked. In a field, its age is the time spent there."""

    kind = "unchecked dose"
    listed = False

    secret: bool = True
    checked: Fraction  # the total before it
    in_field: bool = False
    timed: bool = False  # an `ExposureCheck` has been set for it
    modifiers: dict[str, int] = {}  # the GM's, for the next check
    field_modifiers: dict[str, int] = {}  # for each later one in this field


class ExposureCheck(Observed, kw_only=True):
    kind = "exposure check"
    on_expiry = "is rolled"

    secret: bool = True

    def expire(self, table: Table, who: Hero) -> None:
        _check_if_owed(table, who)

    def describe(self, table: Table, who: Hero) -> str:
        wait = self.ends_in(table.now) or 0
        return odds_in(table, who, wait, who.rads + who.rate * Fraction(wait, HOUR))


class Respite(Effect, kw_only=True):
    """The day after a check, in which its rolls stand and no others are made."""

    kind = "respite"
    listed = False

    secret: bool = True
    rolls: Rolls = field(default_factory=Rolls)

    def expire(self, table: Table, who: Hero) -> None:
        _check_if_owed(table, who)


def first_line(table: Table) -> int:
    return table.read(CHART).lines[0].at


def _shortfall(table: Table, who: Hero, exposure: Exposure) -> Fraction:
    """The dose still to gain before a check is owed: up to the first line, and then a whole rad."""
    first = first_line(table)
    return (first if exposure.checked < first else exposure.checked + 1) - who.rads


def _short_of_next_line(table: Table, who: Hero, exposure: Exposure) -> Fraction | None:
    """The dose still to gain before the day's rolls are read again. None on the last line."""
    checked = floor(exposure.checked)
    higher = (line.at for line in table.read(CHART).lines if line.at > checked)
    return next((at - who.rads for at in higher), None)


def _seconds_to_gain(rads: Fraction | None, rate: Fraction) -> int | None:
    if rads is None or (not rate and rads > 0):
        return None
    return max(0, seconds_for(rads, rate)) if rate else 0


def seconds_for(rads: Fraction, rate: Fraction) -> int:
    """Rounded up. In integers, since a dice zone asks at every roll and Fractions are slow."""
    dose, scale = rads.as_integer_ratio()
    amount, per = rate.as_integer_ratio()
    return -(-dose * HOUR * per // (scale * amount))


def odds_in(table: Table, who: Hero, wait: int, rads: Fraction) -> str:
    """The odds of a check at this dose, so many seconds from now."""
    respite = who.effect(Respite)
    if respite and wait < (respite.ends_in(table.now) or 0):
        return odds(table, who, rads, respite.rolls)
    return odds(table, who, rads, Rolls())


def check_due_in(table: Table, who: Hero, rate: Fraction) -> int | None:
    """The seconds to the next check if the dose grows at this rate, or None if none is coming."""
    exposure = who.effect(Exposure)
    if not exposure:
        return None
    respite = who.effect(Respite)
    left = (respite.ends_in(table.now) or 0) if respite else 0
    if respite:
        next_line_in = _seconds_to_gain(_short_of_next_line(table, who, exposure), rate)
        if next_line_in is not None and next_line_in < left:
            return next_line_in
    owed_in = _seconds_to_gain(_shortfall(table, who, exposure), rate)
    if owed_in is None:
        return None
    if respite and left >= owed_in:
        return left
    if exposure.in_field:
        return max(owed_in, FIELD_CHECK_AFTER - exposure.age(table.now))
    return owed_in


def _check_if_owed(table: Table, who: Hero) -> None:
    exposure = who.effect(Exposure)
    respite = who.effect(Respite)
    if not exposure:
        return
    if respite:
        short = _short_of_next_line(table, who, exposure)
        if short is not None and short <= 0:
            _read_rolls(table, who, exposure.modifiers, respite.rolls)
    elif _shortfall(table, who, exposure) <= 0:
        check_anew(table, who, exposure.modifiers)


def check_anew(table: Table, who: Hero, modifiers: dict[str, int]) -> None:
    """Make a new set of rolls, which stands for a day."""
    for sickness in who.effects_of(RadiationSickness):
        sickness.provisional = False
    table.end(who, who.effect(Respite))
    respite = table.start(who, Respite(), lasts=DAY)
    _read_rolls(table, who, modifiers, respite.rolls)


def _read_rolls(table: Table, who: Hero, modifiers: dict[str, int], rolls: Rolls) -> None:
    mark_checked(table, who)
    roll_exposure(table, who, modifiers, rolls)


def mark_checked(table: Table, who: Hero) -> None:
    """No check is owed for the dose so far."""
    exposure = who.effect(Exposure)
    if exposure:
        exposure.checked = who.rads
        exposure.modifiers = dict(exposure.field_modifiers)
    table.end(who, who.effect(ExposureCheck))


def check_burst(table: Table, who: Hero, taken: Fraction, stated: dict[str, int]) -> None:
    """Check a burst at once, unless it has to wait for the next day's rolls."""
    exposure = who.effect(Exposure) or table.start(who, Exposure(checked=who.rads - taken))
    exposure.modifiers = stated or exposure.modifiers
    _check_if_owed(table, who)
    respite = who.effect(Respite)
    if respite and _shortfall(table, who, exposure) <= 0:
        table.log(f"{who} has had a day's check; the next is in {table.time_left(respite)}")


def follow_dose(table: Table, who: Hero) -> None:
    """Note the entering and leaving of fields, and forget dose that calls for no check."""
    last = who.effect(LastDose)
    if bool(who.rate) != bool(last and last.ongoing):
        note_dose(table, who)
    exposure = field_exposure(table, who) if who.zones else who.effect(Exposure)
    if not exposure:
        return
    waived = exposure.timed and not who.effect(ExposureCheck)
    if waived or who.rads < exposure.checked:
        exposure.checked = who.rads
        exposure.timed = False
    if not who.zones:
        exposure.in_field = False
        exposure.field_modifiers = {}
        if who.rads == exposure.checked or who.rads < first_line(table):
            table.end(who, exposure)


def field_exposure(table: Table, who: Hero) -> Exposure:
    earlier = who.effect(Exposure)
    if earlier and earlier.in_field:
        return earlier
    table.end(who, earlier)
    exposure = table.start(who, Exposure(checked=who.rads, in_field=True))
    if earlier:
        exposure.checked = earlier.checked
        exposure.modifiers = earlier.modifiers
    return exposure


def schedule_check(table: Table, who: Hero) -> None:
    wait = check_due_in(table, who, who.rate)
    timer = who.effect(ExposureCheck)
    exposure = who.effect(Exposure)
    if exposure:
        exposure.timed = wait is not None
    if timer and wait is None:
        table.end(who, timer)
    elif timer and wait is not None:
        timer.end_in(table.now, wait)
    elif wait is not None:
        table.start(who, ExposureCheck(), lasts=wait)
