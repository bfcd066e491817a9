"""The players' live screen. It reads one view, and has no key but scrolling and quitting."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from rulesets.core.views.players import PlayersView

from ...storage.save import Save
from ..frame import Frame
from ..panes.players import frame_of
from ..rows import DIM, TITLE, paragraph
from .screen import Screen

if TYPE_CHECKING:
    from ..host import Host

_STEPS = {"down": 1, "j": 1, "up": -1, "k": -1, "pagedown": 10, "pageup": -10}


class Watch(Screen):
    def __init__(self, host: Host, path: Path, read: Callable[[], PlayersView]) -> None:
        self._host = host
        self._path = path
        self._read = read
        self._stamp = Save(path).stamp()
        self._view = read() if path.exists() else None  # players may connect before `share`
        self._is_live = self._view is not None

    def frame(self, width: int, height: int) -> Frame:
        if self._view is None:
            why = f"The encounter will appear here once it is shared as {self._path}"
            notes = paragraph(why, min(width, 100) - 2, DIM)
            return Frame(
                [[("Waiting for the GM", TITLE)]], notes=notes, hints=[("q", "quits")], centred=True
            )
        quits = ("q", "quits" if self._is_live else "quits · waiting for the GM")
        return frame_of(self._view, width, [("↑ ↓", "scroll"), quits])

    def press(self, key: str) -> None:
        if key in ("q", "ctrl+c"):
            self._host.done = True
        elif key in _STEPS:
            self._host.stage.page.scroll_by(_STEPS[key])

    def poll(self) -> bool:
        # The path is followed anew each time, since it may be a link to the encounter of the day.
        stamp = Save(self._path).stamp()
        if stamp == self._stamp:
            return False
        self._stamp = stamp
        before = self._view, self._is_live
        try:
            self._view = self._read()
            self._is_live = True
        except Exception:  # its message could quote the save, so the players never see it
            self._is_live = False
        return before != (self._view, self._is_live)
