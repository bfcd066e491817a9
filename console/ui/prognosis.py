"""A forecast in words. An approximate figure is marked with ≈."""

from rulesets.core import Table, percent
from rulesets.core.forecast import DAYS, Prognosis

from .ink import BAD, DIM, GOOD, WARN, Span


def dies(prognosis: Prognosis) -> str:
    if prognosis.fault:
        return "?"
    return percent(prognosis.death) if prognosis.exact else f"≈{percent(prognosis.death)}"


def lives(prognosis: Prognosis) -> str:
    return dies(prognosis._replace(death=1 - prognosis.death))


def change(table: Table, untreated: Prognosis, treated: Prognosis) -> Span:
    """What a treatment does for survival."""
    if treated.fault:
        return "", DIM
    if percent(treated.death) != percent(untreated.death):
        style = GOOD if treated.death < untreated.death else BAD
        return f"lives {lives(untreated)} → {lives(treated)}", style
    if bought := treated.time_bought(untreated):
        return f"buys {table.calendar.span(bought)}", WARN
    return "no gain alone" if treated.death else "", DIM


def fall(table: Table, prognosis: Prognosis) -> str:
    if prognosis.down_in is None:
        return ""
    if not prognosis.down_in:
        return "dead now" if prognosis.dead_in == 0 else "down now"
    when = table.calendar.short_span(prognosis.down_in)
    return f"down in {when}" if prognosis.drops_for_certain else f"may drop in {when}"


def outlook(table: Table, prognosis: Prognosis) -> str:
    if prognosis.fault:
        return f"no forecast: {prognosis.fault}"
    death = f"{dies(prognosis)} to die within {DAYS} days"
    if prognosis.death > prognosis.death_soon or prognosis.death == 1:
        when = table.calendar.short_span(prognosis.dead_in or 0)
        death = f"{dies(prognosis)} to die, in {when}" if prognosis.dead_in else ""
    return " · ".join(filter(None, [fall(table, prognosis), death]))
