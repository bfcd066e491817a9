"""Modes that wait for one answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulesets.core import Refused, listing, plural
from rulesets.core.table.chance import Ask, Choice, Dialogue

from ..keys import CANCEL
from ..rows import BAD, BOLD, DIM, KEY, PLAIN, SECRET, Row, indented, key_hints, wrap
from ..widgets.editor import Editor
from .mode import Mode, Request

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


class Prompt(Mode):
    """Nothing happens until Enter, so a stray key never answers."""

    def __init__(self, gm: GMScreen) -> None:
        super().__init__(gm)
        self.editor = Editor()

    def press(self, key: str) -> None:
        if key in CANCEL:
            self.leave()
            self.gm.notice = ("Cancelled. Nothing changed.", DIM)
        elif key == "enter":
            self.answer(self.editor.text.strip())
        else:
            self.editor.press(key)

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())

    def answer(self, text: str) -> None:
        raise NotImplementedError

    def rows(
        self, question: Row, hints: list[tuple[str, str]], label: str, width: int
    ) -> list[Row]:
        line = [(f" {label}: ", KEY), *self.editor.row(width - len(label) - 3)]
        return [
            *indented(wrap(question, width - 2)),
            key_hints([*hints, ("Esc", "cancels")], width),
            line,
        ]


class Asking(Prompt):
    """A roll or a choice that a rule needs. The command runs again with each answer."""

    def __init__(self, gm: GMScreen, request: Request, ask: Ask) -> None:
        super().__init__(gm)
        self.request, self.question, self.prompt = request, ask.question, ask.prompt
        self.aloud = ask.aloud

    def answer(self, text: str) -> None:
        question = self.question
        try:
            if isinstance(question, Choice):
                text = question.read(text or question.default)
            elif text not in ("", Dialogue.ALL_THE_REST):
                question.read(text)
        except Refused as refusal:
            self.gm.notice = (str(refusal), BAD)
            self.editor.set("")
        else:
            self.gm.submit(self.request.answered(question, text))

    def refused(self, request: Request, refusal: Refused) -> None:
        self.gm.open_line("" if request.work else request.line)

    def foot(self, width: int) -> list[Row]:
        question = self.question
        if isinstance(question, Choice):
            hints = [("Enter", f"alone says {question.default}")]
            return self.rows([(self.prompt, BOLD)], hints, listing(question.options), width)
        added = " (the dice alone)" if question.dice.flat else ""
        hints = [("Enter", "alone rolls it"), ("*", "rolls all the rest")]
        label = f"{question.dice.bare}{added}"
        if not question.players:
            whose = "Secret roll. " if question.secret else "GM's roll. "
            return self.rows([(whose, SECRET), (self.prompt, BOLD)], hints, label, width)
        aloud = [("Player's roll. Read aloud: ", KEY), (self.aloud, BOLD)]
        private = [("GM only. ", SECRET), (self.prompt, PLAIN)]
        return [*indented(wrap(aloud, width - 2)), *self.rows(private, hints, label, width)]


class PastedRoster(Prompt):
    def __init__(self, gm: GMScreen, text: str) -> None:
        super().__init__(gm)
        self.text = text

    def answer(self, text: str) -> None:
        from ...session.commands.importing import import_rows

        self.gm.submit(Request("import", work=lambda draft: import_rows(draft, self.text, text)))

    def foot(self, width: int) -> list[Row]:
        lines = plural(len(self.text.strip().splitlines()), "pasted line")
        asked = [(f"Import the {lines} as a roster? Type a side first, if they need one.", BOLD)]
        return self.rows(asked, [("Enter", "imports")], "side", width)
