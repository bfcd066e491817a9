"""What the words after a block say of the foe's gear."""

import re
from collections.abc import Iterator

from rulesets.core import Entry, Table

from ..gear import EQUIPMENT, PROTECTION
from .naming import COUNTS, NEAR

_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|\n\n")
_SETTING = re.compile(r"\b(?:set (?:at|on|to|for)|setting(?: of)?|at) ([0-9]{1,2}) ?SEU\b", re.I)
_FILLER = re.compile(
    r"\b(?:s?he|it|they|each|his|her|their|is|are|has|have|armed|equipped|with|carr(?:y|ies|ying)"
    r"|wear(?:s|ing)?|wields?|uses?|an?|the|and|also)\b|\W",
    re.IGNORECASE,
)
_INBORN = ("fists", "dart", "shell", "thick-hide", "reflective-hide")
_EVERYDAY = ("backpack",)  # in prose it is a bag, unless it is a power backpack
_LACKS = re.compile(r"\b(?:no|not|without|lost)(?: an?| his| her| their)? $")


def sentences_after(text: str, *, another_follows: bool) -> list[str]:
    """Those of the same paragraph, less the one that brings in the next foe."""
    paragraph, is_whole, _ = text[:NEAR].lstrip(").,; ").partition("\n\n")
    sentences = _SENTENCE_END.split(paragraph)
    if another_follows and not is_whole:
        lead_in = sentences.pop()
        sentences.append(lead_in.rpartition("\n")[0] or _first_clause(lead_in))
    return [" ".join(sentence.split()) for sentence in sentences if sentence.strip()]


def _first_clause(lead_in: str) -> str:
    """In `with a knife, and a Guard (`, the knife is the earlier foe's."""
    return lead_in.rpartition(" and ")[0]


def _run_together(name: str) -> str:
    return re.sub("[ -]", "", name.casefold())


class Armoury:
    """Finds the names of weapons and armour in prose."""

    def __init__(self, table: Table) -> None:
        self._weapons = table.weapons
        packs = {name: gear for name, gear in table.read(EQUIPMENT).items() if gear.is_pack}
        known = {**table.weapons, **table.read(PROTECTION), **packs, "gas-mask": Entry()}
        self._names = {
            _run_together(spelling): name
            for name, entry in known.items()
            for spelling in (name, *entry.also)
            if name not in _INBORN and spelling not in _EVERYDAY
        }
        longest_first = sorted(self._names, key=len, reverse=True)
        # People part these words as they please: vibro-knife, stun stick, machinegun.
        any_name = "|".join(" ?".join(map(re.escape, name)) for name in longest_first)
        count = "|".join(["[1-9]", *COUNTS])
        self._mention = re.compile(rf"\b(?:({count}) )?({any_name})s?\b")

    def read(self, sentences: list[str]) -> tuple[dict[str, str], list[str]]:
        """The stats that they give, and the sentences that say more than that."""
        stats = {}
        gear: list[str] = []
        unread = []
        for sentence in sentences:
            plain = sentence.casefold().replace("-", " ")
            gear += self._gear_in(plain)
            setting = _SETTING.search(plain)
            if setting:
                stats["setting"] = setting[1]
            if _FILLER.sub("", _SETTING.sub("", self._mention.sub("", plain))):
                unread.append(sentence)
        if gear:
            # The last weapon equipped is the ready one, and that should be the first gun named.
            guns_first = sorted(gear, key=self._is_grenade)
            stats["gear"] = ",".join(reversed(guns_first))
        return stats, unread

    def _gear_in(self, sentence: str) -> Iterator[str]:
        for mention in self._mention.finditer(sentence):
            if _LACKS.search(sentence[max(0, mention.start() - 20) : mention.start()]):
                continue
            count = mention[1]
            name = self._names[_run_together(mention[2])]
            is_counted = count and self._is_grenade(name)
            yield from [name] * (COUNTS.get(count) or int(count) if is_counted else 1)

    def _is_grenade(self, name: str) -> bool:
        return name in self._weapons and self._weapons[name].used_up
