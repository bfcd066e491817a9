"""Natural recovery."""

from rulesets.core import HOUR, MINUTE, Effect, Table

from ..sheet import Officer
from .death import is_dying
from .endurance import max_end, regain_curr, restore, stun_damage
from .radiation import Sickness
from .senses import may_wake, try_waking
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

    def tick(self, table: Table, who: Officer) -> None:
        try_waking(table, who)

    def describe(self, table: Table, who: Officer) -> str:
        return "a MAX roll to wake, each minute"


def obstacle(who: Officer) -> str:
    """Why there is no natural recovery, if there is none."""
    for effect in who.effects:
        if isinstance(effect, Bleeding):
            return "bleeding"
        if isinstance(effect, Sickness):
            return "sick"
    return "dying" if is_dying(who) else ""


def settle(table: Table, who: Officer) -> None:
    sheet, stun = who.sheet, stun_damage(who)
    pace = 0
    if (stun or sheet.max_lost or sheet.poison) and not obstacle(who):
        pace = 1 if table.is_resting(who) else ACTIVE
    end_poisoned = "end" in sheet.poison
    others_poisoned = sheet.poison.keys() - {"end"}
    table.keep(who, CurrHealing, when=stun, every=pace * MINUTE or None)
    table.keep(who, MaxHealing, when=sheet.max_lost or end_poisoned, every=pace * HOUR or None)
    table.keep(who, AttributeHealing, when=others_poisoned, every=pace * 2 * HOUR or None)
    table.keep(who, Stirring, when=may_wake(who) and not (stun and pace), every=MINUTE)
