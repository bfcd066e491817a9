"""Titled boxes, and the window through which one shows a part of its rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..rows import DIM, FRAME, TITLE, Row, fit, padded, spread


@dataclass
class Window:
    """The room in a box. Until it is scrolled, it keeps a chosen row in view."""

    width: int
    height: int
    scroll: int | None = None
    top: int = 0
    total: int = 0

    def span(self, total: int, focus: int = 0) -> range:
        """Which of `total` rows are in view."""
        wanted = focus - self.height + 2 if self.scroll is None else self.scroll
        if self.scroll is None:
            wanted = min(wanted, focus)
        self.total, self.top = total, max(0, min(wanted, total - self.height))
        return range(self.top, min(total, self.top + self.height))

    def view(self, rows: Sequence[Row], focus: int = 0) -> list[Row]:
        return [rows[index] for index in self.span(len(rows), focus)]

    @property
    def more(self) -> str:
        above, below = self.top, max(0, self.total - self.top - self.height)
        return " ".join(f"{arrow}{count}" for arrow, count in (("↑", above), ("↓", below)) if count)


def rule(title: str, width: int, ends: str = "──", note: str = "") -> Row:
    left = [(ends[0], FRAME), (f" {title} " if title else "", TITLE)]
    return spread(left, [(f" {note} " if note else "", DIM), (ends[1], FRAME)], width, ("─", FRAME))


def section(title: str, rows: Sequence[Row], window: Window, ends: str = "╭╮") -> list[Row]:
    """A box without its bottom edge, so that another can follow. It is 4 wider than its window."""
    body = [
        [("│ ", FRAME), *fit(row, window.width), (" │", FRAME)]
        for row in padded(rows, window.height)
    ]
    return [rule(title, window.width + 4, ends, window.more), *body]


def box(title: str, rows: Sequence[Row], window: Window) -> list[Row]:
    return [*section(title, rows, window), rule("", window.width + 4, "╰╯")]
