"""What the palette, the medic menu and triage share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, TypeVar

from ..keys import CANCEL
from ..rows import DIM, KEY, PICKED, PLAIN, Row
from ..widgets.picker import Picker
from .mode import Mode

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen

T = TypeVar("T")


class Menu(Mode, Generic[T]):
    def __init__(self, gm: GMScreen, picker: Picker[T]) -> None:
        super().__init__(gm)
        self.picker = picker

    def press(self, key: str) -> None:
        if key in CANCEL:
            self.leave()
        elif self.picker.press(key) and (item := self.picker.current) is not None:
            self.pick(item)

    def pick(self, item: T) -> None:
        raise NotImplementedError

    def click(self, x: int, y: int) -> None:
        self.picker.click(y - 2)  # under the header and the box's edge

    def wheel(self, x: int, y: int, rows: int) -> None:
        self.picker.move(rows)

    def filter_row(self) -> Row:
        typed = self.picker.filter
        return [
            (" Filter: ", KEY),
            (typed, PLAIN),
            (" ", PICKED),
            ("" if typed else " type letters", DIM),
        ]
