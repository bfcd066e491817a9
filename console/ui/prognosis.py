"""A forecast in words. An approximate figure is marked with ≈."""

from rulesets.core import Table, percent
from rulesets.core.forecast import DAYS, Odds, Prognosis


def odds(death: Odds) -> str:
    return f"{'' if death.exact else '≈'}{percent(death.chance)}"


def survival(death: Odds) -> str:
    return odds(death._replace(chance=1 - death.chance))


def fall(table: Table, prognosis: Prognosis) -> str:
    if prognosis.down_in is None:
        return ""
    if not prognosis.down_in:
        return "down now"
    when = table.calendar.short_span(prognosis.down_in)
    return f"down in {when}" if prognosis.drops_for_certain else f"may drop in {when}"


def outlook(table: Table, prognosis: Prognosis) -> str:
    if prognosis.fault:
        return f"no forecast: {prognosis.fault}"
    death = f"{odds(prognosis.death)} to die within {DAYS} days"
    if prognosis.dead_in is not None and prognosis.death.chance == 1:
        when = table.calendar.short_span(prognosis.dead_in)
        death = f"{odds(prognosis.death)} to die, in {when}" if prognosis.dead_in else "dead"
    return " · ".join(filter(None, [fall(table, prognosis), death]))
