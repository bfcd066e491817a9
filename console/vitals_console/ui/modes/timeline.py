"""Everything that is coming, on one time axis from the next round to next month."""

from math import log

from rulesets.core import HOUR, MINUTE, Calendar
from rulesets.core.time.timeline import Coming, upcoming

from ..panes.context import name_style, name_width, short_name
from ..rows import BOLD, DIM, FRAME, PLAIN, WARN, Row, clip, key_hints
from .page import Page


class Timeline(Page):
    title = "Timeline"
    opened_by = "l"

    def press(self, key: str) -> None:
        if key in ("w", "enter"):
            self.leave()
            self.gm.run("wait next", picked=True)
        else:
            super().press(key)

    def rows(self, width: int) -> list[Row]:
        table = self.gm.session.table
        if not (coming := upcoming(table)):
            return [[("Nothing is coming: no timer is running, and no dose is rising.", DIM)]]
        axis = _Axis(table.calendar, max(20, min(48, width // 3)))
        names = name_width([event.who for event in coming], width // 8)
        text = width - axis.width - names - 13

        def row(event: Coming) -> Row:
            when = table.calendar.short_span(event.seconds) if event.seconds else "this round"
            return [
                (f"{when:>10} ", BOLD),
                (short_name(event.who.name, names) + " ", name_style(event.who)),
                (clip(event.what, text) + " ", PLAIN),
                *axis.mark(event),
            ]

        return [
            [(clip("        In", width - axis.width), DIM), (axis.labels(), DIM)],
            *map(row, coming),
        ]

    def foot(self, width: int) -> list[Row]:
        hints = [
            ("Enter", "waits for the first"),
            ("↑ ↓", "scroll"),
            ("◆", "once"),
            ("●", "repeats"),
        ]
        return [key_hints([*hints, ("Esc", "closes")], width)]


class _Axis:
    """Logarithmic, so that rounds and weeks can share it."""

    def __init__(self, calendar: Calendar, width: int) -> None:
        self.width, self._calendar = width, calendar
        lengths = (calendar.round, MINUTE, HOUR, calendar.day, calendar.month)
        self._ticks = dict(
            zip(map(self._cell, lengths), ("1r", "1m", "1h", "1d", "1mo"), strict=True)
        )

    def _cell(self, seconds: int) -> int:
        low, high = self._calendar.round, self._calendar.month
        return round(log(min(high, max(low, seconds)) / low) / log(high / low) * (self.width - 3))

    def labels(self) -> str:
        text = ""
        for cell, label in self._ticks.items():
            text = text.ljust(cell) + label
        return text

    def mark(self, event: Coming) -> Row:
        at = self._cell(event.seconds)
        rest = "".join("|" if cell in self._ticks else " " for cell in range(at + 1, self.width))
        return [("─" * at, FRAME), ("●" if event.every else "◆", WARN), (rest, DIM)]
