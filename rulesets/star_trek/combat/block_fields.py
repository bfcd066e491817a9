"""The labelled fields of a printed stat block.

Every repeat in these patterns has a bound, so reading takes time in step with the text's length.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_BETWEEN_WORDS = r"[ ,/(-]{1,3}"

# The stat that each label gives. In a label, a space stands for whatever may part two words.
_LABELS = {
    "str": "str|strength",
    "max": "max op end",
    "curr": "curr? op end",
    "end": "end|endurance",
    "int": "int|intellect",
    "dex": "dex|dexterity",
    "cha": "cha|charisma",
    "luc": "luc|luck",
    "psi": "psi|psionic potential",
    "inact": "inact save",
    "unc": "unc thresh(?:old)?",
    "ap": "ap|action points",
    "armour": "armou?r",
    "bare_hands": "bare hands? damage",
    "marksmanship": "marksmanship modern|modern marksmanship|marksmanship",
    "archaic": r"marksmanship archaic(?: [a-z]{3,12})?|archaic marksmanship",
    "unarmed": "personal combat unarmed|unarmed personal combat|unarmed combat",
    "armed": r"personal combat armed(?: [a-z]{3,12})?|armed personal combat|armed combat",
    "to_hit.marksmanship": "to hit mod(?:ern)?|modern",
    "to_hit.archaic": "archaic",
    "to_hit.unarmed": "(?:to hit )?hth",
    "to_hit.armed": "armed",
    "medicine": "general medicine|medicine general",
    "surgery": "(?:medicine )?surgery",
    "psychology": "(?:medicine )?psychology",
    "computer": "computer operations?",
    "tactics": "small unit tactics",
}
_STATS = list(_LABELS)
_ANY_LABEL = "|".join(f"({label.replace(' ', _BETWEEN_WORDS)})" for label in _LABELS.values())

_TERM = r"(?:[0-9]{0,2}d[0-9]{1,3}|[0-9]{1,3})"
_FIGURE = rf"{_TERM}(?: ?\+ ?{_TERM}|-{_TERM}| - [0-9]{{1,2}}\b){{0,2}}(?![\w+])%?"
_JOINT = r"\)?[ \t.:-]{0,80}(?:(?<=[:-])\n {0,20})?"  # a line may wrap after a dash or colon

_TEXT_LABELS = {
    "name": "name",
    "race": "species",
    "species": "species",
    "weapon": "gear",
    "weapons": "gear",
    "equipment": "gear",
}
# Words run to a wide gap, the end of the line or the next label.
_WORDS = r"\S[^\n\t]{0,199}?(?=  |[\t\n]|\Z|[,;]? [\w/]{1,20} ?:|[,;]? str\b)"

_FIELD = re.compile(
    rf"\b(?:(?:{_ANY_LABEL}){_JOINT}(?P<figure>{_FIGURE})"
    rf"|(?P<label>{'|'.join(_TEXT_LABELS)}) ?:[ \t]{{0,80}}(?P<words>{_WORDS}))",
    re.IGNORECASE | re.ASCII,
)

_LINE_OR_HEADING = re.compile(r"(?i)\n| (?=attributes:|combat statistics:)")

# Dashes, spaces and line ends as word processors write them, and Markdown's marks of emphasis.
_PLAIN = str.maketrans(
    {"–": "-", "—": "-", "−": "-", "\xa0": " ", "\r": "\n", "*": "", "#": "", "\ufeff": ""}
)


class Field(NamedTuple):
    stat: str  # empty for text that is no field
    value: str
    printed: str


def fields_in(text: str) -> Iterator[Field]:
    """Every field in order, with each line of the text between them."""
    text = text.replace("\r\n", "\n").translate(_PLAIN)
    position = 0
    for match in _FIELD.finditer(text):
        yield from _loose_lines(text[position : match.start()])
        yield _field(match)
        position = match.end()
    yield from _loose_lines(text[position:])


def _field(match: re.Match[str]) -> Field:
    printed = " ".join(match[0].split())
    if match["label"]:
        return Field(_TEXT_LABELS[match["label"].lower()], match["words"].strip(" ,;."), printed)
    stat = next(stat for stat, label in zip(_STATS, match.groups(), strict=False) if label)
    return Field(stat, match["figure"].replace(" ", "").rstrip("%").lower(), printed)


def _loose_lines(text: str) -> Iterator[Field]:
    for line in _LINE_OR_HEADING.split(text):
        words = " ".join(line.split()).strip(" ,;.:-|()")
        if any(map(str.isalnum, words)):
            yield Field("", words, words)
