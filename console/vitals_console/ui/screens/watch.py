"""The players' live screen. It reads one view, and has no key but scrolling and quitting."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from rulesets.core.views.players import PlayersView

from ...storage.save import Save
from ..panes.players import draw_view
from ..rows import DIM, TITLE, Row, indented, key_hints, padded, paragraph
from ..widgets.frames import Window
from .screen import Screen

if TYPE_CHECKING:
    from ..host import Host


class Watch(Screen):
    def __init__(self, host: Host, path: Path, read: Callable[[], PlayersView]) -> None:
        self._host, self._path, self._read = host, path, read
        self._stamp = Save(path).stamp()
        self._view = read() if path.exists() else None  # players may connect before `share`
        self._live = self._view is not None
        self._window = Window(0, 0)

    def draw(self, width: int, height: int) -> list[Row]:
        if self._view is None:
            return self._waiting_room(width, height)
        hints = [("q", "quits" if self._live else "quits · waiting for the GM")]
        if self._window.more:
            hints.insert(0, ("↑ ↓", "scroll"))
        rows, self._window = draw_view(self._view, width, height, hints, self._window.scroll)
        return rows

    def _waiting_room(self, width: int, height: int) -> list[Row]:
        why = f"The encounter will appear here once it is shared as {self._path}"
        rows = [[], [("Waiting for the GM", TITLE)], [], *paragraph(why, width - 2, DIM)]
        return [*padded(indented(rows), height - 1), key_hints([("q", "quits")], width)]

    def press(self, key: str) -> None:
        steps = {"down": 1, "j": 1, "up": -1, "k": -1, "pagedown": 10, "pageup": -10}
        if key in ("q", "ctrl+c"):
            self._host.done = True
        elif key in steps:
            self.wheel(0, 0, steps[key])

    def wheel(self, x: int, y: int, rows: int) -> None:
        self._window.scroll = self._window.top + rows

    def poll(self) -> bool:
        # The path is followed anew each time, since it may be a link to the encounter of the day.
        if (stamp := Save(self._path).stamp()) == self._stamp:
            return False
        self._stamp, before = stamp, (self._view, self._live)
        try:
            self._view, self._live = self._read(), True
        except Exception:  # its message could quote the save, so the players never see it
            self._live = False
        if changed := before != (self._view, self._live):
            self._window.scroll = None
        return changed
