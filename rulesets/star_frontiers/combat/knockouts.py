"""Being knocked out, stunned or put to sleep by a hit. Each lasts d100 turns."""

from rulesets.core import D100, DOWN, Hit, Table, plural

from ..gear import worn
from ..poison.poisoning import Sleep
from ..sheet import Hero, is_robot, score, shrugs_off, stamina_check

_STUNNED = ("stunned", "unconscious")
_HELPLESS = DOWN | {"stunned", "tangled"}


def is_helpless(table: Table, who: Hero) -> bool:
    return not _HELPLESS.isdisjoint(table.statuses(who))


def knock_out(table: Table, who: Hero, hit: Hit) -> None:
    if hit.amount and _can_be_put_out(who):
        _put_out(table, who, "knocked out", ("unconscious",))


def stun(table: Table, who: Hero, hit: Hit) -> None:
    if _feels_stun(table, who, hit) and not stamina_check(table, who, "a STA check against stun"):
        _put_out(table, who, "stunned", _STUNNED)


def stun_outright(table: Table, who: Hero, hit: Hit) -> None:
    """A roll that would knock out leaves no check to make."""
    if _feels_stun(table, who, hit):
        _put_out(table, who, "stunned", _STUNNED)


def _feels_stun(table: Table, who: Hero, hit: Hit) -> bool:
    guard = next((name for name, gear in worn(table, who) if gear.stops_stun), None)
    if guard and hit.type == "electric":
        table.log(f"{who}'s {guard} stops the stun")
        return False
    return not shrugs_off(table, who, "a stun") and _can_be_put_out(who)


def put_to_sleep(table: Table, who: Hero, hit: Hit) -> None:
    if not (hit.amount and _can_be_put_out(who)):
        return
    if not stamina_check(table, who, "a STA check against sleep"):
        _put_out(table, who, "asleep", ("unconscious",))


def _can_be_put_out(who: Hero) -> bool:
    """Nobody rolls for a robot, or for someone who is out already."""
    return not (is_robot(who) or score(who, "sta") <= 0 or who.effect(Sleep))


def _put_out(table: Table, who: Hero, state: str, statuses: tuple[str, ...]) -> None:
    turns = table.roll(D100, f"{who}'s turns {state}", told=False)
    table.start(who, Sleep(state, statuses, "Stimdose wakes"), rounds=turns)
    table.log(f"{who} is {state} for {plural(turns, 'turn')}; Stimdose wakes", secret=True)
