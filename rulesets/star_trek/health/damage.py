"""The `damage` command."""

from typing import Literal

from rulesets.core import Dice, Duration, Table, action

from ..effects import Medication
from ..sheet import ROUND, Level, Officer
from .death import MortalWound
from .endurance import lose
from .wounds import Bleeding, Critical, record


@action(group="Health", example="damage Dax 12 bleed=2 crit=C")
def damage(
    table: Table,
    who: Officer,
    amount: Dice,
    *,
    stun: bool = False,
    bleed: Dice | None = None,
    crit: Level | None = None,
    penalty: int = 0,
    dies_in: Duration | None = None,
    type_: Literal["cold", "radiation", "fatigue"] | None = None,
) -> None:
    """Deal one wound, off MAX and CURR OP END. With stun, or from fatigue, it is off CURR alone.

    bleed is the points lost each round. crit is a critical's level, and penalty what it takes
    off skill rolls. dies_in kills after that time, unless the victim is stabilised.
    """
    points, cause = max(0, table.roll(amount, f"damage to {who}")), type_ or ""
    how = f"from {cause}" if cause else ""
    if guard := next((m for m in who.effects_of(Medication) if cause and m.halves == cause), None):
        points, how = points // 2, f"{how}, halved by {guard.name}"
    lethal = not (stun or cause == "fatigue")
    lose(table, who, points, how, lethal=lethal)
    wound = record(who, points if lethal else 0, cause)
    if cause and not lethal:
        who.sheet.stun_types[cause] = who.sheet.stun_types.get(cause, 0) + points
    if bleed and (rate := table.roll(bleed, f"{who}'s bleeding")) > 0:
        table.start(who, Bleeding(rate, wound), every=ROUND)
        table.log(f"{who} bleeds {rate} a round")
    if crit or penalty:
        critical = Critical(crit, abs(penalty), wound if lethal or not points else None, cause)
        # With no damage of its own to heal, nothing else would ever end it.
        table.start(who, critical, lasts=None if points else table.calendar.day)
        cost = f", −{critical.penalty} to skills" if penalty else ""
        table.log(f"{who}: {critical.label}{cost}")
    if dies_in:
        seconds = table.seconds(dies_in, f"the time that {who} has left")
        who.sheet.stable = False
        mortal = table.start(who, MortalWound(), lasts=seconds)
        table.log(
            f"{who} dies in {table.calendar.short_span(seconds)} unless stabilised",
            secret=mortal.secret_length,
            public=f"{who} will die unless stabilised" if who.is_player else "",
        )
