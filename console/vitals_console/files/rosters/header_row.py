"""Which row of a sheet is its header. It may be in two tiers, or there may be none."""

import re
from itertools import pairwise, zip_longest
from typing import NamedTuple

from rulesets.core.values.text import fold

from ..character_fields import Vocabulary
from .choices import Choices
from .sheets import MOST_ROWS_ABOVE, Row
from .titles import Fit, Meaning, meanings_of

_FIGURE = re.compile(r"[-+−]?[0-9][0-9d/+.,% -]*")


class Header(NamedTuple):
    """A row, and how much it looks like a header."""

    row: Row  # numbered 0, with empty titles, if the sheet has none
    keys: frozenset[str] = frozenset()
    name: Fit = Fit.NONE  # of its best title for the names

    @property
    def points(self) -> int:
        """One for each key and more for a name, but fewer if the row holds figures."""
        for_name = {Fit.NONE: 0, Fit.EXACT: 2}.get(self.name, 1)
        return len(self.keys) + for_name - (2 if _has_figures(self.row) else 0)

    @property
    def merit(self) -> tuple[int, bool, int]:
        return self.points, bool(self.name), len(self.row.cells)

    @property
    def heads_a_roster(self) -> bool:
        """It has names, and something more that is known or a title that is surely theirs."""
        return bool(self.name) and self.points >= 3


class HeaderFinder:
    def __init__(self, vocabulary: Vocabulary, choices: Choices) -> None:
        self._vocabulary = vocabulary
        self._chosen = {fold(title): meaning for title, meaning in choices.columns.items()}

    def find(self, rows: list[Row]) -> Header:
        top = rows[: MOST_ROWS_ABOVE + 1]
        if not top:
            return Header(Row(0, [], after_gap=False))
        joined = [self._joined(*pair) for pair in pairwise(top) if _are_tiers(*pair)]
        best = max(map(self._judged, [*joined, *top]), key=lambda header: header.merit)
        if best.points >= 3:
            return best
        # One vague word, such as Monster, may be only a cell of a list that began further up.
        widest = max(top, key=lambda row: len(row.cells))
        if best.points > 0 and (len(best.row.cells) == 1 or best.row.number <= widest.number):
            return best
        if best.points <= 0 and _starts_with_figures(top):
            return Header(Row(0, [""] * len(widest.cells), after_gap=False))
        return self._judged(widest)

    def tables_among(self, rows: list[Row]) -> list[int]:
        """The numbers of those that head a roster, with a figure in the row below."""
        return [
            row.number
            for row, below in pairwise(rows)
            if _has_figures(below) and not _has_figures(row) and self._is_plainly_a_header(row)
        ]

    def _is_plainly_a_header(self, row: Row) -> bool:
        """A character's row may hold a word such as NPC or Shield, but not mostly such words."""
        header = self._judged(row)
        return header.heads_a_roster and len(header.keys) > max(1, len(row.filled) / 2)

    def _judged(self, row: Row) -> Header:
        meanings = [meaning for title in set(row.filled) for meaning in self._meanings(title)]
        keys = frozenset(meaning.key for meaning in meanings if meaning.key)
        name = max((meaning.fit for meaning in meanings if meaning.key == "name"), default=Fit.NONE)
        return Header(row, keys, name)

    def _meanings(self, title: str) -> list[Meaning]:
        return meanings_of(self._chosen.get(fold(title), title), self._vocabulary)

    def _joined(self, upper: Row, lower: Row) -> Row:
        """An upper title spreads to the right. `Max` needs it to be understood; `Str` does not."""
        titles = []
        group = ""
        for above, below in zip_longest(upper.cells, lower.cells, fillvalue=""):
            group = above or group
            if not below:
                titles.append(above)
            elif self._meanings(below)[0].fit == Fit.LAST_RESORT:
                titles.append(f"{group} {below}".strip())
            else:
                titles.append(below)
        return lower._replace(cells=titles)


def _are_tiers(upper: Row, lower: Row) -> bool:
    """Whether both rows are of the header: not a title above it, nor a character below it."""
    if lower.after_gap or _has_figures(upper) or _has_figures(lower) or not any(upper.cells[1:]):
        return False
    return any(cell and not upper.cell(index) for index, cell in enumerate(lower.cells))


def _starts_with_figures(rows: list[Row]) -> bool:
    """Whether the first row of several cells, comments aside, is already a character's."""
    full = (row for row in rows if len(row.filled) > 1 and not row.filled[0].startswith("#"))
    first = next(full, None)
    return first is not None and _has_figures(first)


def _has_figures(row: Row) -> bool:
    return any(_FIGURE.fullmatch(cell) for cell in row.filled)
