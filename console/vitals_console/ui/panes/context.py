"""What the panes draw from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rulesets.core import PARTY, Table
from rulesets.core.model.character import Anyone
from rulesets.core.model.log import Line
from rulesets.core.table.status import DOWN

from ..rows import BAD, DIM, GOOD, OURS, PLAIN, SECRET, WARN, cells, clip


@dataclass(frozen=True)
class Context:
    table: Table
    selected: Anyone | None = None
    log: Callable[[int], Sequence[tuple[str, Line]]] = lambda count: ()  # the newest, by author
    enlarged: bool = False


def name_style(who: Anyone) -> str:
    return DIM if who.dead else OURS if who.side == PARTY else PLAIN


def status_style(word: str) -> str:
    special = {"hidden": SECRET, "stable": GOOD, "holding": PLAIN}
    return BAD if word in DOWN else special.get(word, WARN)


def name_width(people: Sequence[Anyone], most: int) -> int:
    return min(max(most, 4), max((cells(who.name) for who in people), default=0))


def short_name(name: str, width: int) -> str:
    """A long name loses its middle, since `Pirate 11` and `Pirate 12` differ only at the end."""
    stem, _, number = name.rpartition(" ")
    if cells(name) <= width or not (stem and number.isdigit()) or width < len(number) + 3:
        return clip(name, width)
    return clip(stem, width - len(number)) + number
