"""The line on which each key of a TOML file stands, which tomllib does not keep."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

Key = tuple[str | int, ...]  # the way to a value: names of tables, and places in arrays

_TOKEN = re.compile(
    r'''"""(?:[^\\"]++|\\.|"(?!""))*+"{3,5}|"(?:[^\\"]++|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^']*'|#[^\n]*|[\[\]{}=,.]|[^\s\[\]{}=,.#"']+""",
    re.DOTALL,
)

_HEADER = re.compile(r"(\s*\[\[?\s*)(\w+)(.*)")


class _Token(NamedTuple):
    text: str
    line: int


_END = _Token("", 0)


def key_lines(text: str) -> dict[Key, int]:
    """`text` must be valid TOML."""
    scan = _Scan(text)
    scan.document()
    return scan.lines


def with_headers_alike(text: str) -> str:
    """To TOML, `[[Characters]]` and `[[characters]]` are two lists. Here the first spelling holds.

    `text` must be valid TOML.
    """
    lines = text.split("\n")
    spellings: dict[str, str] = {}
    for number in sorted(set(key_lines(text).values())):
        header = _HEADER.fullmatch(lines[number - 1])
        if header:
            opening, name, rest = header.groups()
            lines[number - 1] = opening + spellings.setdefault(name.lower(), name) + rest
    return "\n".join(lines)


def _tokens(text: str) -> Iterator[_Token]:
    line = 1
    counted_to = 0
    for match in _TOKEN.finditer(text):
        line += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        if not match[0].startswith("#"):
            yield _Token(match[0], line)


def _unquoted(key: str) -> str:
    """tomllib reads a quoted key, since it may hold escapes."""
    if key[0] not in "\"'":
        return key
    (name,) = tomllib.loads(f"{key}=0")
    return name


class _Scan:
    def __init__(self, text: str) -> None:
        self.lines: dict[Key, int] = {}
        self._tokens = _tokens(text)
        self._ahead = next(self._tokens, _END)
        self._lengths: Counter[Key] = Counter()  # of each array of tables so far

    def document(self) -> None:
        table: Key = ()
        while self._ahead.text:
            if self._skip("["):
                table = self._header()
            else:
                self._pair(table)

    def _take(self) -> _Token:
        taken = self._ahead
        self._ahead = next(self._tokens, _END)
        return taken

    def _skip(self, mark: str) -> bool:
        """Pass over the mark if it comes next, and say whether it did."""
        found = self._ahead.text == mark
        if found:
            self._take()
        return found

    def _header(self) -> Key:
        of_array = self._skip("[")
        line = self._ahead.line
        key = self._key(())
        while self._skip("]"):
            pass
        if of_array:
            self._lengths[key] += 1
            key = (*key, self._lengths[key] - 1)
        self.lines[key] = line
        return key

    def _key(self, key: Key) -> Key:
        while True:
            text, line = self._take()
            key = (*key, _unquoted(text))
            self.lines.setdefault(key, line)
            if not self._skip("."):
                return key
            if key in self._lengths:
                key = (*key, self._lengths[key] - 1)

    def _pair(self, table: Key) -> None:
        key = self._key(table)
        self._skip("=")
        self._value(key)

    def _value(self, key: Key) -> None:
        first = self._take()
        self.lines.setdefault(key, first.line)
        if first.text == "[":
            place = 0
            while not self._skip("]"):
                self._value((*key, place))
                self._skip(",")
                place += 1
        elif first.text == "{":
            while not self._skip("}"):
                self._pair(key)
                self._skip(",")
        else:  # a decimal or a date is several tokens
            while self._ahead.line == first.line and self._ahead.text not in ",]}":
                self._take()
