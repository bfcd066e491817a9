"""The `damage` command, and the bleeding and criticals that a hit can leave."""

from typing import Literal, NamedTuple

from rulesets.core import Dice, Duration, Hit, Table, action

from ..sheet import ROUND, Level, Officer
from .death import MortalWound, Revivable
from .hits import STUN, WEAPON
from .wounds import Bleeding, Critical, record


@action(group="Health", example="damage Dax 12 bleed=2 crit=C")
def damage(
    table: Table,
    who: Officer,
    amount: Dice,
    *,
    stun: bool = False,
    weapon: bool = False,
    bleed: Dice | None = None,
    crit: Level | None = None,
    penalty: int = 0,
    dies_in: Duration | None = None,
    type_: Literal["cold", "radiation", "fatigue"] | None = None,
) -> None:
    """Deal one wound, off MAX and CURR OP END. With stun, or from fatigue, it is off CURR alone.

    With weapon it meets armour, as an attack does. bleed is the points lost each round. crit is a
    critical's level, and penalty what it takes off skill rolls. dies_in kills after that time,
    unless the victim is stabilised.
    """
    points = max(0, table.roll(amount, f"damage to {who}"))
    is_stun = stun or type_ == "fatigue"
    qualities = {STUN: is_stun, WEAPON: weapon}
    manner = "stun damage" if is_stun else "wound damage"
    hit = Hit(
        points,
        type_ or "",
        qualities=frozenset(name for name, holds in qualities.items() if holds),
        manner=f"{manner} from {type_}" if type_ else manner,
    )
    rate = roll_bleeding(table, who, bleed)
    time_left = table.seconds(dies_in, f"the time that {who} has left") if dies_in else None
    through = table.hit(who, hit)
    Aftermath(rate, crit, penalty, time_left).follow(table, who, hit, through)


def roll_bleeding(table: Table, who: Officer, bleed: Dice | None) -> int:
    return max(0, table.roll(bleed, f"{who}'s bleeding")) if bleed else 0


class Aftermath(NamedTuple):
    """What the GM adds to a hit. Unlike a rider, it stays on the dead who can be revived."""

    bleed: int = 0  # points a round
    crit: Level | None = None
    penalty: int = 0
    dies_in: int | None = None  # seconds

    def follow(self, table: Table, who: Officer, hit: Hit, through: int) -> None:
        was_stopped = WEAPON in hit.qualities and hit.amount and not through
        if self == Aftermath() or was_stopped or (who.dead and not who.effect(Revivable)):
            return
        wound = who.sheet.wounds_taken if through else record(who, 0)
        if self.bleed:
            table.start(who, Bleeding(self.bleed, wound), every=ROUND)
            table.log(f"{who} bleeds {self.bleed} a round")
        if self.crit or self.penalty:
            heals_with = None if through and STUN in hit.qualities else wound
            critical = Critical(self.crit, abs(self.penalty), heals_with, hit.type)
            # With no damage of its own to heal, nothing else would ever end it.
            table.start(who, critical, lasts=None if through else table.calendar.day)
            cost = f", −{critical.penalty} to skills" if self.penalty else ""
            table.log(f"{who}: {critical.label}{cost}")
        if self.dies_in is not None:
            _wound_mortally(table, who, self.dies_in)


def _wound_mortally(table: Table, who: Officer, seconds: int) -> None:
    who.sheet.stable = False
    mortal = table.start(who, MortalWound(), lasts=seconds)
    table.log(
        f"{who} dies in {table.calendar.short_span(seconds)} unless stabilised",
        secret=mortal.secret_length,
        public=f"{who} will die unless stabilised" if who.is_player else "",
    )
