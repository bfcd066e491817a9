"""Finding the roster in a source: which sheet, which row is its header, and the rows below."""

import re
from typing import NamedTuple

from rulesets.core import Refused, listing, look_up
from rulesets.core.values import limits
from rulesets.core.values.text import fold, printable

from ..character_fields import Vocabulary
from .choices import Choices
from .headers import Fit, Meaning, meanings_of
from .sheets import MOST_COLUMNS, MOST_ROWS, MOST_ROWS_ABOVE, Row, Sheet
from .sources import Source

_FIGURE = re.compile(r"[-+−]?[0-9][0-9d/+.,% -]*")


class Merit(NamedTuple):
    """How much a row looks like a header. The greater is the likelier."""

    points: int
    has_name: bool
    width: int


class Grid(NamedTuple):
    label: str  # the source and the sheet, for messages
    sheet: Sheet
    header: Row
    merit: Merit

    @property
    def rows(self) -> list[Row]:
        """Those below the header, less any that repeat it."""
        titles = list(map(fold, self.header.cells))
        below = (row for row in self.sheet.rows if row.number > self.header.number)
        return [row for row in below if list(map(fold, row.cells)) != titles]

    @property
    def is_roster(self) -> bool:
        """It has names, and something more that is known or a title that is surely theirs."""
        return self.merit.has_name and self.merit.points >= 3


def grids_in(source: Source, vocabulary: Vocabulary, choices: Choices) -> list[Grid]:
    """One for each sheet, under the names by which the GM can choose it."""
    grids = [_grid(source, sheet, vocabulary, choices) for sheet in _named_apart(source)]
    if source.is_one_table:
        return [max(grids, key=lambda grid: grid.merit)]
    return grids


def choose(grids: list[Grid], source: Source, sheet: str) -> Grid:
    """The sheet named, else the first with a roster, else the one most like it."""
    if not grids:
        raise Refused(f"{source.name} has no sheet of cells. Name another file.")
    if sheet and source.is_one_table:
        raise Refused(f"{source.name} has no sheets to choose from. Leave the sheet out.")
    if sheet:
        by_name = {grid.sheet.name: grid for grid in grids}
        return by_name[look_up(by_name, sheet, "sheet")]
    # A sheet that could not be read may be the roster, so its fault is worth more than a guess.
    likely = [grid for grid in grids if grid.is_roster and grid.rows]
    unread = [grid for grid in grids if grid.sheet.fault]
    return next(iter(likely + unread), max(grids, key=lambda grid: grid.merit))


def require_whole(grid: Grid) -> None:
    if grid.sheet.fault:
        raise Refused(f"{grid.label}, {grid.sheet.fault}")
    if any(len(row.cells) > MOST_COLUMNS for row in (grid.header, *grid.rows)):
        raise Refused(f"{grid.label} has over {MOST_COLUMNS} columns. Take some out.")
    if len(grid.sheet.rows) > MOST_ROWS or len(grid.rows) > limits.CHARACTERS:
        raise Refused(
            f"{grid.label} has too many rows. "
            f"An encounter holds at most {limits.CHARACTERS:,} characters. Give fewer."
        )


def titles_of(grid: Grid) -> str:
    return listing((printable(title[: limits.NAME]) for title in grid.header.filled), "and")


def _named_apart(source: Source) -> list[Sheet]:
    """Markdown tables may share a heading, or have none."""
    sheets: dict[str, Sheet] = {}
    for number, sheet in enumerate(source.sheets, 1):
        name = printable(sheet.name[: limits.NAME])
        if not name or name in sheets:
            name = f"{name} table {number}".strip()
        sheets[name] = sheet._replace(name=name)
    return list(sheets.values())


def _grid(source: Source, sheet: Sheet, vocabulary: Vocabulary, choices: Choices) -> Grid:
    is_alone = source.is_one_table or len(source.sheets) == 1
    label = source.name if is_alone else f"{source.name}, sheet {sheet.name}"
    candidates = sheet.rows[: MOST_ROWS_ABOVE + 1] or [Row(0, [], after_gap=False)]
    grids = (Grid(label, sheet, row, _merit(row, vocabulary, choices)) for row in candidates)
    return max(grids, key=lambda grid: grid.merit)


def _merit(row: Row, vocabulary: Vocabulary, choices: Choices) -> Merit:
    """A point for each key and more for a name, but fewer if the row holds figures."""
    chosen = {fold(title): meaning for title, meaning in choices.columns.items()}
    meanings: list[Meaning] = []
    for title in set(row.filled):
        meanings += meanings_of(chosen.get(fold(title), title), vocabulary)
    keys = {meaning.key for meaning in meanings if meaning.key}
    name = max((meaning.fit for meaning in meanings if meaning.key == "name"), default=Fit.NONE)
    points = len(keys) + {Fit.NONE: 0, Fit.EXACT: 2}.get(name, 1)
    if any(_FIGURE.fullmatch(cell) for cell in row.filled):
        points -= 2
    return Merit(points, bool(name), len(row.cells))
