"""A roster's text as a grid: its header, what each column gives, and the rows below."""

import csv
import io
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from rulesets.core import Refused
from rulesets.core.values import limits
from rulesets.core.values.text import fold, printable

from .character_fields import Vocabulary

MOST_COLUMNS = 200
MOST_ROWS_ABOVE = 30  # the header, not counting empty ones


class Row(NamedTuple):
    number: int  # as a spreadsheet counts
    cells: list[str]
    after_gap: bool  # the row above it is empty

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Column(NamedTuple):
    title: str
    keys: list[str | None]  # one for each part of `STR/STA`


def read(text: str, source: str, vocabulary: Vocabulary) -> tuple[list[Column], list[Row]]:
    header, rows = _sheet(text, source, vocabulary)
    columns = _columns(header, rows, vocabulary, source)
    _require_upright(columns, rows, vocabulary, source)
    return columns, rows


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = last_filled = 0
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                while not cells[-1].strip():
                    cells.pop()
                tidied = [" ".join(cell.split()) for cell in cells[: MOST_COLUMNS + 1]]
                yield Row(number, tidied, after_gap=number > last_filled + 1)
                last_filled = number
    except csv.Error as error:
        if strict:
            huge = "field limit" in str(error)
            cause = "A cell is far too long, or a quote" if huge else "A quote"
            raise Refused(f"row {number + 1}: {cause} is unclosed or stray. Mend it.") from None


def _sheet(text: str, source: str, vocabulary: Vocabulary) -> tuple[Row, list[Row]]:
    """The header is the row, under any delimiter, that has a name and most other known keys."""

    def merit(candidate: tuple[str, Row]) -> tuple[bool, int, int]:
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


def _columns(header: Row, rows: list[Row], vocabulary: Vocabulary, source: str) -> list[Column]:
    if any(len(row.cells) > MOST_COLUMNS for row in (header, *rows)):
        raise Refused(f"{source} has over {MOST_COLUMNS} columns. Take some out.")
    columns = [Column(title, _keys(title, vocabulary)) for title in header.cells]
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


def _require_upright(
    columns: list[Column], rows: list[Row], vocabulary: Vocabulary, source: str
) -> None:
    """With a character in each column, the stats stand where the names should."""
    if any(key not in (None, "name") for column in columns for key in column.keys):
        return
    stats = sum(any(_keys(row.filled[0], vocabulary)) for row in rows)
    if len(columns) > 1 and stats > len(rows) / 2:
        raise Refused(
            f"{source} has a character in each column. Put one on each row: "
            "copy the cells, and paste them transposed."
        )


def ignored(columns: list[Column], rows: list[Row], vocabulary: Vocabulary) -> Iterator[str]:
    """The columns, and parts of paired ones, that give nothing."""
    for index, (title, keys) in enumerate(columns):
        if not title:
            if any(row.cell(index) for row in rows):
                yield f"column {letters(index)}"
        elif not any(keys):
            shown = printable(title[: limits.NAME])
            close = get_close_matches(shown.casefold(), vocabulary.words, n=1, cutoff=0.8)
            yield f"{shown} (did you mean {close[0]}?)" if close else shown
        else:
            parts = zip(title.split("/"), keys, strict=False)
            yield from (printable(part.strip()) for part, key in parts if not key)


def letters(index: int) -> str:
    """A column as a spreadsheet names it: A to Z, then AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
