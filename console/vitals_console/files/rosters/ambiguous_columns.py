"""Columns whose title could mean two things, so that their cells must decide."""

from ..character_fields import Vocabulary
from ..fields import CURRENT_HEALTH, DAMAGE_TAKEN
from . import sides
from .choices import IGNORE, Choices
from .column import FIGURE, Column
from .titles import MAXIMUM_HEALTH, Fit, words_of

_MOST_MODIFIER = 5  # a column of initiative with nothing higher is unlikely to hold rolled scores


def judge(column: Column, vocabulary: Vocabulary, choices: Choices) -> None:
    if len(column.meanings) > 1 or not column.cells:
        return
    key, fit = column.meanings[0]
    has_figures = any(FIGURE.match(cell) for cell in column.cells)
    words = set(words_of(column.title))
    numeric = [stat.key for stat in vocabulary.stats if stat.type is int]
    if words & {"armor", "armour"} and key in ("gear", vocabulary.armour):
        column.mean(vocabulary.armour if has_figures else "gear")
    elif words in ({"skill"}, {"skills"}):
        # Bare figures are one bonus for every skill, in a game that has such a stat.
        column.mean(vocabulary.key("skill") if has_figures else "skills")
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


def judge_initiative(columns: list[Column]) -> None:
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
