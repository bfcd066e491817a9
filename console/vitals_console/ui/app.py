"""The Textual application: one widget that repaints only what changed, and one key router."""

import os
from functools import cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from .. import tuning
from .charset import glyphs
from .driver import SturdyDriver
from .host import Host
from .rows import Row, fit, padded, width_of

POLL_SECONDS = 0.15
_WHEEL_ROWS = 3


@cache
def _style(name: str, colour: bool) -> Style:
    style = Style.parse(name)
    return style if colour else style.without_color


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._strips: list[Strip] = []
        self._glyphs = glyphs()

    def show(self, rows: list[Row], width: int) -> None:
        old, self._rows = self._rows, rows
        if len(old) != len(rows) or (self._strips and self._strips[0].cell_length != width):
            self._strips = [self._strip(fit(row, width), width) for row in rows]
            self.refresh()
            return
        changed = []
        for y, (before, after) in enumerate(zip(old, rows, strict=True)):
            if before != after:
                before, after = fit(before, width), fit(after, width)
                self._strips[y] = self._strip(after, width)
                left = _shared_width(before, after)
                right = width - _shared_width(before[::-1], after[::-1])
                changed.append(Region(left, y, max(1, right - left), 1))
        if changed:
            self.refresh(*changed)

    def _strip(self, row: Row, width: int) -> Strip:
        colour = not self.app.no_color
        segments = [Segment(text.translate(self._glyphs), _style(s, colour)) for text, s in row]
        return Strip(segments, width)

    def render_lines(self, crop: Region) -> list[Strip]:
        blank = Strip.blank(crop.width, Style.null())
        return [
            self._strips[y].crop(crop.x, crop.right) if y < len(self._strips) else blank
            for y in crop.line_range
        ]


def _shared_width(before: Row, after: Row) -> int:
    count = next((i for i, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), 0)
    return width_of(before[:count])


class Wake(Message):
    """Something changed off the key path."""


class VitalsApp(App[None]):
    CSS = "Screen { overflow: hidden; } Canvas { width: 100%; height: 100%; }"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "Vitals"

    def __init__(self, host: Host) -> None:
        if os.environ.get("NO_COLOR") == "":  # which means unset, but not to Textual
            del os.environ["NO_COLOR"]
        super().__init__(driver_class=SturdyDriver, ansi_color=True)
        self.host, self.canvas = host, Canvas()
        self.crash: Exception | None = None
        host.wake = lambda: self.post_message(Wake())

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.redraw()
        self.set_interval(POLL_SECONDS, self.poll)
        tuning.after_loading()

    def poll(self) -> None:
        if self.host.screen.poll():
            self.redraw()

    def on_wake(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        width, height = self.size
        self.canvas.show(padded(self.host.screen.draw(width, height), height), width)

    async def on_event(self, event: events.Event) -> None:
        """Input never reaches Textual's bindings or focus, which reorder keys sent in one chunk."""
        screen = self.host.screen
        if self.host.done and isinstance(event, events.InputEvent | events.Paste):
            return
        if isinstance(event, events.Key):
            for key in _keys(event):
                self.host.screen.press(key)
        elif isinstance(event, events.Paste):
            screen.paste(event.text)
        elif isinstance(event, events.MouseDown):
            screen.click(event.x, event.y)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            down = isinstance(event, events.MouseScrollDown)
            screen.wheel(event.x, event.y, _WHEEL_ROWS if down else -_WHEEL_ROWS)
        elif isinstance(event, events.MouseEvent):
            return
        else:
            await super().on_event(event)
            if not isinstance(event, events.Resize):
                return
        if self.host.done:
            self.exit()
        else:
            self.redraw()

    def _handle_exception(self, error: Exception) -> None:
        """Textual's crash page would print local variables, secrets among them."""
        self.crash = self.crash or error
        self.exit(return_code=1)


_SAME_KEY = {"ctrl+j": "enter", "ctrl+m": "enter", "ctrl+h": "backspace", "space": " "}


def _keys(event: events.Key) -> list[str]:
    if event.key.startswith("alt+") and len(event.key) == len("alt+x"):
        return ["escape", event.key[-1]]
    if event.character and event.is_printable and not event.key.startswith("ctrl+"):
        return [event.character]
    return [_SAME_KEY.get(event.key, event.key)]


def run(host: Host) -> int:
    """Show the host's screens until the user quits or a signal ends it. Gives the exit status."""
    app = VitalsApp(host)
    try:
        app.run()
    finally:
        host.screen.close()
    if app.crash:
        raise app.crash
    return app.return_code or 0
