"""A form for any action, drawn from its declaration. It shows the command that it stands for."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulesets.core import Kind, Refused, quote
from rulesets.core.language import arguments
from rulesets.core.language.actions import Action
from rulesets.core.language.names import find_one
from rulesets.core.language.parser import Command

from ..keys import CANCEL
from ..rows import BOLD, DIM, KEY, PLAIN, WARN, Row, clip, fit, indented, key_hints, paragraph, wrap
from ..widgets.editor import Editor
from ..widgets.frames import Window, box
from .mode import Mode

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


@dataclass
class Field:
    key: str
    kind: Kind
    editor: Editor
    positional: bool = False
    required: bool = False

    @property
    def text(self) -> str:
        return self.editor.text.strip()


class Form(Mode):
    def __init__(
        self, gm: GMScreen, action: Action[...], typed: Mapping[str, str], tail: str = ""
    ) -> None:
        super().__init__(gm)
        self.action, self.tail = action, tail
        values = dict(typed)
        if (
            gm.selected
            and (first := action.parameters[:1])
            and first[0].is_who
            and first[0].required
        ):
            values.setdefault(first[0].key, gm.selected.name)
        self.fields = [
            Field(p.key, p.kind, Editor(values.pop(p.key, "")), p.positional, p.required)
            for p in action.parameters
        ]
        if action.pairs:
            pairs = dict.fromkeys(values, arguments.TEXT) | dict(
                action.pairs[1].fields(gm.session.table)
            )
            extra = [Field(key, kind, Editor(values.get(key, ""))) for key, kind in pairs.items()]
            at = sum(field.positional for field in self.fields)
            self.fields[at:at] = extra
        self.at = self._first_missing() or 0
        self._rows_from = 0  # the field on the screen's third row, for the mouse

    @classmethod
    def of(cls, gm: GMScreen, command: Command) -> Form:
        tail = " force" if command.force else ""
        if command.rolls:
            tail += f" rolls={','.join(command.rolls)}"
        return cls(gm, command.action, command.typed | command.pairs, tail)

    def _first_missing(self) -> int | None:
        return next((i for i, f in enumerate(self.fields) if f.required and not f.text), None)

    @property
    def line(self) -> str:
        words, in_place = [self.action.verb], True
        for field in self.fields:
            in_place = in_place and field.positional and bool(field.text)
            if not field.text:
                continue
            if in_place:
                words.append(
                    field.text if field.kind is arguments.TEXT else quote(field.text.strip('"'))
                )
            elif field.kind is arguments.FLAG and field.text == "on" and words[1:]:
                words.append(field.key)
            else:
                words.append(f"{quote(field.key)}={quote(field.text.strip(chr(34)))}")
        return " ".join(words) + self.tail

    def _choices(self, field: Field) -> list[str]:
        table, subject = self.gm.session.table, None
        with suppress(Refused):
            subject = find_one(table.encounter, self.fields[0].text)
        try:
            return list(field.kind.choices(table, subject))
        except Exception:  # a plug-in's faulty completion must not stop the typing
            return []

    def press(self, key: str) -> None:
        field = self.fields[self.at]
        choices = ["", *self._choices(field)]
        if key in CANCEL:
            self.leave()
        elif key == "enter":
            self._submit()
        elif key in ("tab", "down", "shift+tab", "up"):
            self.at = (self.at + (1 if key in ("tab", "down") else -1)) % len(self.fields)
        elif field.kind is arguments.FLAG:
            if key in (" ", "left", "right", "x", "y", "n"):
                field.editor.set("on" if key == "y" or (key != "n" and not field.text) else "")
        elif key in ("left", "right") and len(choices) > 1 and field.text in choices:
            step = 1 if key == "right" else -1
            field.editor.set(choices[(choices.index(field.text) + step) % len(choices)])
        else:
            field.editor.press(key)

    def paste(self, text: str) -> None:
        self.fields[self.at].editor.insert(text.strip())

    def click(self, x: int, y: int) -> None:
        if 0 <= (index := y + self._rows_from) < len(self.fields):
            self.at = index

    def _submit(self) -> None:
        if (missing := self._first_missing()) is None:
            self.gm.logbook.remember(self.line)
            self.gm.dispatch(self.line)
        elif missing == self.at:
            self.gm.notice = (f"Fill in {self.fields[missing].key} first.", WARN)
        else:
            self.at = missing

    def body(self, width: int, height: int) -> list[Row]:
        inner = width - 4
        about = self.action.help.replace("\n\n", " ").replace("\n", " ")
        top = [*paragraph(about, inner, DIM)[:4], []]
        labels = min(18, max(len(field.key) for field in self.fields) + 2)
        rows = [self._row(field, labels, inner) for field in self.fields]
        window = Window(inner, max(1, min(len(rows), height - 2 - len(top))))
        shown = window.view(rows, self.at)
        self._rows_from = window.top - len(top) - 2
        framed = Window(
            inner, window.height + len(top), top=window.top, total=window.total + len(top)
        )
        return box(self.action.verb, top + shown, framed)

    def _row(self, field: Field, labels: int, width: int) -> Row:
        current = field is self.fields[self.at]
        label = clip(f"{field.key} *" if field.required else field.key, labels)
        row = [("▶ " if current else "  ", KEY), (f"{label} ", BOLD if current else PLAIN)]
        if field.kind is arguments.FLAG:
            return [
                *row,
                ("[x]" if field.text else "[ ]", PLAIN),
                ("  Space" if current else "", DIM),
            ]
        room = max(12, (width - labels) * 2 // 5)
        value = field.editor.row(room) if current else [(field.text, PLAIN)]
        return [*row, *fit(value, room), (f" {field.kind.hint}", DIM)]

    def foot(self, width: int) -> list[Row]:
        field = self.fields[self.at]
        choices = [] if field.kind is arguments.FLAG else self._choices(field)
        offered = [[("← → ", KEY), ("  ".join(choices[:40]), DIM)]] if choices else []
        hints = [("Tab", "next field"), ("*", "needed"), ("Enter", "runs it"), ("Esc", "cancels")]
        command = wrap([(": ", KEY), (self.line, BOLD)], width - 2, 2)[:2]
        return [*indented([*offered, *command]), key_hints(hints, width)]
