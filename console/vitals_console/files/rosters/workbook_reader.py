"""A program that reads a workbook from standard input, within the limits in its argument.

It prints a line of JSON with the sheets' `names`, and then one with each sheet's `rows`. In place
of either it may print a `fault`. Past its memory or time, it is simply ended. It imports nothing
of Vitals, so that it starts quickly.
"""

import io
import json
import resource
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

Limits = dict[str, int]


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
                _say(_contents(book.get_sheet_by_name(name), limits))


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


def _contents(sheet: CalamineSheet, limits: Limits) -> dict[str, object]:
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
    return {"rows": rows}


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it, without the noise of binary fractions
    return str(value)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
