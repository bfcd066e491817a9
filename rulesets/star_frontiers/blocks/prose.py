"""What the words round a block say: the foe's name before it, and their gear after it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from rulesets.core import Entry, Table

from ..gear import PROTECTION

_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|\n\n")
_BEFORE_A_NAME = re.compile(
    r"an?|the|and|or|by|with|of|is|are|[0-9]+|one|two|three|four|five|six|each|every", re.IGNORECASE
)
_SETTING = re.compile(r"\b(?:set (?:at|on|to|for)|setting(?: of)?|at) ([0-9]{1,2}) ?SEU\b", re.I)
_FILLER = re.compile(
    r"\b(?:s?he|it|they|each|his|her|their|is|are|has|have|armed|equipped|with|carr(?:y|ies|ying)"
    r"|wear(?:s|ing)?|wields?|uses?|an?|the|and|also)\b|\W",
    re.IGNORECASE,
)
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_INBORN = ("fists", "dart", "shell", "thick-hide", "reflective-hide")
_NEAR = 400  # characters on either side of a block
_MOST_WORDS = 4


def name_before(text: str) -> str:
    """A heading, or the words with capitals that end a sentence, or else its last noun."""
    near = re.sub(r"[#*_]|\([^()]{0,60}\)(?=\s*$)", "", text[-_NEAR:]).rstrip(" \t\n(:,-–—")
    words = re.split(r"[\n;:,)]|[.!?] (?<!\b[A-Z][a-z]\. )", near)[-1].strip(" .-•").split()
    number = [words.pop()] if len(words) > 1 and words[-1].isdecimal() else []
    last = list(takewhile(lambda word: not _BEFORE_A_NAME.fullmatch(word), reversed(words)))
    capitalised = list(takewhile(lambda word: word[0].isupper(), last))
    name = " ".join([*reversed((capitalised or last)[:_MOST_WORDS]), *number])
    return name.title() if name.isupper() or name.islower() else name


def sentences_after(text: str, *, another_follows: bool) -> list[str]:
    """Those of the same paragraph, less the one that brings in the next foe."""
    paragraph, is_whole, _ = text[:_NEAR].lstrip(").,; ").partition("\n\n")
    sentences = _SENTENCE_END.split(paragraph)
    if another_follows and not is_whole:
        lead_in = sentences.pop()
        sentences.append(lead_in.rpartition("\n")[0] or _first_clause(lead_in))
    return [" ".join(sentence.split()) for sentence in sentences if sentence.strip()]


def _first_clause(lead_in: str) -> str:
    """In `with a knife, and a Guard (`, the knife is the earlier foe's."""
    return lead_in.rpartition(" and ")[0]


class Armoury:
    """Finds the names of weapons and armour in prose."""

    def __init__(self, table: Table) -> None:
        self._weapons = table.weapons
        known = {**table.weapons, **table.read(PROTECTION), "gas-mask": Entry()}
        self._names = {
            spelling.casefold().replace("-", " "): name
            for name, entry in known.items()
            for spelling in (name, *entry.also)
            if name not in _INBORN
        }
        longest_first = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        count = "|".join(["[1-9]", *_COUNTS])
        self._mention = re.compile(rf"\b(?:({count}) )?({longest_first})s?\b")

    def read(self, sentences: list[str]) -> tuple[dict[str, str], list[str]]:
        """The stats that they give, and the sentences that say more than that."""
        stats = {}
        gear: list[str] = []
        unread = []
        for sentence in sentences:
            plain = sentence.casefold().replace("-", " ")
            gear += self._gear_in(plain)
            if setting := _SETTING.search(plain):
                stats["setting"] = setting[1]
            if _FILLER.sub("", _SETTING.sub("", self._mention.sub("", plain))):
                unread.append(sentence)
        if gear:
            # The last weapon equipped is the ready one, and that should be the first gun named.
            guns_first = sorted(gear, key=self._is_grenade)
            stats["gear"] = ",".join(reversed(guns_first))
        return stats, unread

    def _gear_in(self, sentence: str) -> Iterator[str]:
        for count, spelling in self._mention.findall(sentence):
            name = self._names[spelling]
            is_counted = count and self._is_grenade(name)
            yield from [name] * (_COUNTS.get(count) or int(count) if is_counted else 1)

    def _is_grenade(self, name: str) -> bool:
        return name in self._weapons and self._weapons[name].used_up
