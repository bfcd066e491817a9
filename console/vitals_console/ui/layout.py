"""Where the panes go. The plan depends on the terminal and the head count, so it seldom moves."""

from typing import NamedTuple

from . import panes
from .panes.context import Context
from .rows import Row, indented, padded
from .widgets.frames import Window, box, rule, section

_TALL = 30  # rows from which the character's sheet moves under the medic pane
_NARROW = 72  # columns under which panes are stacked


class Placed(NamedTuple):
    """Where a pane's rows were drawn, for the mouse."""

    x: int
    y: int
    window: Window

    def holds(self, x: int, y: int) -> bool:
        return -2 <= x - self.x < self.window.width + 2 and -1 <= y - self.y < self.window.height


class Layout:
    """Draws the panes, and remembers where, and how far each is scrolled."""

    def __init__(self) -> None:
        self.enlarged: str | None = None
        self.scrolls: dict[str, int] = {}
        self.placed: dict[str, Placed] = {}

    def enlarge(self, step: int) -> None:
        cycle = [None, *panes.PANES]
        self.enlarged = cycle[(cycle.index(self.enlarged) + step) % len(cycle)]
        self.scrolls.clear()

    def scroll(self, name: str, rows: int) -> None:
        if placed := self.placed.get(name):
            self.scrolls[name] = max(0, placed.window.top + rows)

    def pane_at(self, x: int, y: int) -> str | None:
        return next((name for name, placed in self.placed.items() if placed.holds(x, y)), None)

    def draw(self, context: Context, width: int, height: int, room: int) -> list[Row]:
        """Fill `room` rows. The plan is for `height`, and the log gives way to a taller foot."""
        self.placed = {}
        if self.enlarged:
            return box(
                *self._pane(self.enlarged, context, Placed(2, 2, Window(width - 4, room - 2)))
            )
        rows = self._columns(context, width, height)[:room]
        return rows + self.log(context, width, room - len(rows), y=1 + len(rows))

    def log(self, context: Context, width: int, height: int, y: int) -> list[Row]:
        titled = height >= 7
        window = Window(width - 2, max(0, height - titled))
        title, rows, _ = self._pane("log", context, Placed(1, y + titled, window))
        rows = padded(indented(rows), window.height)
        return [rule(title, width, note=window.more), *rows] if titled else rows

    def _pane(self, name: str, context: Context, placed: Placed) -> tuple[str, list[Row], Window]:
        placed.window.scroll = self.scrolls.get(name)
        self.placed[name] = placed
        return *panes.draw(name, context, placed.window), placed.window

    def _columns(self, context: Context, width: int, height: int) -> list[Row]:
        count = len(context.table.encounter.characters)
        body = height - 3
        if width < _NARROW or height < 20:
            order = max(1, min(count, body - 12))
            plan = {"initiative": order, "timers": 3, "medic": 2} if body > 12 else {}
            return self._stack(context, plan or {"initiative": max(1, body - 4)}, 0, width)
        if height < _TALL:
            rows = min(body - 3, max(body - 5, count + 6))
            left = _share(rows, {"initiative": count, "medic": 3}, medic=6)
            right = _share(rows, {"timers": 0, "dosimeters": 4, "character": 4}, dosimeters=4)
            split = width * 47 // 80
        else:
            rows = min(body - 7, max(body - body // 3, count + 15))
            left = _share(
                rows, {"initiative": count, "medic": 4, "character": 5}, medic=6, character=8
            )
            right = _share(rows, {"timers": 0, "dosimeters": min(count + 5, rows * 4 // 7)})
            split = width * 9 // 16
        pairs = (
            self._stack(context, left, 0, split),
            self._stack(context, right, split, width - split),
        )
        return [a + b for a, b in zip(*pairs, strict=True)]

    def _stack(self, context: Context, heights: dict[str, int], x: int, width: int) -> list[Row]:
        rows: list[Row] = []
        for name, height in heights.items():
            placed = Placed(x + 2, len(rows) + 2, Window(width - 4, height))
            rows += section(*self._pane(name, context, placed), ends="├┤" if rows else "╭╮")
        return [*rows, rule("", width, "╰╯")]


def _share(rows: int, least: dict[str, int], **most: int) -> dict[str, int]:
    """Heights for a stack of `rows`. Others grow toward `most`; the first takes what is left."""
    first, *others = least
    heights = dict(least)
    room = rows - len(least) - 1
    for name, limit in most.items():
        heights[name] += max(0, min(limit - heights[name], room - sum(heights.values())))
    heights[first] = room - sum(heights[name] for name in others)
    return heights
