"""Which rows of a roster hold characters, and the cells that each one gives."""

import re

from rulesets.core import Refused, quoted
from rulesets.core.values.text import printable

from ..character_fields import CURRENT_HEALTH, Field, Vocabulary
from ..document import Node
from ..recruiting import refusal_of
from .cells import take
from .column import Column, is_given
from .faults import Faults, Place
from .newcomers import Newcomer
from .sheets import Row

_SUM_OR_COMMENT = re.compile(r"(grand |party |sub-?)?totals?:?|sum|average|# .*", re.IGNORECASE)
_RULE = re.compile(r"([-=_*~`])\1{2,}|```\w+")
_PROSE = re.compile(r"[*†‡(\[]|.*:|(\S+ ){3}")  # a footnote's mark, a colon, or four words


def newcomers_in(
    rows: list[Row], columns: list[Column], vocabulary: Vocabulary, faults: Faults
) -> list[Newcomer]:
    name_column = next(index for index, column in enumerate(columns) if "name" in column.keys)
    names_alone = all(len(row.filled) == 1 for row in rows)
    people = [row for row in rows if not _is_remark(row, name_column, names_alone)]
    newcomers = [_newcomer(row, columns, vocabulary, faults) for row in people]
    return [newcomer for newcomer in newcomers if _is_someone(newcomer)]


def _is_someone(newcomer: Newcomer) -> bool:
    """A line that holds only more notes or equipment describes nobody."""
    return any(field.key not in ("note", "gear") for field in newcomer.fields)


def _is_remark(row: Row, name_column: int, names_alone: bool) -> bool:
    """A row of totals, a comment or a rule; or, among fuller rows, a heading or a footnote."""
    name = row.cell(name_column) or row.filled[0]
    if _SUM_OR_COMMENT.fullmatch(name) or all(map(_RULE.fullmatch, row.filled)):
        return True
    stands_out = len(row.filled) == 1 and not names_alone
    return stands_out and (row.after_gap or bool(_PROSE.match(name)))


def _newcomer(row: Row, columns: list[Column], vocabulary: Vocabulary, faults: Faults) -> Newcomer:
    newcomer = Newcomer(Place(row.number))
    if len(row.cells) > len(columns):
        faults.add(
            Place(row.number, len(row.cells) - 1),
            "This is past the header's end. Give the column a title, or quote a cell with a comma.",
        )
        return newcomer
    for index, (column, cell) in enumerate(zip(columns, row.cells, strict=False)):
        if any(column.keys) and is_given(cell):
            place = Place(row.number, index, column.label if column.title else "")
            with faults.noting(place):
                for key, text in _parts(column, cell):
                    take(newcomer, Field(key, text, place), vocabulary)
    _take_current_health_as_full(newcomer, vocabulary)
    _set_odd_extras_aside(newcomer, vocabulary)
    return newcomer


def _take_current_health_as_full(newcomer: Newcomer, vocabulary: Vocabulary) -> None:
    """On a row that gives no maximum, where the default would make up a wound."""
    if not vocabulary.health or newcomer.text_of(vocabulary.health) or newcomer.text_of("like"):
        return
    newcomer.fields = [
        field._replace(key=vocabulary.health) if field.key == CURRENT_HEALTH else field
        for field in newcomer.fields
    ]


def _set_odd_extras_aside(newcomer: Newcomer, vocabulary: Vocabulary) -> None:
    """A Speed of `fast` is no reason to refuse a roster, if a sheet does without that stat.

    On a row with no health it stays a fault, since their health may come from it.
    """
    if not (vocabulary.health and newcomer.text_of(vocabulary.health)):
        return
    extras = [field for field in newcomer.fields if field.key in vocabulary.extras]
    for field in extras:
        if refusal_of(vocabulary.table, [field]):
            newcomer.fields.remove(field)
            newcomer.unread.append(f"{field.place.title} {field.text}")


def _parts(column: Column, cell: str) -> list[tuple[str, str]]:
    """Each key that the cell gives, with its text."""
    cell = printable(cell) if column.keys == ["note"] else Node(cell).text()
    parts = [part.strip() for part in cell.split("/")] if len(column.keys) > 1 else [cell]
    if len(parts) != len(column.keys):
        raise Refused(
            f"{quoted(cell)} needs {len(column.keys)} values with / between, as in 45/50."
        )
    pairs = zip(column.keys, parts, strict=True)
    return [(key, part) for key, part in pairs if key and is_given(part)]
