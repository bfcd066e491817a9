"""How the use of a substance becomes an addiction."""

from rulesets.core import Table

from ..checks import saves
from ..sheet import Hero
from .habit import Abstinence, Addiction, find
from .rules import SUBSTANCES, Substance, month, timeline


def become_addicted(
    table: Table, who: Hero, name: str, *, partner: bool = False, doses: int | None = None
) -> None:
    partner = partner or table.read(SUBSTANCES).get(name, Substance()).partner
    addiction = Addiction(name, doses, partner, "a partner" if partner else "")
    table.start(who, addiction, every=month(table))
    table.log(f"{who} is addicted to {name}")


def use(table: Table, who: Hero, name: str, *, addictive: bool = True) -> None:
    """Count one use. It sates an addiction and ends an attempt to quit, or risks starting one."""
    uses = who.sheet.uses_today
    uses[name] = uses.get(name, 0) + 1
    attempt = find(who, Abstinence, name)
    if attempt:
        table.end(who, attempt)
        table.log(f"{who}'s attempt to quit {name} is over", secret=attempt.secret)
    addiction = find(who, Addiction, name)
    if addiction:
        addiction.restart_clean_time(table)
        return
    if not addictive or not _succumbs(table, who, name):
        return
    if table.confirm(f"{who} would become addicted to {name}. Does the player agree?", False):
        become_addicted(table, who, name)
    else:
        table.log(f"{who} does not become addicted to {name}, by the player's choice", secret=True)


def _succumbs(table: Table, who: Hero, name: str) -> bool:
    within_days, daily_modifier, binge = timeline(table, name)
    uses = who.sheet.uses_today[name]
    gap = who.sheet.days_since_use.get(name)
    if uses >= binge:
        return True
    if uses > 1 or gap is None or gap > within_days:
        return False
    modifiers = {"for daily use": daily_modifier} if gap == 1 else {}
    return not saves(table, who, "physical", f"against addiction to {name}", modifiers)
