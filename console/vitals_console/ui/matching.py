"""The filter of every list."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from rulesets.core.values.text import fold

T = TypeVar("T")
_folded = lru_cache(maxsize=4096)(fold)


def matching(items: Sequence[T], typed: str, words: Callable[[T], tuple[str, str]]) -> Sequence[T]:
    """Names that begin with what was typed, then names that hold it, then any other match.

    `words` gives an item's name, and then any other text to search.
    """
    wanted = [fold(word) for word in typed.split()]
    if not wanted:
        return items
    whole = "".join(wanted)

    def matches(item: T) -> bool:
        text = _folded(" ".join(words(item)))
        return all(word in text for word in wanted)

    def distance(item: T) -> tuple[bool, bool, bool]:
        name = _folded(words(item)[0])
        return name != whole, not name.startswith(whole), whole not in name

    return sorted(filter(matches, items), key=distance)
