"""Finding stat blocks in pasted text: rows of the book's table, and labelled figures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulesets.core import StatBlock, Table

from .figures import Figures

_LONGEST_LINE = 500  # a longer one is prose, and skipping it keeps the time linear
_LONGEST_NAME = 40

_LABELS = {
    "hd": "hd|hit dice|hit die",
    "hp": "hp|hit points",
    "ac": "ac|armou?r class",
    "attack": "atk|ab|attack bonus|attacks?",
    "attacks": r"no\.? of attacks|number of attacks",
    "damage": "dmg|damage",
    "shock": "shock",
    "move": "mv|movement|move",
    "morale": "ml|morale",
    "skill": "skill bonus|skills?",
    "save": "saving throws?|saves?",
    "instinct": "instinct|inst",
}
_ANY_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
# A label counts only before something that could be its figure.
_LABEL = re.compile(
    rf"(?<![\w/])(?:{_ANY_LABEL})\b\.?(?: ?[:=] ?| (?=[+-]?\d|d\d|w(?:ea)?po?n|by |un|n/a|none))",
    re.IGNORECASE,
)
_HEADER = re.compile(r"(?:\w+ )?HD AC Atk\.? Dmg\.? Move ML Skills? Saves?", re.IGNORECASE)
_ROW = re.compile(
    r"(?:(?P<name>.+?) )??(?P<hd>\d+(?: HP)?) (?P<ac>\d+[a-z]?(?: \(\w+\))?)"
    r" (?P<attack>[+-]?\d+(?: ?x ?\d+)?|N/A|none|-)"
    r" (?P<damage>(?![+-]\d).+?) (?P<move>\d+ ?(?:m|')(?: \w+)?)"
    r" (?P<morale>\d+) (?P<skill>[+-]?\d+) (?P<save>\d+\+?)",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"-?\d")
_PLAIN = str.maketrans("−–—×’|*_`#>\ufeff", "---x'       ")
_EDGES = " ,;.:-•("


@dataclass
class _Draft:
    """Figures as they were printed, which may turn out to be a block."""

    name: str = ""
    printed: dict[str, str] = field(default_factory=dict)
    before: list[str] = field(default_factory=list)  # other lines, above its first figure
    after: list[str] = field(default_factory=list)  # and among or below its figures
    ac_on_own_line: bool = False
    is_closed: bool = False

    @property
    def is_block(self) -> bool:
        has_number = {key for key, text in self.printed.items() if _NUMBER.match(text)}
        return len(self.printed) >= 3 and "ac" in has_number and bool(has_number & {"hd", "hp"})


def read_blocks(table: Table, text: str) -> Iterator[StatBlock]:
    """Text that is neither a name nor a figure goes, unread, with the block above it."""
    found: list[tuple[str, Figures]] = []
    loose: list[str] = []
    for draft in _drafts(text):
        loose += draft.before
        if not draft.is_block:
            loose += filter(None, [draft.name])
            loose += (f"{key} {printed}" for key, printed in draft.printed.items())
            loose += draft.after
            continue
        name = draft.name or _take_name(loose)
        figures = Figures(table, draft.printed, draft.ac_on_own_line)
        (found[-1][1] if found else figures).unread.extend(loose)
        loose = draft.after
        found.append((name, figures))
    if found:
        found[-1][1].unread.extend(loose)
    for name, figures in found:
        yield StatBlock(name[:_LONGEST_NAME].strip(), figures.stats, figures.unread)


def _take_name(loose: list[str]) -> str:
    """The nearest line above that is no sentence."""
    for index in reversed(range(len(loose))):
        line = loose[index]
        is_prose = len(line) > _LONGEST_NAME or line.endswith(".") or ": " in line
        if line[0].isalpha() and not is_prose:
            return loose.pop(index).strip(_EDGES)
    return "Foe"


def _drafts(text: str) -> Iterator[_Draft]:
    draft = _Draft()
    for line in _lines(text):
        name, printed, is_row = _read_line(line)
        starts_anew = draft.is_closed or is_row or name or draft.printed.keys() & printed.keys()
        if draft.printed and (starts_anew or (not printed and draft.is_block and ":" not in line)):
            yield draft
            draft = _Draft()
        if not printed:
            (draft.after if draft.printed else draft.before).append(line)
            continue
        draft.name = draft.name or name
        draft.printed |= printed
        draft.ac_on_own_line |= list(printed) == ["ac"]
        draft.is_closed = is_row
    yield draft


def _lines(text: str) -> Iterator[str]:
    """Without Markdown's marks, table headers and rules, runs of spaces, or a `Name:` label."""
    for raw in text.splitlines():
        line = " ".join(raw.translate(_PLAIN).split()).removeprefix("- ").removeprefix("Name: ")
        if line.strip(" -:=") and not _HEADER.fullmatch(line):
            yield line


def _read_line(line: str) -> tuple[str, dict[str, str], bool]:
    """The name that starts it, its figures by key, and whether it is a row of a table."""
    if len(line) > _LONGEST_LINE:
        return "", {}, False
    row = _ROW.fullmatch(line)
    if row:
        printed = row.groupdict()
        return printed.pop("name") or "", printed, True
    labels = _first_of_each(line)
    lead = line[: labels[0].start()].strip(_EDGES) if labels else ""
    if not labels or (lead and len(labels) < 3):  # a sentence may mention a figure or two
        return "", {}, False
    ends = [*(label.start() for label in labels[1:]), len(line)]
    printed = {
        str(label.lastgroup): line[label.end() : end].strip(" ,;.")
        for label, end in zip(labels, ends, strict=True)
    }
    return lead, printed, False


def _first_of_each(line: str) -> list[re.Match[str]]:
    """A label that comes again, as AC does in `Shock 2/AC 15`, is part of a figure."""
    first: dict[str | None, re.Match[str]] = {}
    for label in _LABEL.finditer(line):
        first.setdefault(label.lastgroup, label)
    return list(first.values())
