"""The players' feed: the latest of their log, without what the rest of the view shows anyway."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, pairwise

from ..model.log import IS_HERE, Line
from ..values.errors import listing

_RECENT = 30  # lines
_MOST_NAMED = 6  # of those who arrive together
_NEW_ROUND = re.compile(r"Round [0-9]+")


def feed_of(newest_first: Iterable[Line]) -> list[str]:
    """Oldest first. The recap keeps all that this leaves out."""
    recent = list(islice(_news(newest_first), _RECENT))
    return _without_empty_rounds(recent[::-1])


def _news(newest_first: Iterable[Line]) -> Iterator[str]:
    worth_telling = (line for line in newest_first if line.tone != "bookkeeping")
    for tone, lines in groupby(worth_telling, key=lambda line: line.tone):
        if tone == "arrival":
            yield _arrivals(list(lines)[::-1])
        else:
            yield from (line.in_full for line in lines)


def _arrivals(lines: list[Line]) -> str:
    """One line for them all, so that a crowd does not push the rest out of the feed."""
    names = dict.fromkeys(line.text.removesuffix(IS_HERE) for line in lines)
    verb = "appears" if len(names) == 1 else "appear"
    return f"{listing(names, 'and', most=_MOST_NAMED)} {verb}"


def _without_empty_rounds(lines: list[str]) -> list[str]:
    return [
        line
        for line, following in pairwise([*lines, ""])
        if not (_NEW_ROUND.fullmatch(line) and _NEW_ROUND.fullmatch(following))
    ]
