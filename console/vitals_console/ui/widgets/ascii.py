"""A last step before the terminal, for a locale that has only ASCII."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter


class Transliteration(LineFilter):
    def __init__(self, glyphs: dict[int, int]) -> None:
        super().__init__()
        self._glyphs = glyphs

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text=segment.text.translate(self._glyphs)) for segment in segments]
