"""Text with tabs, commas, semicolons or bars between its cells."""

import csv
import io
import re
from collections.abc import Iterator

from .sheets import Sheet, rows_of

DELIMITERS = "\t,;|"

_CELL_THAT_OPENS_WITH_A_QUOTE = re.compile(
    r"""
    (?<![^\t\r\n]) [ ]*+
    (?: (?P<quoted> " (?: [^"] | "" )*+ " ) [ ]*+ (?![^\t\r\n])
      | (?P<bare> " [^\t\r\n]*+ )
    )
    """,
    re.VERBOSE,
)


def read(text: str, delimiter: str) -> Sheet:
    if delimiter == "\t":
        text = _CELL_THAT_OPENS_WITH_A_QUOTE.sub(_properly_quoted, text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    faults = []

    def lines() -> Iterator[tuple[int, list[str]]]:
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                yield number, cells
        except csv.Error as error:
            is_huge = "field limit" in str(error)
            cause = "A cell is far too long, or a quote" if is_huge else "A quote"
            faults.append(f"row {number + 1}: {cause} is unclosed or stray. Mend it.")

    rows = list(rows_of(lines()))
    return Sheet("", rows, "".join(faults))


def _properly_quoted(cell: re.Match[str]) -> str:
    """Between tabs, quotes belong to the text unless they enclose the whole cell."""
    return cell["quoted"] or '"' + cell["bare"].replace('"', '""') + '"'
