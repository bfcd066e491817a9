"""Values that are typed, saved and compared as their text."""


class Notation:
    """A value such as `2d10+5`. A subclass parses the text, and refuses a malformed one.

    Any subclass may be a field of a sheet, an effect or a catalogue entry. It is immutable.
    """

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and str(other) == self.text

    def __hash__(self) -> int:
        return hash(self.text)
