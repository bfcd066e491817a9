"""What the terminal asks of a screen. Every key is handled at once, in the order typed."""

from ..rows import Row


class Screen:
    """A key is its character if it has a printable one, and else its name: `enter`, `ctrl+p`."""

    def draw(self, width: int, height: int) -> list[Row]:
        return []

    def press(self, key: str) -> None:
        pass

    def paste(self, text: str) -> None:
        pass

    def click(self, x: int, y: int) -> None:
        pass

    def wheel(self, x: int, y: int, rows: int) -> None:
        pass

    def poll(self) -> bool:
        """Look for outside changes, several times a second. True asks for a redraw."""
        return False

    def close(self) -> None:
        pass
