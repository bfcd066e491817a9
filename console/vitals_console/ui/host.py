"""What a screen may ask of the program around it, such as to go to another screen."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ..storage.version import Version
from . import settings
from .charset import glyphs
from .screens import launch
from .screens.gm_screen import GMScreen
from .screens.screen import Screen

if TYPE_CHECKING:
    from ..web.background import BackgroundServer
    from .widgets.stage import Stage


class Host:
    stage: Stage  # from the time that the application starts

    def __init__(self) -> None:
        self.screen = Screen()
        self.settings = settings.load()
        self.done = False
        self.is_ascii = bool(glyphs())  # asked before Textual takes over standard output
        self.server: BackgroundServer | None = None  # of the players' page
        self.wake: Callable[[], object] = lambda: None  # redraws; safe from any thread
        self.has_begun = False

    def begin(self) -> None:
        """The widgets are there."""
        self.has_begun = True
        self.screen.enter()

    def show(self, screen: Screen) -> None:
        self.screen.close()
        self.screen = screen
        if self.has_begun:
            screen.enter()

    def stop_serving(self) -> None:
        if self.server:
            self.server.stop()
            self.server = None

    def open_file(self, path: Path, folder: Path, back: Screen | None = None) -> None:
        self.show(launch.screen_for(self, path, folder, back=back))

    def open_start(self, folder: Path, back: GMScreen | None = None) -> None:
        from .screens.start import Start

        self.show(Start(self, folder, back))

    def recover(self, path: Path, folder: Path, shown: Version) -> None:
        self.show(launch.recovered(self, path, folder, shown))
