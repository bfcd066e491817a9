"""A program that reads a workbook from standard input, within the limits in its argument.

It prints a line of JSON with the sheets' `names`, and then one with each sheet's `rows` and
`merged` cells. In place of either it may print a `fault`. Past its memory or time, it is simply
ended. It imports nothing of Vitals, so that it starts quickly.
"""

import io
import json
import resource
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

Limits = dict[str, int]
Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and column of two corners


def main(limits: Limits) -> None:
    _limit(resource.RLIMIT_AS, limits["memory"])
    _limit(resource.RLIMIT_CPU, limits["seconds"])
    _limit(resource.RLIMIT_CORE, 0)
    with _saying_any_fault():
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        names = _sheet_names(book)[: limits["sheets"]]
        _say({"names": names})
        for name in names:
            with _saying_any_fault():
                _say(_contents(*_sheet_and_merges(book, name), limits))


@contextmanager
def _saying_any_fault() -> Iterator[None]:
    try:
        yield
    except BaseException as error:  # on some damage the library panics, which is no Exception
        is_large = isinstance(error, MemoryError) or "limit" in str(error).casefold()
        _say({"fault": "large" if is_large else "broken"})


def _limit(kind: int, most: int) -> None:
    with suppress(ValueError):  # a lower limit is in force already, or the system has none
        resource.setrlimit(kind, (most, most))


def _say(message: object) -> None:
    print(json.dumps(message), flush=True)


def _sheet_names(book: CalamineWorkbook) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return [sheet.name for sheet in sheets]


def _sheet_and_merges(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[Merge]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in an ods
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _contents(sheet: CalamineSheet, merges: list[Merge], limits: Limits) -> dict[str, object]:
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > limits["cells"]:
        return {"fault": "large"}
    rows = []
    size = 0
    lines: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for number, values in enumerate(lines, 1):
        cells = [_text(value) for value in values]
        if any(cells):
            rows.append((number, cells))
            size += sum(map(len, cells)) + len(cells)
        if size > limits["text"]:
            return {"fault": "large"}
        if len(rows) > limits["rows"]:
            break
    merged = _merged_down(merges, dict(rows))
    size += sum(len(text) + 1 for cells in merged.values() for _, text in cells)
    return {"fault": "large"} if size > limits["text"] else {"rows": rows, "merged": merged}


def _merged_down(
    merges: list[Merge], rows: dict[int, list[str]]
) -> dict[int, list[tuple[int, str]]]:
    """For each row, the column and text of every merged cell that reaches it from above."""
    merged = defaultdict(list)
    for (top, left), (bottom, _) in merges:
        first = rows.get(top + 1, [])  # the library counts rows from 0
        if left < len(first) and first[left].strip():
            for number in range(top + 2, min(bottom + 1, max(rows)) + 1):
                merged[number].append((left, " ".join(first[left].split())))
    return merged


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it, without the noise of binary fractions
    return str(value)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
