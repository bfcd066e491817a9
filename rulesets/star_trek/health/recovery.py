"""Natural recovery."""

from rulesets.core import HOUR, MINUTE, Effect, Table

from ..sheet import Officer
from .death import is_dying
from .endurance import max_end, regain_curr, restore, stun_damage
from .radiation import Sickness
from .senses import is_unconscious, may_wake, try_waking
from .wounds import Bleeding

ACTIVE = 3  # times as slow as rest


class Natural(Effect):
    listed = False

    def describe(self, table: Table, who: Officer) -> str:
        return f"1 point every {table.calendar.span(self.every)}" if self.every else "held up"


class CurrHealing(Natural):
    kind = "CURR healing"

    def tick(self, table: Table, who: Officer) -> None:
        regain_curr(table, who, 1, "with time")
        try_waking(table, who)


class MaxHealing(Natural):
    """Heals poisoned END too, which carries MAX up with it if it was holding MAX down."""

    kind = "MAX healing"

    def tick(self, table: Table, who: Officer) -> None:
        before = max_end(who)
        if "end" in who.sheet.poison:
            restore(table, who, "end", 1, "with time")
        if who.sheet.max_lost and max_end(who) == before:
            who.sheet.max_lost -= 1
            table.tally(who, "regains {} MAX with time", 1, (before, before + 1))


class AttributeHealing(Natural):
    kind = "attribute healing"

    def tick(self, table: Table, who: Officer) -> None:
        for attribute in [name for name in who.sheet.poison if name != "end"]:
            restore(table, who, attribute, 1, "with time")


class Stirring(Natural):
    """Gives the waking roll each minute when there is no healing of CURR to give it."""

    kind = "stirring"
    may_read_dose = False

    def tick(self, table: Table, who: Officer) -> None:
        try_waking(table, who)

    def calls_for_settling(self, who: Officer) -> bool:
        return who.sheet.senses != "out"

    def describe(self, table: Table, who: Officer) -> str:
        return "a MAX roll to wake, each minute"


def obstacle(who: Officer) -> str:
    """Why there is no natural recovery, if there is none."""
    for effect in who.effects:
        if type(effect) is Bleeding:
            return "bleeding"
        if type(effect) is Sickness:
            return "sick"
    return "dying" if is_dying(who) else ""


def settle(table: Table, who: Officer) -> None:
    """Keep a timer for each kind of recovery that is due, at the present pace."""
    wanted = _intervals(table, who)
    for timer in who.effects_of(Natural):
        kind = type(timer)
        if kind not in wanted:
            table.end(who, timer)
        elif timer.every != wanted[kind]:
            timer.change_pace(table.now, wanted[kind])
        wanted.pop(kind, None)
    for kind, every in wanted.items():
        table.start(who, kind(), every=every)


def _intervals(table: Table, who: Officer) -> dict[type[Natural], int | None]:
    """The seconds to each point of recovery, or None while it is held up."""
    sheet = who.sheet
    stun = stun_damage(who)
    pace = 0  # how many times as slow as at rest, or 0 while recovery is held up
    if (stun or sheet.max_lost or sheet.poison) and not obstacle(who):
        # The first test is the quick one, and a long illness is mostly spent unconscious.
        pace = 1 if is_unconscious(who) or table.is_resting(who) else ACTIVE
    intervals: dict[type[Natural], int | None] = {}
    if stun:
        intervals[CurrHealing] = pace * MINUTE or None
    if sheet.max_lost or "end" in sheet.poison:
        intervals[MaxHealing] = pace * HOUR or None
    if sheet.poison and sheet.poison.keys() != {"end"}:
        intervals[AttributeHealing] = pace * 2 * HOUR or None
    if not (stun and pace) and may_wake(who):
        intervals[Stirring] = MINUTE
    return intervals
