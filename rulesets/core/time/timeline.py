"""What is coming, in order of time."""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.character import Anyone
from ..model.effect import Cooldown, Effect
from ..table import radiation
from ..table.table import Table
from . import turns


class Coming(NamedTuple):
    seconds: int  # from now
    who: Anyone
    what: str
    every: int | None = None
    secret: bool = False


def upcoming(table: Table) -> list[Coming]:
    """The next tick and the end of each running timer, and each dose's next line."""
    found: list[Coming] = []
    for who in table.encounter.characters:
        for effect in who.effects:
            if effect.paused is None and (effect.listed or isinstance(effect, Cooldown)):
                found += _moments_of(table, who, effect)
        found += _next_dose_line(table, who)
    return sorted(found, key=lambda coming: coming.seconds)


def _moments_of(table: Table, who: Anyone, effect: Effect) -> Iterator[Coming]:
    due = effect.due_in(table.now)
    ends, ending = _end_of(table, effect)
    if due is not None and (ends is None or due <= ends):
        yield Coming(due, who, f"{effect.label} {effect.on_tick}", effect.every, effect.secret)
    if ends is not None:
        yield Coming(ends, who, f"{effect.label} {ending}", None, effect.secret)
    for seconds, what in effect.milestones(table, who):
        yield Coming(seconds, who, f"{effect.label} {what}", None, effect.secret)


def _end_of(table: Table, effect: Effect) -> tuple[int | None, str]:
    """The seconds until its time or a turn ends it, whichever is first, and the words for that."""
    ends = effect.ends_in(table.now)
    until = effect.until
    if until:
        turn = turns.time_until(table, until)
        if ends is None or turn < ends:
            return turn, f"ends as {table.by_id[until.who].name}'s turn {until.edge}s"
    return ends, effect.on_expiry


def _next_dose_line(table: Table, who: Anyone) -> Iterator[Coming]:
    rate = radiation.expected_rate(table, who)
    line = radiation.next_line(table, who) if rate else None
    if line is not None and line > who.rads:
        seconds = radiation.seconds_to(line, who, rate)
        yield Coming(seconds, who, f"dose reaches {line} rad", None, True)
