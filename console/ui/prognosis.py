"""A forecast in words. An approximate figure is marked with ≈."""

from rulesets.core import Table, percent
from rulesets.core.errors import listing
from rulesets.core.forecast import DAYS, Prognosis
from rulesets.core.state import Anyone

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


def _when(table: Table, seconds: int, varies: bool) -> str:
    return f"{'≈' if varies else ''}{table.calendar.short_span(seconds)}"


def left_alone(who: Anyone) -> str:
    return f"untreated in {listing(who.zones, 'and')}" if who.zones else "untreated"


def fall(table: Table, prognosis: Prognosis) -> str:
    if prognosis.down_in is None:
        return ""
    if not prognosis.down_in:
        return "dead now" if prognosis.dead_in == 0 else "down now"
    when = _when(table, prognosis.down_in, prognosis.down_varies)
    return f"down in {when}" if prognosis.drops_for_certain else f"may drop in {when}"


def outlook(table: Table, prognosis: Prognosis) -> str:
    if prognosis.fault:
        return f"no forecast: {prognosis.fault}"
    death = f"{dies(prognosis)} to die within {DAYS} days"
    if prognosis.death > prognosis.death_soon or prognosis.death == 1:
        when = _when(table, prognosis.dead_in or 0, prognosis.dead_varies)
        death = f"{dies(prognosis)} to die, in {when}" if prognosis.dead_in else ""
    return " · ".join(filter(None, [fall(table, prognosis), death]))
