"""The players' feed: the latest of their log, without what the rest of the view shows anyway."""

import re
from collections.abc import Container, Iterable
from itertools import islice, pairwise

from ..commands.gear import supplies
from ..model.log import Line
from ..table.table import Table

_RECENT = 30  # lines
_ARRIVAL = re.compile(r"[^:]+ is here")
_OUTFITTING = re.compile(r"[^:]+ (?:equips|has [0-9]+) (?P<item>[^:]+)(?::.*)?")
_NEW_ROUND = re.compile(r"Round [0-9]+")


def feed_of(table: Table, newest_first: Iterable[Line]) -> list[str]:
    """Oldest first. The recap keeps all that this leaves out."""
    items = {*table.all_gear, *supplies(table)}
    news = (line.in_full for line in newest_first if not _is_padding(line.text, items))
    recent = list(islice(news, _RECENT))[::-1]
    return _without_empty_rounds(recent)


def _is_padding(text: str, items: Container[str]) -> bool:
    """The sides show who is here, and the cards what they carry."""
    outfitting = _OUTFITTING.fullmatch(text)
    if outfitting:
        return outfitting["item"].removesuffix(" (stand-in)") in items
    return bool(_ARRIVAL.fullmatch(text))


def _without_empty_rounds(lines: list[str]) -> list[str]:
    return [
        line
        for line, following in pairwise([*lines, ""])
        if not (_NEW_ROUND.fullmatch(line) and _NEW_ROUND.fullmatch(following))
    ]
