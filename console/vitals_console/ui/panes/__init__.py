"""The panes. Each is a function from a `Context` and a `Window` to a title and rows."""

from collections.abc import Callable

from ..rows import BAD, Row, paragraph
from ..widgets.frames import Window
from . import character, dosimeters, initiative, log, medic, timers
from .context import Context

Pane = Callable[[Context, Window], tuple[str, list[Row]]]

PANES: dict[str, Pane] = {
    "initiative": initiative.draw,
    "timers": timers.draw,
    "dosimeters": dosimeters.draw,
    "medic": medic.draw,
    "character": character.draw,
    "log": log.draw,
}


def draw(name: str, context: Context, window: Window) -> tuple[str, list[Row]]:
    """A plug-in's faulty read-out costs its own pane, and the fight goes on."""
    try:
        return PANES[name](context, window)
    except Exception as error:
        said = f"A read-out of {context.table.game.name} failed ({type(error).__name__}: {error})."
        return name.title(), paragraph(said, window.width, BAD)
