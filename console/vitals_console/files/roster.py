"""Rosters: a spreadsheet's rows, saved as CSV or pasted, with one character on each."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulesets.core import PARTY, Refused, Table, listing, quoted
from rulesets.core.commands.roster import take_places
from rulesets.core.language.stats import DOSES
from rulesets.core.values.errors import Fault
from rulesets.core.values.text import printable

from . import grid
from .character_fields import Field, Vocabulary, headcount, recruit, require_room, split
from .document import MOST_FAULTS, Faulty, Node
from .grid import Column, Row

_NOT_GIVEN = ("", "-", "--", "–", "—", "−", "n/a")
_SUM_OR_COMMENT = re.compile(r"(grand |party |sub-?)?totals?:?|sum|average|# .*", re.IGNORECASE)
_RULE = re.compile(r"([-=_*~`])\1{2,}")
_PROSE = re.compile(r"[*†‡(\[]|.*:|(\S+ ){3}")  # a footnote's mark, a colon, or four words


class _Place(NamedTuple):
    row: int
    column: int = -1  # the whole row
    title: str = ""

    def __str__(self) -> str:
        if self.column < 0:
            return f"row {self.row}"
        cell = f"row {self.row}, column {grid.letters(self.column)}"
        return f"{cell} ({self.title})" if self.title else cell


class _Faults:
    def __init__(self, source: str) -> None:
        self._source = source
        self._found: list[tuple[_Place, str]] = []

    def add(self, place: _Place, message: str) -> None:
        self._found.append((place, message))
        if len(self._found) >= MOST_FAULTS:
            self.require_none()

    @contextmanager
    def noting(self, place: _Place) -> Iterator[None]:
        """A refusal inside becomes a fault of `place`, and reading goes on."""
        try:
            yield
        except (Fault, Faulty):
            raise
        except Refused as refusal:
            self.add(place, str(refusal))

    def require_none(self) -> None:
        if self._found:
            faults = [f"{self._source}, {place}: {said}" for place, said in sorted(self._found)]
            raise Faulty(faults, "Nothing was imported.")


def add_all(table: Table, text: str, source: str, side: str = "") -> None:
    """Add every character, or raise `Faulty` with every bad cell. `source` names the rows."""
    vocabulary, faults = Vocabulary(table), _Faults(source)
    columns, rows = grid.read(text, source, vocabulary)
    require_room(table, len(rows))
    people = _people(rows, columns, faults)
    require_room(table, sum(map(headcount, people.values())))
    with _as_the_party_if_there_is_none(table):
        for number, fields in people.items():
            with faults.noting(_Place(number)):
                recruit(table, fields, faults.add, side)
    faults.require_none()
    if not people:
        raise Refused(f"{source} has a header and no characters. Put one on each row below it.")
    if ignored := list(grid.ignored(columns, rows, vocabulary)):
        table.log(f"Ignored columns: {', '.join(ignored)}", secret=True)
    if skipped := [_label(row) for row in rows if row.number not in people]:
        table.log(f"Ignored rows, which hold no character: {listing(skipped, 'and')}", secret=True)


def _label(row: Row) -> str:
    return f"{row.number} ({quoted(printable(row.filled[0]))})"


@contextmanager
def _as_the_party_if_there_is_none(table: Table) -> Iterator[None]:
    """Newcomers to a fight are foes, but a fight that was prepared without a party awaits one."""
    fight = table.encounter.fight
    if not any(who.side == PARTY for who in table.characters):
        table.encounter.fight = None
    yield
    table.encounter.fight = fight
    take_places(table)


def _people(
    rows: list[Row], columns: list[Column], faults: _Faults
) -> dict[int, list[Field[_Place]]]:
    """The fields of each row that holds a character, by the row's number."""
    name_column = next(index for index, column in enumerate(columns) if "name" in column.keys)
    names_alone = all(len(row.filled) == 1 for row in rows)
    return {
        row.number: fields
        for row in rows
        if not _is_remark(row, name_column, names_alone)
        and (fields := _fields(row, columns, faults))
    }


def _is_remark(row: Row, name_column: int, names_alone: bool) -> bool:
    """A row of totals, a comment or a rule; or, among fuller rows, a heading or a footnote."""
    name = row.cell(name_column) or row.filled[0]
    if _SUM_OR_COMMENT.fullmatch(name) or all(map(_RULE.fullmatch, row.filled)):
        return True
    stands_out = len(row.filled) == 1 and not names_alone
    return stands_out and (row.after_gap or bool(_PROSE.match(name)))


def _fields(row: Row, columns: list[Column], faults: _Faults) -> list[Field[_Place]]:
    if len(row.cells) > len(columns):
        faults.add(
            _Place(row.number, len(row.cells) - 1),
            "This is past the header's end. Give the column a title, or quote a cell with a comma.",
        )
        return []
    fields = []
    for index, (column, cell) in enumerate(zip(columns, row.cells, strict=False)):
        if any(column.keys) and cell.casefold() not in _NOT_GIVEN:
            place = _Place(row.number, index, column.title)
            with faults.noting(place):
                fields += _cell(column, Node(cell).text(), place)
    return fields


def _cell(column: Column, cell: str, place: _Place) -> list[Field[_Place]]:
    parts = [part.strip() for part in cell.split("/")] if len(column.keys) > 1 else [cell]
    if len(parts) != len(column.keys):
        raise Refused(
            f"{quoted(cell)} needs {len(column.keys)} values with / between, as in 45/50."
        )
    if column.keys == ["init"] and cell.startswith("+"):
        raise Refused(f"{quoted(cell)} is a modifier, not a score. Rename the column to skip it.")
    return [
        field
        for key, part in zip(column.keys, parts, strict=True)
        if key and part.casefold() not in _NOT_GIVEN
        for field in split(key, _unformatted(key, part), place)
    ]


def _unformatted(key: str, text: str) -> str:
    """A value without a spreadsheet's formatting: `45.00`, `45,0` and `45%` are 45."""
    if key == "name":
        return text
    if whole := re.fullmatch(r"([-+−]?[0-9]+)(?:[.,]00?)? ?%?", text):
        return whole[1]
    if key not in DOSES:
        return text
    if unclear := re.fullmatch(r"([1-9][0-9]{0,2})[.,]([0-9]{3})", text):
        raise Refused(
            f"{quoted(text)} may hold thousands or decimals. "
            f"Write {unclear[1]}{unclear[2]}, or give at most two decimals."
        )
    return re.sub(r"^([0-9]+),([0-9]{1,2})(?![0-9])", r"\1.\2", text)
