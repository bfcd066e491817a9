"""What is coming, in order of time."""

from typing import NamedTuple

from ..model.character import Anyone
from ..model.effect import Cooldown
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
    found = []
    for who in table.encounter.characters:
        for effect in who.effects:
            if effect.paused is not None or not (effect.listed or isinstance(effect, Cooldown)):
                continue
            due, ends = effect.due_in(table.now), effect.ends_in(table.now)
            ending = effect.on_expiry
            if until := effect.until:
                turn = turns.time_until(table, until)
                if ends is None or turn < ends:
                    whose = table.by_id[until.who].name
                    ends, ending = turn, f"ends as {whose}'s turn {until.edge}s"
            if due is not None and (ends is None or due <= ends):
                what = f"{effect.label} {effect.on_tick}"
                found.append(Coming(due, who, what, effect.every, effect.secret))
            if ends is not None:
                found.append(Coming(ends, who, f"{effect.label} {ending}", None, effect.secret))
            for seconds, what in effect.milestones(table, who):
                found.append(Coming(seconds, who, f"{effect.label} {what}", None, effect.secret))
        rate = radiation.expected_rate(table, who)
        if rate and (line := radiation.next_line(table, who)) is not None and line > who.rads:
            seconds = radiation.seconds_to(line, who, rate)
            found.append(Coming(seconds, who, f"dose reaches {line} rad", None, True))
    return sorted(found, key=lambda coming: coming.seconds)
