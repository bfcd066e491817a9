"""The panes. Each is a function from a `Context` and its `Room` to a `Page`."""

from collections.abc import Callable

from ..frame import Page, Room
from . import character, dosimeters, initiative, log, medic, timers, turn
from .context import Context

# In the order in which Tab enlarges them.
PANES: dict[str, Callable[[Context, Room], Page]] = {
    "initiative": initiative.draw,
    "timers": timers.draw,
    "dosimeters": dosimeters.draw,
    "medic": medic.draw,
    "character": character.draw,
    "turn": turn.draw,
    "log": log.draw,
}
