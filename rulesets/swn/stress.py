"""Stress and breakdowns."""

from typing import Annotated

from rulesets.core import Catalogue, Dice, Entry, Kind, Table, action

from .addiction.habit import Addiction
from .checks import saves
from .sheet import Enduring, Hero, score


class BreakdownRules(Entry, frozen=True, kw_only=True):
    per_save_passed: int


RULES = Catalogue("breakdown", BreakdownRules)


class Breakdown(Enduring):
    kind = "breakdown"

    def statuses(self) -> tuple[str]:
        return ("breakdown",)

    def describe(self, table: Table, who: Hero) -> str:
        return f"until Stress {who.sheet.stress} is down to {score(who, 'wis')}"


def buffers(who: Hero) -> dict[str, int]:
    """What comes off incoming Stress."""
    kept = sum(not addiction.withdrawing for addiction in who.effects_of(Addiction))
    found = {"habits": kept, "Hardening": who.sheet.stress_resistance}
    return {cause: points for cause, points in found.items() if points}


def suffer(table: Table, who: Hero, points: int, cause: str = "") -> None:
    """Take Stress, less what habits and Hardening keep out."""
    kept_out = buffers(who)
    if kept_out:
        less = "".join(f" − {amount} {buffer}" for buffer, amount in kept_out.items())
        table.log(f"{who}'s incoming Stress is {points}{less}", secret=True, tone="quiet")
    gain(table, who, max(0, points - sum(kept_out.values())), cause)


def gain(table: Table, who: Hero, points: int, cause: str = "") -> None:
    """Take Stress that nothing reduces. Above Wisdom, each gain risks a breakdown."""
    sheet = who.sheet
    sheet.stress += points
    wording = f"gains {{}} Stress from {cause}" if cause else "gains {} Stress"
    table.tally(who, wording, points, (sheet.stress - points, sheet.stress), public=wording)
    if not points or sheet.stress <= score(who, "wis") or who.effect(Breakdown):
        return
    wear = {"for saves passed": table.read(RULES).per_save_passed * sheet.stress_saves}
    if saves(table, who, "mental", "against a breakdown", wear):
        sheet.stress_saves += 1
    else:
        sheet.stress_saves = 0
        table.start(who, Breakdown())
        table.log(f"{who} has a breakdown", tone="alert")
        table.stop_wait(who)


def relieve(table: Table, who: Hero, points: int) -> None:
    before = who.sheet.stress
    who.sheet.stress = max(0, before - points)
    table.tally(who, "sheds {} Stress", before - who.sheet.stress, (before, who.sheet.stress))
    settle(table, who)


def end_breakdown(table: Table, who: Hero) -> None:
    breakdown = who.effect(Breakdown)
    if breakdown:
        table.end(who, breakdown)
        table.log(f"{who}'s breakdown is over", secret=breakdown.secret)


def settle(table: Table, who: Hero) -> None:
    if who.sheet.stress <= score(who, "wis"):
        end_breakdown(table, who)


_CHANGE = Kind(lambda table, typed: Dice(typed), "3 or 1d6; -2 takes some away", spaced=True)


@action(group="Stress", example="stress Dax 3")
def stress(table: Table, who: Hero, amount: Annotated[Dice, _CHANGE]) -> None:
    """Add Stress, or take some away. Above Wisdom, a failed Mental save is a breakdown."""
    table.require_alive(who)
    points = table.roll(amount, f"{who}'s Stress")
    if points < 0:
        relieve(table, who, -points)
    else:
        suffer(table, who, points)
