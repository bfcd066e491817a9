"""What the terminal asks of a screen. Every key is handled in the order typed."""

from ..frame import Frame, Spot


class Screen:
    """A key is its character if it has a printable one, and else its name: `enter`, `ctrl+p`."""

    needs_every_widget = True  # for its first picture

    def enter(self) -> None:
        """It is about to be shown, so the stage's widgets are its own to fill."""

    def frame(self, width: int, height: int) -> Frame:
        return Frame()

    def press(self, key: str) -> None:
        pass

    def paste(self, text: str) -> None:
        pass

    def click(self, spot: Spot) -> None:
        pass

    def wheel(self, spot: Spot, rows: int) -> None:
        """A pane under the mouse has scrolled already."""

    def poll(self) -> bool:
        """Look for outside changes, several times a second. True asks for a redraw."""
        return False

    @property
    def busy_since(self) -> float | None:
        """When it began to show progress. Keys wait until this is None again."""
        return None

    def cancel(self) -> None:
        """Give up what it is busy with."""

    def wake(self) -> None:
        """Work on another thread has something to show."""

    def close(self) -> None:
        pass
