"""What the words before a block say: the foe's name, their race, and how many there are."""

import re
from itertools import takewhile

NEAR = 400  # characters on either side of a block
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {word: number for number, word in enumerate(_NUMBERS, 1)}

_BEFORE_A_NAME = re.compile(
    rf"an?|the|and|or|by|with|of|is|are|each|every|[0-9]+|{'|'.join(COUNTS)}", re.IGNORECASE
)
_RACE = re.compile(
    r"(?:, ?| \(| - )(?:an? )?(?:(?:fe)?male )?(human|dralasite|vrusk|yazirian|sathar)\)?$",
    re.IGNORECASE,
)
_EPITHET = re.compile(r"[A-Z][a-z]{1,20} the [A-Z][a-z]{1,20}")
_LEADS_IN = ("then", "inside", "outside", "here", "there", "with", "by", "at", "and", "suddenly")
_SINGULARS = {"men": "man", "ies": "y", "ieves": "ief", "sses": "ss", "ches": "ch", "s": ""}
_MOST_WORDS = 4


def introduced_by(text: str) -> tuple[str, dict[str, str]]:
    """The name, and the stats that come with it, as in `three pirates` or `Vex, a Yazirian`."""
    near = re.sub(r"[#*_]", "", text[-NEAR:]).rstrip(" \t\n(:,-–—")
    stats = {}
    race = _RACE.search(near)
    if race:
        stats["race"] = race[1].casefold()
        if _ends_in_a_name(near[: race.start()]):
            near = near[: race.start()]
    near = re.sub(r"\([^()]{0,60}\)$", "", near).rstrip(" \t\n(:,-–—")
    clause = re.split(r"[\n;:,)]|[.!?] (?<!\b[A-Z][a-z]\. )", near)[-1].strip(" .-•")
    name = _name_in(clause)
    count = _count_before(name, clause)
    if count > 1:
        stats["count"] = str(count)
        name = _singular(name)
    return (name.title() if name.isupper() or name.islower() else name), stats


def _ends_in_a_name(text: str) -> bool:
    last_word = "".join(text.split()[-1:])
    return last_word[:1].isupper() and last_word.casefold() not in _LEADS_IN


def _name_in(clause: str) -> str:
    """A heading, or the words with capitals that end a sentence, or else its last noun."""
    if _EPITHET.fullmatch(clause) and clause.split()[0].casefold() not in _LEADS_IN:
        return clause
    words = clause.split()
    number = [words.pop()] if len(words) > 1 and words[-1].isdecimal() else []
    capitalised = list(takewhile(lambda word: word[0].isupper(), _last_phrase(words)))
    return " ".join([*reversed((capitalised or _last_phrase(words))[:_MOST_WORDS]), *number])


def _last_phrase(words: list[str]) -> list[str]:
    """Last word first."""
    return list(takewhile(lambda word: not _BEFORE_A_NAME.fullmatch(word), reversed(words)))


def _count_before(name: str, clause: str) -> int:
    """A number before a name that is not plural is no count: it may be that of a room."""
    words = clause.casefold().split()
    before = words[: len(words) - len(_last_phrase(words))]
    if not (before and name.casefold().endswith(("s", "men"))):
        return 1
    is_figure = re.fullmatch("[0-9]{1,2}", before[-1])
    return int(before[-1]) if is_figure else COUNTS.get(before[-1], 1)


def _singular(name: str) -> str:
    plural = next(ending for ending in _SINGULARS if name.casefold().endswith(ending))
    ending = _SINGULARS[plural]
    return name[: -len(plural)] + (ending.upper() if name.isupper() else ending)
