"""The command line, with completion, history and a live usage hint."""

from __future__ import annotations

from os.path import commonprefix
from typing import TYPE_CHECKING

from ...session.completion import Outlook, look_ahead
from ..keys import CANCEL
from ..rows import BOLD, DIM, KEY, PICKED, PLAIN, Row, indented, joined, wrap
from ..widgets.editor import Editor
from .mode import Mode
from .palette import Palette
from .questions import PastedRoster

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


class CommandLine(Mode):
    def __init__(self, gm: GMScreen, text: str = "") -> None:
        super().__init__(gm)
        self.editor = Editor(text)
        self._cycle: tuple[Outlook, int] | None = None  # while Tab steps through candidates
        self._unfinished = text  # what was typed before history was called up
        self._steps_back = 0

    def press(self, key: str) -> None:
        cycle, self._cycle = self._cycle, None
        if key in CANCEL or (key == "backspace" and not self.editor.text):
            self.leave()
        elif key == "enter":
            self._submit()
        elif key in ("tab", "shift+tab"):
            self._complete(cycle, 1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif key == "ctrl+p":
            self.gm.mode = Palette(self.gm)
        else:
            self.editor.press(key)

    def paste(self, text: str) -> None:
        """Pasted text never runs until Enter. Several lines are taken for a roster."""
        words = self.editor.text.casefold().split()
        if len(text.strip().splitlines()) > 1 and words[:1] in ([], ["import"], ["add"]):
            self.gm.mode = PastedRoster(self.gm, text)
        else:
            self.editor.insert(text.strip("\r\n"))

    def _submit(self) -> None:
        if line := self.editor.text.strip():
            self.gm.logbook.remember(line)
            self.gm.dispatch(line)
        else:
            self.leave()

    def _outlook(self) -> Outlook:
        try:
            return look_ahead(self.gm.session.table, self.gm.actions, self.editor.text)
        except Exception:  # a plug-in's faulty completion must not stop the typing
            return Outlook(0, [])

    def _complete(self, cycle: tuple[Outlook, int] | None, step: int) -> None:
        outlook, index = cycle or (self._outlook(), -1 if step > 0 else 0)
        if not (candidates := outlook.candidates):
            return
        stem, shared = self.editor.text[: outlook.start], commonprefix(candidates)  # noqa: RUF071
        # Half of a quoted name would leave the GM a quote to close.
        grows = len(stem + shared) > len(self.editor.text) and shared.count('"') % 2 == 0
        if len(candidates) == 1 or (grows and not cycle):
            self.editor.set(stem + shared)
        else:
            self._cycle = outlook, (index + step) % len(candidates)
            self.editor.set(stem + candidates[self._cycle[1]])

    def _recall(self, step: int) -> None:
        """History holds the commands that begin as this one does."""
        if not self._steps_back:
            self._unfinished = self.editor.text
        self.gm.logbook.newest(100)
        typed = self._unfinished.casefold()
        earlier = [c for c in self.gm.logbook.commands if c.casefold().startswith(typed)]
        self._steps_back = max(0, min(len(earlier), self._steps_back + step))
        self.editor.set(earlier[-self._steps_back] if self._steps_back else self._unfinished)

    def foot(self, width: int) -> list[Row]:
        outlook, chosen = self._cycle or (self._outlook(), -1)
        shown = list(enumerate(outlook.candidates))[max(0, chosen - 3) :][:30]
        offered = joined(
            ((word.strip(), PICKED if i == chosen else PLAIN) for i, word in shown), "  "
        )
        hint = [
            (f"{outlook.hint}   " if outlook.hint else "", DIM),
            ("Tab " if offered else "", KEY),
        ]
        usage = wrap(_usage(outlook, width), width - 2, 2)[:2]
        return [*indented([*usage, hint + offered]), [(" : ", KEY), *self.editor.row(width - 3)]]


def _usage(outlook: Outlook, width: int) -> Row:
    if not (action := outlook.action):
        return [("Type a command. Up recalls one, Ctrl+P lists them all, Esc cancels.", DIM)]
    here = outlook.parameter.usage if outlook.parameter else ""
    before, found, after = action.usage.partition(f" {here}") if here else (action.usage, "", "")
    row = [(before, DIM), (found, BOLD), (after, DIM)]
    return (
        [*row, (f" · {action.summary}", DIM)]
        if len(action.usage + action.summary) < width - 5
        else row
    )
