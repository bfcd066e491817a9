"""What each column of a roster gives, judged by its title, its cells and the GM's choices."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from rulesets.core import Refused, quoted
from rulesets.core.values import limits
from rulesets.core.values.errors import suggestion
from rulesets.core.values.text import fold, printable

from ..character_fields import CURRENT_HEALTH, DAMAGE_TAKEN, REPEATABLE, Vocabulary
from . import sides
from .choices import IGNORE, Choices
from .grid import Grid, titles_of
from .headers import MAXIMUM_HEALTH, Fit, Meaning, meanings_of, words_of
from .sheets import letters

NOT_GIVEN = ("", "-", "--", "–", "—", "−", "n/a")

_MOST_MODIFIER = 5  # a column of initiative with nothing higher is unlikely to hold rolled scores
_FIGURE = re.compile(r"[-+−]?[0-9]|d[0-9]")


@dataclass
class Column:
    letter: str
    title: str
    meanings: list[Meaning]  # one for each part of `STR/STA`
    cells: list[str]  # those that give something
    doubt: str = ""  # about the meaning that it was given, for the GM to settle

    @property
    def keys(self) -> list[str | None]:
        return [meaning.key for meaning in self.meanings]

    @property
    def label(self) -> str:
        return printable(self.title[: limits.NAME]) or f"column {self.letter}"

    @property
    def meaning(self) -> str:
        """As the GM would give it."""
        return "/".join(key or IGNORE for key in self.keys)

    def choice(self, meaning: str) -> str:
        """How to give it a meaning, in the console or after `--column`."""
        is_one_word = self.title.isalnum() and fold(self.title) not in ("side", "party", "sheet")
        return f"{self.label if is_one_word else self.letter}={meaning}"

    def mean(self, key: str | None) -> None:
        self.meanings = [Meaning(key, Fit.COMMON if key else Fit.NONE)]


def columns_of(grid: Grid, vocabulary: Vocabulary, choices: Choices) -> list[Column]:
    rows = grid.rows
    columns = []
    for index, title in enumerate(grid.header.cells):
        cells = [row.cell(index) for row in rows if row.cell(index).casefold() not in NOT_GIVEN]
        columns.append(Column(letters(index), title, meanings_of(title, vocabulary), cells))
    for column in columns:
        _judge_by_cells(column, vocabulary, choices)
    _doubt_initiative(columns)
    for named, meaning in choices.columns.items():
        column = _column_named(columns, named, grid)
        column.meanings = _chosen(meaning, vocabulary)
        column.doubt = ""
    _name_by_an_untitled_column(columns)
    _keep_the_surest(columns, grid)
    _pair_health(columns, vocabulary)
    return columns


def _judge_by_cells(column: Column, vocabulary: Vocabulary, choices: Choices) -> None:
    if len(column.meanings) > 1 or not column.cells:
        return
    key, fit = column.meanings[0]
    has_figures = any(_FIGURE.match(cell) for cell in column.cells)
    words = set(words_of(column.title))
    numeric = [stat.key for stat in vocabulary.stats if stat.type is int]
    if words & {"armor", "armour"} and key in ("gear", vocabulary.armour):
        column.mean(vocabulary.armour if has_figures else "gear")
    elif words in ({"skill"}, {"skills"}) and not has_figures:
        column.mean("skills")
    elif key != "side" and fit < Fit.EXACT and sides.parts_the_party_from_foes(column.cells):
        column.mean("side")
    elif key == "side" and fit < Fit.EXACT and choices.side and not choices.party:
        # A column of factions says where people belong, which need not be whom they fight for.
        column.mean("side" if sides.party_among(column.cells) else None)
    elif fit < Fit.EXACT and key in (*numeric, MAXIMUM_HEALTH, CURRENT_HEALTH) and not has_figures:
        column.mean(None)
    elif key == "damage" and all(cell.isdecimal() for cell in column.cells):
        column.doubt = (
            f"{column.label} was read as the damage that they deal. "
            f"If it is damage that they have taken: {column.choice(DAMAGE_TAKEN)}"
        )


def _doubt_initiative(columns: list[Column]) -> None:
    """People put both rolled scores and modifiers under this title."""
    if any("marker" in column.keys for column in columns):  # which needs a score
        return
    for column in columns:
        if column.keys != ["init"] or not column.cells or "score" in words_of(column.title):
            continue
        if _holds_modifiers(column.cells):
            column.mean(None)
            column.doubt = (
                f"{column.label} was read as modifiers and left out, so everyone rolls by the "
                f"game's rules. To take it as fixed scores: {column.choice('init')}"
            )
        else:
            column.doubt = (
                f"{column.label} was read as fixed scores, so they will not roll. "
                f"If it holds modifiers, let them roll: {column.choice(IGNORE)}"
            )


def _holds_modifiers(cells: list[str]) -> bool:
    if any(cell.startswith(("+", "-", "−")) or cell == "0" for cell in cells):
        return True
    return all(
        cell.isdecimal() and len(cell) == 1 and int(cell) <= _MOST_MODIFIER for cell in cells
    )


def _column_named(columns: list[Column], named: str, grid: Grid) -> Column:
    by_letter = {column.letter.casefold(): column for column in columns}
    by_title = {fold(column.title): column for column in reversed(columns) if fold(column.title)}
    found = by_letter | by_title
    if column := found.get(fold(named)):
        return column
    raise Refused(f"{grid.label} has no column {quoted(named)}. It has {titles_of(grid)}.")


def _chosen(meaning: str, vocabulary: Vocabulary) -> list[Meaning]:
    chosen = []
    for part in meaning.split("/"):
        key = meanings_of(part, vocabulary)[0].key
        if not key and fold(part) not in (IGNORE, "none", ""):
            offer = suggestion(part, [IGNORE, *vocabulary.words])
            raise Refused(f"A column can't mean {quoted(part)}. {offer}")
        chosen.append(Meaning(key, Fit.CHOSEN))
    return chosen


def _name_by_an_untitled_column(columns: list[Column]) -> None:
    """Printed tables often leave the corner above the names empty."""
    first = next((column for column in columns if column.cells), None)
    is_untitled = first and not first.title and first.meanings == [Meaning()]
    has_stats = any(key for column in columns for key in column.keys)
    if first and is_untitled and has_stats and not any(map(_FIGURE.match, first.cells)):
        first.meanings = [Meaning("name", Fit.LAST_RESORT)]


def _keep_the_surest(columns: list[Column], grid: Grid) -> None:
    """Of several columns with one key, the first of the surest is read."""
    parts = [(column, index) for column in columns for index in range(len(column.meanings))]
    parts.sort(key=lambda part: -part[0].meanings[part[1]].fit)
    taken: dict[str, tuple[Column, Fit]] = {}
    for column, index in parts:
        key, fit = column.meanings[index]
        if not key or key in REPEATABLE:
            continue
        if key not in taken:
            taken[key] = (column, fit)
        elif fit == taken[key][1] and fit >= Fit.EXACT:
            raise Refused(
                f"{grid.label}, row {grid.header.number}: the columns {taken[key][0].label} and "
                f"{column.label} both give {key}. Leave one out: {column.letter}={IGNORE}"
            )
        else:
            column.meanings[index] = Meaning()


def _pair_health(columns: list[Column], vocabulary: Vocabulary) -> None:
    """Beside a maximum, plain health is the current figure. Alone, either is the stat."""
    keys = {key for column in columns for key in column.keys}
    health = vocabulary.health
    changes: dict[str | None, str | None] = {MAXIMUM_HEALTH: health}
    if not health:
        changes[CURRENT_HEALTH] = None
    elif MAXIMUM_HEALTH in keys:
        changes[health] = None if CURRENT_HEALTH in keys else CURRENT_HEALTH
    elif health not in keys and "like" not in keys:
        changes[CURRENT_HEALTH] = health
    for column in columns:
        column.meanings = [Meaning(changes.get(key, key), fit) for key, fit in column.meanings]


def ignored(columns: list[Column], vocabulary: Vocabulary) -> Iterator[str]:
    """The columns, and parts of paired ones, that give nothing."""
    for column in columns:
        if any(column.keys):
            parts = zip(column.label.split("/"), column.keys, strict=False)
            yield from (part.strip() for part, key in parts if not key)
        elif column.title or column.cells:
            yield column.label + _misspelling(column, vocabulary)


def _misspelling(column: Column, vocabulary: Vocabulary) -> str:
    if any(meaning.key for meaning in meanings_of(column.title, vocabulary)):
        return ""
    close = get_close_matches(column.label.casefold(), vocabulary.words, n=1, cutoff=0.85)
    return f" (did you mean {close[0]}?)" if close else ""
