"""What has happened, newest last."""

from rulesets.core import Table
from rulesets.core.model.log import Line

from ..rows import BAD, DIM, PLAIN, SECRET, Row, wrap
from ..widgets.frames import Window
from .context import Context

_STYLES = {"": PLAIN, "quiet": DIM, "alert": BAD}
_SCROLLBACK = 2000  # lines; `vitals recap` has them all


def draw(context: Context, window: Window) -> tuple[str, list[Row]]:
    browsing = context.enlarged or window.scroll is not None
    lines = context.log(_SCROLLBACK if browsing else window.height)
    rows = [
        row for author, line in lines for row in _rows(context.table, author, line, window.width)
    ]
    if browsing:
        return "Log", window.view(rows, focus=len(rows))
    return "Log", rows[max(0, len(rows) - window.height) :]


def _rows(table: Table, author: str, line: Line, width: int) -> list[Row]:
    stamp = f"{table.calendar.stamp(line.at)}  " if width >= 96 else ""
    row = [(stamp, DIM), (f"{author}: " if author else "", SECRET), (line.text, _STYLES[line.tone])]
    if line.working:
        row.append((f" · {line.working}", DIM))
    return wrap(row, width, len(stamp) + 2)
