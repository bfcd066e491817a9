"""The layout with paired scores under a header, which is turned into the labelled kind."""

import re
from collections.abc import Iterator

_HEADER = re.compile(r"STR/STA|DEX/RS|INT/LOG|PER/LDR|PS|IM|RW|MW?", re.IGNORECASE)
_CELL = re.compile(r"[+-]?[0-9]{1,4}(/[0-9]{1,4})?%?|[-–—]{1,2}")


def labelled(text: str) -> str:
    """Each row under such a header becomes `Name (STR/STA 45/50, ...)`."""
    return "\n".join(_lines(text))


def _lines(text: str) -> Iterator[str]:
    headers: list[str] = []
    for line in text.splitlines():
        words = re.sub(" ?/ ?", "/", line).split()
        found = _headers(words, line)
        if found:
            headers = found
        elif headers and _is_a_row(words, len(headers)):
            name = " ".join(words[: -len(headers)])
            cells = zip(headers, words[-len(headers) :], strict=True)
            yield f"{name} ({', '.join(map(' '.join, cells))})"
        else:
            yield line


def _headers(words: list[str], line: str) -> list[str]:
    """With tabs and a column of names it is a spreadsheet's roster, which is not ours to read."""
    if words and words[0].casefold() in ("name", "npc") and "\t" not in line:
        words = words[1:]
    names = [word.upper() for word in words]
    is_header = "STR/STA" in names and all(map(_HEADER.fullmatch, names))
    return names if is_header and 1 < len(names) == len(set(names)) else []


def _is_a_row(words: list[str], columns: int) -> bool:
    return len(words) >= columns and all(map(_CELL.fullmatch, words[-columns:]))
