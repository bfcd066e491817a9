"""Finding the labelled fields in a text, and gathering them into blocks.

Every pattern here has bounded repeats, so that the time taken grows only with the text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_PAIRS = r"STR ?/ ?STA|DEX ?/ ?RS|INT ?/ ?LOG|PER ?/ ?LDR|IM ?/ ?RS"
_FIGURE_FOLLOWS = r"(?=[\s:*]{0,12}[-–—+]?[0-9]|[ :*]{0,4}(?:[-–—]|n/?a\b|none\b|d[0-9]))"
_TITLES = (
    r"special attacks?|special defen[cs]es?|native world|type|number|move(?:ment)?|size|race"
    r"|weapons?|equipment|skills?"
)
_LINE_START = r"^[ \t*•>-]{0,8}"
_LABEL = re.compile(
    # A short label may stand anywhere. Those that are also English words must be in capitals.
    rf"\b(?:{_PAIRS}|RW|MW|PS|IM|RS|STA|STR|DEX|LDR|ATT|DMG?|(?-i:M|INT|LOG|PER)){_FIGURE_FOLLOWS}"
    r"|\b(?-i:MV|SA|SD)\b"
    # A long label starts a line, or has a colon.
    rf"|{_LINE_START}(?:(?:stamina|attack|damage){_FIGURE_FOLLOWS}|(?:{_TITLES})\b)"
    rf"|\b(?:stamina|attack|damage|{_TITLES})(?=\*{{0,2}}:)",
    re.IGNORECASE | re.MULTILINE,
)
_SPELLINGS = {
    "m": "mw",
    "stamina": "sta",
    "att": "attack",
    "dm": "damage",
    "dmg": "damage",
    "mv": "move",
    "movement": "move",
    "sa": "special attack",
    "special attacks": "special attack",
    "sd": "special defense",
    "special defenses": "special defense",
    "special defence": "special defense",
    "special defences": "special defense",
    "weapon": "weapons",
    "skill": "skills",
}
_OPENERS = ("type", "move", "rw", "str", "str/sta")
_PUNCTUATION = " \t\n,;.:=*•>|_"
_LONGEST_ASIDE = 200  # characters between two fields of one block


@dataclass
class Block:
    """`start` and `end` are its place in the text."""

    start: int
    end: int = 0
    fields: dict[str, str] = field(default_factory=dict)
    asides: list[str] = field(default_factory=list)  # lines among the fields that had no label

    @property
    def has_stamina(self) -> bool:
        return "sta" in self.fields or "str/sta" in self.fields

    @property
    def is_a_foe(self) -> bool:
        return self.has_stamina and len(self.fields) > 1


def blocks_in(text: str) -> Iterator[Block]:
    return (block for block in _runs_of_fields(text) if block.is_a_foe)


def _runs_of_fields(text: str) -> Iterator[Block]:
    block = None
    labels = list(_labels(text))
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        limit = following.start() if following else len(text)
        block = block or Block(label.start())
        value = text[label.end() : limit]
        length = _length_of_value(value)
        block.fields[_key(label)] = " ".join(value[:length].strip(_PUNCTUATION).split())
        block.end = label.end() + length
        between = value[length:]
        if not following or _ends(block, between, _key(following)):
            yield block
            block = None
        elif aside := between.strip(_PUNCTUATION):
            block.asides.append(aside)


def _labels(text: str) -> Iterator[re.Match[str]]:
    """A line such as `Special Attack: sting, RS 40 to avoid` holds words, and no further field."""
    in_words = False
    last_end = 0
    for label in _LABEL.finditer(text):
        starts_a_line = text[label.start() - 1 : label.start()] == "\n"
        if starts_a_line or "\n" in text[last_end : label.start()].lstrip(_PUNCTUATION):
            in_words = False
        last_end = label.end()
        if not in_words or text.startswith(":", label.end()):
            in_words = "special" in label[0].casefold()
            yield label


def _key(label: re.Match[str]) -> str:
    key = re.sub(" ?/ ?", "/", label[0].strip(_PUNCTUATION + "-").casefold())
    return _SPELLINGS.get(key, key)


def _length_of_value(value: str) -> int:
    """It may begin on the next line, and ends with its line or with the block's bracket."""
    begins = len(value) - len(value.lstrip(_PUNCTUATION))
    depth = 0
    for mark in re.finditer(r"[()\n]|\. ", value[begins:]):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if mark[0] == "\n" or depth < 0 or (mark[0] == ". " and not depth):
            return begins + mark.start()
    return len(value)


def _ends(block: Block, between: str, next_key: str) -> bool:
    words = between.strip(_PUNCTUATION)
    if next_key in block.fields or words.startswith(")") or words.endswith("("):
        return True
    is_heading = block.has_stamina and next_key in _OPENERS
    return bool(words) and (is_heading or "\n\n" in between or len(words) > _LONGEST_ASIDE)
