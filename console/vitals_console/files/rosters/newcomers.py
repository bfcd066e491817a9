"""A character as a row or a stat block describes one, before they are added."""

from dataclasses import dataclass, field

from rulesets.core.values import limits

from ..fields import Field
from ..recruiting import NOTE_SEPARATOR
from .faults import Place


@dataclass
class Newcomer:
    place: Place
    fields: list[Field[Place]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # what was not understood

    def text_of(self, key: str) -> str:
        return next((given.text for given in self.fields if given.key == key), "")

    def give(self, key: str, text: str) -> None:
        """In place of what they had under that key."""
        self.fields = [given for given in self.fields if given.key != key]
        self.fields.append(Field(key, text, self.place))

    @property
    def whole_note(self) -> str:
        notes = [given.text for given in self.fields if given.key == "note"]
        return NOTE_SEPARATOR.join([*notes, *self.unread])

    def gather_note(self) -> None:
        """Make one note, as long as a note may be, of their notes and all that was unread."""
        note = self.whole_note
        if len(note) > limits.LINE:
            note = note[: limits.LINE - 1] + "…"
        if note:
            self.give("note", note)
