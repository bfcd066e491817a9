"""A full-screen list of ways to go on, each of which leads to another screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rulesets.core import Refused

from ..keys import CANCEL
from ..rows import (
    BAD,
    BOLD,
    DIM,
    KEY,
    PLAIN,
    WARN,
    Row,
    cells,
    clip,
    indented,
    key_hints,
    marked,
    paragraph,
)
from ..widgets.editor import Editor
from ..widgets.frames import Window, box
from ..widgets.picker import Picker
from .screen import Screen

if TYPE_CHECKING:
    from ..host import Host

_WIDEST = 100


class Choice(NamedTuple):
    label: str
    detail: str
    go: Callable[[], Screen | None]  # None stays on this screen
    group: str = ""


class _Prompt(NamedTuple):
    question: str
    default: str
    go: Callable[[str], Screen]
    editor: Editor


class Chooser(Screen):
    def __init__(
        self, host: Host, choices: Sequence[Choice], message: str = "", back: Screen | None = None
    ) -> None:
        self.host, self.message, self.back = host, message, back
        self.picker = Picker(choices, group=lambda choice: choice.group)
        self.error = ""
        self._prompt: _Prompt | None = None
        self._list_top = 0

    def ask(self, question: str, go: Callable[[str], Screen], default: str = "") -> None:
        self._prompt = _Prompt(question, default, go, Editor())

    def press(self, key: str) -> None:
        self.error = ""
        if prompt := self._prompt:
            if key in CANCEL:
                self._prompt = None
            elif key != "enter":
                prompt.editor.press(key)
            elif answer := prompt.editor.text.strip() or prompt.default:
                self._follow(lambda: prompt.go(answer))
        elif key in CANCEL and self.back:
            self.host.show(self.back)
        elif key == "q":
            self.host.done = True
        elif self.picker.press(key) and (choice := self.picker.current):
            self._follow(choice.go)

    @property
    def is_asking(self) -> bool:
        return self._prompt is not None

    def _follow(self, go: Callable[[], Screen | None]) -> None:
        try:
            if screen := go():
                self.host.show(screen)
        except (Refused, OSError) as refusal:
            self.error = str(refusal)

    def paste(self, text: str) -> None:
        if self._prompt:
            self._prompt.editor.insert(text.strip())

    def click(self, x: int, y: int) -> None:
        self.picker.click(y - self._list_top)

    def wheel(self, x: int, y: int, rows: int) -> None:
        self.picker.move(rows)

    def banner(self, width: int, height: int) -> list[Row]:
        return [[]]

    def hints(self) -> list[tuple[str, str]]:
        back = [("Esc", "back")] if self.back else []
        return [("↑ ↓", "move"), ("1-9 Enter", "picks"), *back, ("q", "quits")]

    def draw(self, width: int, height: int) -> list[Row]:
        inner = min(width, _WIDEST)
        top = self.banner(inner, height)
        if self.message:
            top += indented(paragraph(self.message, inner - 2, WARN)[: height // 3])
        foot = self._foot(inner, height)
        window = Window(
            inner - 4, max(1, min(self.picker.height(), height - len(top) - len(foot) - 2))
        )
        labels = min(inner * 2 // 5, max(cells(choice.label) for choice in self.picker.items))

        def row(choice: Choice, index: int, current: bool) -> Row:
            label = (clip(choice.label, labels), marked(BOLD, current))
            return [
                (f"{index + 1} " if index < 9 else "  ", KEY),
                label,
                (f"  {choice.detail}", DIM),
            ]

        self._list_top = len(top) + 1
        rows = [*top, *box("", self.picker.rows(window, row), window), *foot]
        return indented(rows, (width - inner) // 2)

    def _foot(self, width: int, height: int) -> list[Row]:
        rows = indented(paragraph(self.error, width - 2, BAD)[: height // 3]) if self.error else []
        if not (prompt := self._prompt):
            return [*rows, key_hints(self.hints(), width)]
        default = f" Enter alone takes {prompt.default}." if prompt.default else ""
        asked = indented(paragraph(f"{prompt.question}{default} Esc cancels.", width - 2, PLAIN))
        return [*rows, *asked, [(" : ", KEY), *prompt.editor.row(width - 3)]]
