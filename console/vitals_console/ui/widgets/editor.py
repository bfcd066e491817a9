"""One line of text being typed."""

import re

from rulesets.core.values import limits
from rulesets.core.values.text import printable

from ..rows import PICKED, PLAIN, Row, cells


class Editor:
    def __init__(self, text: str = "") -> None:
        self.text, self.cursor = text, len(text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        # One past the limit is kept, so that an overlong paste is refused, not run cut short.
        self._splice(self.cursor, self.cursor, printable(text)[: limits.LINE + 1 - len(self.text)])

    def _splice(self, start: int, end: int, text: str = "") -> None:
        self.text, self.cursor = self.text[:start] + text + self.text[end:], start + len(text)

    def press(self, key: str) -> None:
        here = self.cursor
        match key:
            case "backspace":
                self._splice(max(0, here - 1), here)
            case "delete":
                self._splice(here, here + 1)
            case "ctrl+u":
                self._splice(0, here)
            case "ctrl+k":
                self._splice(here, len(self.text))
            case "ctrl+w":
                self._splice(len(re.sub(r"\S+$", "", self.text[:here].rstrip())), here)
            case "left":
                self.cursor = max(0, here - 1)
            case "right":
                self.cursor = min(len(self.text), here + 1)
            case "home" | "ctrl+a":
                self.cursor = 0
            case "end" | "ctrl+e":
                self.cursor = len(self.text)
            case _ if len(key) == 1:
                self.insert(key)

    def row(self, width: int) -> Row:
        """The text with its cursor, which is always in view."""
        before = self.text[: self.cursor][-max(1, width) :]
        while before and cells(before) > width - 3:
            before = before[1:]
        under, after = self.text[self.cursor : self.cursor + 1], self.text[self.cursor + 1 :]
        return [(before, PLAIN), (under or " ", PICKED), (after, PLAIN)]
