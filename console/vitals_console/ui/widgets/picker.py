"""A list with a cursor, group headings and a filter: the core of every menu."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rulesets.core.values.text import fold

from ..rows import DIM, KEY, PLAIN, TITLE, Row
from .frames import Window

T = TypeVar("T")


class Picker(Generic[T]):
    """`words` gives an item's name and then any other text that the filter searches."""

    def __init__(
        self,
        items: Sequence[T],
        words: Callable[[T], tuple[str, str]] | None = None,
        group: Callable[[T], str] = lambda item: "",
    ) -> None:
        self.items, self._words, self._group = items, words, group
        self.filter = ""
        self.at = 0
        self._row_items: list[int | None] = []

    @property
    def shown(self) -> Sequence[T]:
        """Names that begin with the filter, then names that hold it, then any other match."""
        words, typed = self._words, [fold(word) for word in self.filter.split()]
        if not (words and typed):
            return self.items
        found = [i for i in self.items if all(word in fold(" ".join(words(i))) for word in typed)]
        whole = "".join(typed)

        def closeness(item: T) -> tuple[bool, bool, bool]:
            name = fold(words(item)[0])
            return name != whole, not name.startswith(whole), whole not in name

        return sorted(found, key=closeness)

    @property
    def current(self) -> T | None:
        shown = self.shown
        return shown[min(self.at, len(shown) - 1)] if shown else None

    def move(self, by: int) -> None:
        count = max(1, len(self.shown))
        self.at = (self.at + by) % count if abs(by) == 1 else max(0, min(count - 1, self.at + by))

    def press(self, key: str) -> bool:
        """Move or filter. True if the key picks the current item: Enter, or a digit."""
        steps = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10}
        if key in steps | ({} if self._words else {"j": 1, "k": -1}):
            self.move(steps.get(key, 1 if key == "j" else -1))
        elif key in tuple("123456789") and not self.filter:
            if int(key) <= len(self.items):
                self.at = int(key) - 1
                return True
        elif self._words and (len(key) == 1 or key in ("backspace", "ctrl+u")):
            edited = {"backspace": self.filter[:-1], "ctrl+u": ""}.get(key, self.filter + key)
            self.filter, self.at = edited.lstrip(), 0
        return key == "enter" and self.current is not None

    def click(self, row: int) -> None:
        if 0 <= row < len(self._row_items) and (index := self._row_items[row]) is not None:
            self.at = index

    def rows(self, window: Window, draw: Callable[[T, int, bool], Row]) -> list[Row]:
        """`draw` gets an item, its index (9 once digits no longer pick) and if it is current."""
        shown = self.shown
        self.at = min(self.at, max(0, len(shown) - 1))
        slots: list[int | str] = []
        for index, item in enumerate(shown):
            heading = "" if self.filter else self._group(item)
            if heading and (not index or heading != self._group(shown[index - 1])):
                slots.append(heading)
            slots.append(index)
        if not slots:
            return [[("Nothing matches. Backspace widens the search.", DIM)]]
        visible = [slots[i] for i in window.span(len(slots), slots.index(self.at))]
        self._row_items = [slot if isinstance(slot, int) else None for slot in visible]

        def row(slot: int | str) -> Row:
            if isinstance(slot, str):
                return [(slot, TITLE)]
            mark = ("▶ ", KEY) if slot == self.at else ("  ", PLAIN)
            return [mark, *draw(shown[slot], 9 if self.filter else slot, slot == self.at)]

        return [row(slot) for slot in visible]

    def height(self) -> int:
        """Rows for the whole list, so that a box doesn't change size as it is filtered."""
        return max(1, len(self.items) + len({self._group(item) for item in self.items} - {""}))
