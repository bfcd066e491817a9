"""Rosters: a spreadsheet's rows, saved as CSV or pasted, with one character on each."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from rulesets.core import PARTY, Refused, Table, limits, listing, quoted
from rulesets.core.commands.roster import take_places
from rulesets.core.errors import Fault
from rulesets.core.text import fold, printable

from .document import MAYBE_MORE, MOST_FAULTS, Faulty
from .recruits import Field, Vocabulary, recruit, require_room, split

MOST_COLUMNS = 200
MOST_ROWS_ABOVE = 30  # the header, not counting empty ones

_NOT_GIVEN = ("", "-", "--", "–", "—", "−", "n/a")
_SUMS = ("total", "totals", "sum", "average")


class _Row(NamedTuple):
    number: int  # as a spreadsheet counts
    cells: list[str]


class _Column(NamedTuple):
    title: str
    keys: list[str | None]  # one for each part of `STR/STA`


class _Faults:
    def __init__(self, source: str) -> None:
        self._source = source
        self._found: list[str] = []

    def add(self, place: str, message: str) -> None:
        self._found.append(f"{self._source}, {place}: {message}")
        if len(self._found) >= MOST_FAULTS:
            self.require_none()

    def require_none(self) -> None:
        if self._found:
            more = [MAYBE_MORE] * (len(self._found) >= MOST_FAULTS)
            raise Faulty([*self._found, *more, "Nothing was imported."])


def add_all(table: Table, text: str, source: str, side: str = "") -> None:
    """Add every character, or raise `Faulty` with every bad cell. `source` names the rows."""
    vocabulary, faults = Vocabulary(table), _Faults(source)
    header, rows = _sheet(text, source, vocabulary)
    columns = _columns(header, rows, vocabulary, source)
    require_room(table, [[]] * len(rows))
    described = {row.number: _fields(row, columns, faults) for row in rows}
    people = {number: fields for number, fields in described.items() if _is_someone(fields)}
    require_room(table, list(people.values()))
    with _as_the_party_if_there_is_none(table):
        for number, fields in people.items():
            try:
                recruit(table, fields, faults.add, side)
            except (Fault, Faulty):
                raise
            except Refused as refusal:
                faults.add(f"row {number}", str(refusal))
    faults.require_none()
    if not people:
        raise Refused(f"{source} has a header and no characters. Put one on each row below it.")
    if ignored := list(_ignored(columns, rows, vocabulary)):
        table.log(f"Ignored columns: {', '.join(ignored)}", secret=True)
    if skipped := [str(number) for number in described if number not in people]:
        table.log(f"Ignored rows, which hold no character: {listing(skipped, 'and')}", secret=True)


@contextmanager
def _as_the_party_if_there_is_none(table: Table) -> Iterator[None]:
    """Newcomers to a fight are foes, but a fight that was prepared without a party awaits one."""
    fight = table.encounter.fight
    if not any(who.side == PARTY for who in table.characters):
        table.encounter.fight = None
    yield
    table.encounter.fight = fight
    take_places(table)


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[_Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                while not cells[-1].strip():
                    cells.pop()
                yield _Row(number, [" ".join(cell.split()) for cell in cells[: MOST_COLUMNS + 1]])
    except csv.Error as error:
        if strict:
            huge = "field limit" in str(error)
            cause = "A cell is far too long, or a quote" if huge else "A quote"
            raise Refused(f"row {number + 1}: {cause} is unclosed or stray. Mend it.") from None


def _sheet(text: str, source: str, vocabulary: Vocabulary) -> tuple[_Row, list[_Row]]:
    """The header is the row, under any delimiter, that has a name and most other known keys."""

    def merit(candidate: tuple[str, _Row]) -> tuple[bool, int, int]:
        keys = {key for cell in candidate[1].cells for key in _keys(cell, vocabulary) if key}
        return "name" in keys, len(keys), len(candidate[1].cells)

    candidates = [
        (delimiter, row)
        for delimiter in "\t,;"
        for row in islice(_rows(text, delimiter, strict=False), MOST_ROWS_ABOVE + 1)
    ]
    best = max(candidates, key=merit, default=None)
    if not best or not merit(best)[0]:
        raise Refused(
            f"{source} has no column headed Name. Put a row such as Name,Side,Rads above "
            "the characters, with commas, semicolons or tabs between the cells."
        )
    delimiter, header = best
    titles = list(map(fold, header.cells))
    below = (
        row
        for row in _rows(text, delimiter, strict=True)
        if row.number > header.number and list(map(fold, row.cells)) != titles
    )
    try:
        return header, list(islice(below, limits.CHARACTERS + 1))
    except Refused as refusal:
        raise Refused(f"{source}, {refusal}") from None


def _keys(title: str, vocabulary: Vocabulary) -> list[str | None]:
    if len(title) > limits.NAME:
        return [None]
    if key := vocabulary.key(title):
        return [key]
    # `Stamina (STA)` says one thing twice, but `Dose (Gy)` must not be read as rad.
    if twice := re.fullmatch(r"([^()]+)\(([^()]+)\)", title):
        first, second = (_keys(part.strip(), vocabulary) for part in twice.groups())
        return first if first == second else [None]
    return [vocabulary.key(part) for part in title.split("/")]


def _columns(header: _Row, rows: list[_Row], vocabulary: Vocabulary, source: str) -> list[_Column]:
    if any(len(row.cells) > MOST_COLUMNS for row in (header, *rows)):
        raise Refused(f"{source} has over {MOST_COLUMNS} columns. Take some out.")
    columns = [_Column(title, _keys(title, vocabulary)) for title in header.cells]
    titles: dict[str, str] = {}
    for title, keys in columns:
        for key in filter(None, keys):
            if key in titles and key != "gear":
                raise Refused(
                    f"{source}, row {header.number}: the columns {titles[key]} and {title} "
                    f"both give {key}. Rename one, and it is left out."
                )
            titles[key] = title
    return columns


def _fields(row: _Row, columns: list[_Column], faults: _Faults) -> list[Field[str]]:
    if len(row.cells) > len(columns):
        faults.add(
            f"row {row.number}, column {_letters(len(row.cells) - 1)}",
            "This is past the header's end. Give the column a title, or quote a cell with a comma.",
        )
        return []
    fields = []
    for index, (column, cell) in enumerate(zip(columns, row.cells, strict=False)):
        if any(column.keys) and cell.casefold() not in _NOT_GIVEN:
            place = f"row {row.number}, column {_letters(index)} ({column.title})"
            try:
                fields += _cell(column, cell, place)
            except Refused as refusal:
                faults.add(place, str(refusal))
    return fields


def _cell(column: _Column, cell: str, place: str) -> list[Field[str]]:
    if len(cell) > limits.LINE:
        raise Refused(f"This is over {limits.LINE:,} characters long. Shorten it.")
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
        for field in split(key, printable(part if key == "name" else _plain_number(part)), place)
    ]


def _plain_number(text: str) -> str:
    """A whole number without a spreadsheet's formatting: `45.00`, `45,0` and `45%` are 45."""
    match = re.fullmatch(r"([-+−]?[0-9]+)(?:[.,]00?)? ?%?", text)
    return match[1] if match else text


def _is_someone(fields: list[Field[str]]) -> bool:
    """Not a row of totals, a comment, or a rule of dashes or the like."""
    name = next((field.text for field in fields if field.key == "name"), "")
    is_rule = len(fields) == 1 and re.fullmatch(r"([-=_*~`])\1{2,}", name)
    return bool(fields) and not (is_rule or fold(name) in _SUMS or name.startswith("# "))


def _ignored(columns: list[_Column], rows: list[_Row], vocabulary: Vocabulary) -> Iterator[str]:
    for index, (title, keys) in enumerate(columns):
        if not title:
            if any(row.cells[index : index + 1] not in ([], [""]) for row in rows):
                yield f"column {_letters(index)}"
        elif not any(keys):
            shown = printable(title[: limits.NAME])
            close = get_close_matches(shown.casefold(), vocabulary.words, n=1, cutoff=0.8)
            yield f"{shown} (did you mean {close[0]}?)" if close else shown
        else:
            parts = zip(title.split("/"), keys, strict=False)
            yield from (printable(part.strip()) for part, key in parts if not key)


def _letters(index: int) -> str:
    """A column as a spreadsheet names it: A to Z, then AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
