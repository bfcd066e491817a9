"""Rewording a command so that it means the same characters after numbers or names have shifted.

Only the command knows which of its words are characters: in `damage 3 3`, one 3 is and one is
not. So each word that could be is put to a test. It is swapped for another way to name the same
character, and if the command then does just what it did, the word was a name.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rulesets.core import Refused, handle
from rulesets.core.language import names
from rulesets.core.model.character import Anyone
from rulesets.core.model.encounter import Encounter

from .counterparts import Counterparts

_WORD = re.compile(r'[^\s,="“”]+')
_QUOTE = re.compile(r'["“”]')
_MOST_WORDS = 8  # in one name


class _Phrase(NamedTuple):
    """A part of the line that could name characters."""

    start: int
    end: int
    text: str
    meant: list[Anyone]

    @property
    def is_range(self) -> bool:
        """`5-7` passes over those whom the rules refuse, as `5,6,7` does not."""
        return names.has_a_group(self.text)

    def overlaps(self, other: "_Phrase") -> bool:
        return self.start < other.end and other.start < self.end

    def swapped(self, line: str, text: str) -> str:
        return line[: self.start] + text + line[self.end :]


def reworded(
    line: str,
    old: Encounter,
    amended: Encounter,
    counterparts: Counterparts,
    does_the_same: Callable[[str], bool],
) -> str:
    """Refuses if the line names someone who is not in the amended story.

    A group such as `@foes` is left as it is, and means whoever is in it then.
    """

    def has_shifted(phrase: _Phrase) -> bool:
        ids = [counterparts.new_ids.get(who.id) for who in phrase.meant]
        return ids != [who.id for who in _found(amended, phrase.text)]

    if counterparts.go_by_the_same_names(old, amended):
        return line
    phrases = list(_phrases(line, old))
    if not any(map(has_shifted, phrases)):
        return line
    shifted = filter(has_shifted, _names_among(phrases, line, does_the_same))
    for phrase in sorted(shifted, key=lambda phrase: -phrase.start):
        people = [_counterpart(who, amended, counterparts) for who in phrase.meant]
        parts = _ranges(people) if phrase.is_range else [_typed(people[0], phrase, line)]
        line = phrase.swapped(line, ",".join(parts))
    return line


def _found(encounter: Encounter, typed: str) -> list[Anyone]:
    try:
        return names.find_all(encounter, typed)
    except Refused:
        return []


def _phrases(line: str, encounter: Encounter) -> Iterator[_Phrase]:
    _verb, *words = _WORD.finditer(line)
    for index, first in enumerate(words):
        # A name may also follow a colon, as in `until=end:Dax`.
        starts = {first.start(), first.start() + first[0].find(":") + 1}
        for last in words[index : index + _MOST_WORDS]:
            for start in starts:
                text = line[start : last.end()]
                if re.search('[="“”]', text) or names.is_group(text):
                    continue
                meant = _found(encounter, text)
                # The parts of a list are phrases of their own.
                is_a_list = "," in text and (len(meant) > 1 or names.has_a_group(text))
                if meant and not is_a_list:
                    yield _Phrase(start, last.end(), text, meant)


def _names_among(
    phrases: list[_Phrase], line: str, does_the_same: Callable[[str], bool]
) -> list[_Phrase]:
    """The longest come first, so that the 2 of `Pirate 2` is not taken for number 2."""
    found: list[_Phrase] = []
    for phrase in sorted(phrases, key=lambda phrase: -len(phrase.text)):
        if any(phrase.overlaps(other) for other in found):
            continue
        # A list that repeats a number names the same character, and is no amount.
        by_number = phrase.text if phrase.is_range else str(phrase.meant[0].number)
        if does_the_same(phrase.swapped(line, f"{by_number},{by_number}")):
            found.append(phrase)
    return found


def _counterpart(who: Anyone, amended: Encounter, counterparts: Counterparts) -> Anyone:
    found = counterparts.of(who, amended)
    if not found:
        raise Refused(f"{who.name} would not be there.")
    return found


def _ranges(people: list[Anyone]) -> list[str]:
    numbers = sorted(who.number for who in people)
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return [f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True)]


def _typed(who: Anyone, phrase: _Phrase, line: str) -> str:
    """By number if the GM typed a number, and otherwise by name where that can't be misread."""
    if phrase.text[0].isdigit() or re.search('[,:="“”]', who.name):
        return str(who.number)
    is_in_quotes = len(_QUOTE.findall(line, 0, phrase.start)) % 2 == 1
    return who.name if is_in_quotes else handle(who)
