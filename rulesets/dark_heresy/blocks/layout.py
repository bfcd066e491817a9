"""Finding stat blocks in pasted text, and cutting each into its name, scores and sections."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..sheet import CHARACTERISTICS
from .variants import SCORE, in_the_usual_layout

_GAP = r"[\s|]{1,40}"
_BRACKET = r"\([0-9]{1,2}\)"
_CELL = rf"(?:[\s|]{{0,80}}+{_BRACKET}){{0,9}}+[\s|]{{0,80}}+{SCORE}"
_TABLE = re.compile(
    rf"^[ \t|]{{0,40}}{_GAP.join(CHARACTERISTICS)}(?P<influence>{_GAP}(?:ifl|inf))?\b"
    rf"(?P<scores>(?:{_CELL}){{9}}(?(influence)(?:{_CELL})?))",
    re.IGNORECASE | re.MULTILINE,
)
_LABEL = re.compile(
    r"\b(?:movement|move|wounds|skills|talents|traits|armou?r|weapons?|gear|threat rating"
    r"|total tb|fate points|fate) ?:|^[a-z][a-z ]{0,30}:"
    r"|\bwounds(?= [0-9]{1,3} *(?:[.;,|]|$|\w+ ?:))",  # often typed with no colon
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_NAME = 40


class Cell(NamedTuple):
    text: str
    column: float  # of its middle


class Listed(NamedTuple):
    """One item of a list: its name, what is in its brackets, and what follows those."""

    name: str
    inside: str
    after: str

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.inside and f"({self.inside})", self.after)))


class Layout(NamedTuple):
    name: str
    scores: dict[str, Cell]
    brackets: list[Cell]  # the unnatural bonuses that are printed among or above the scores
    sections: list[tuple[str, str]]  # each label, or nothing for loose text, and what follows it


def find_blocks(text: str) -> Iterator[Layout]:
    text = in_the_usual_layout(text)
    tables = list(_TABLE.finditer(text))
    if not tables:
        return
    _, name = _split_off_name(text[: tables[0].start()])
    for table, following in zip(tables, [*tables[1:], None], strict=True):
        body = text[table.end() : following.start() if following else None]
        next_name = ""
        if following:
            body, next_name = _split_off_name(body)
        cells = list(_cells(table["scores"]))
        scores = [cell for cell in cells if not cell.text.startswith("(")]
        brackets = [cell for cell in cells if cell.text.startswith("(")]
        by_key = dict(zip(CHARACTERISTICS, scores, strict=False))
        yield Layout(name or "Foe", by_key, brackets, list(_sections(body)))
        name = next_name


def _split_off_name(text: str) -> tuple[str, str]:
    """The name is the last line, unless that is the end of an earlier block."""
    rest, _, line = text.rstrip().rpartition("\n")
    if line.strip(" |").casefold() in ("profile", "main profile"):
        rest, _, line = rest.rstrip().rpartition("\n")
    name = " ".join(line.replace("|", " ").replace('"', "").split())
    name = re.sub("(?i) profile:?$", "", name)
    if ":" in name or name.endswith(".") or not any(map(str.isalpha, name)):
        return text, ""
    return rest, name.lstrip("@")[:_LONGEST_NAME].strip()


def _cells(rows: str) -> Iterator[Cell]:
    for row in rows.split("\n"):
        for match in re.finditer(f"{_BRACKET}|{SCORE}", row):
            yield Cell(match[0], (match.start() + match.end()) / 2)


def _sections(body: str) -> Iterator[tuple[str, str]]:
    """A section may run over several lines, but not past a blank one."""
    for paragraph in re.split(r"\n ?\n", body):
        labels = ["", *(label.rstrip(": ") for label in _LABEL.findall(paragraph))]
        for label, text in zip(labels, _LABEL.split(paragraph), strict=True):
            tidy = " ".join(text.split()).strip(" |.;,")
            if tidy:
                yield label, tidy


def entries(text: str) -> Iterator[Listed]:
    for item in _outside_brackets(text):
        name, _, rest = item.partition("(")
        inside, closed, after = rest.rpartition(")")
        if name.strip() or rest:
            yield Listed(name.strip(), inside if closed else rest, after.strip() if closed else "")


def _outside_brackets(text: str) -> Iterator[str]:
    depth = 0
    start = 0
    for mark in re.finditer(r"[(),;]|(?<=\)) (?:and|or) ", text):
        if mark[0] == "(":
            depth += 1
        elif mark[0] == ")":
            depth = max(0, depth - 1)
        elif not depth:
            yield text[start : mark.start()]
            start = mark.end()
    yield text[start:]
