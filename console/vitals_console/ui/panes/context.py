"""What the panes draw from."""

from collections.abc import Callable, Sequence

from msgspec import Struct, field

from rulesets.core import Table
from rulesets.core.model.character import Anyone
from rulesets.core.model.log import Line

from ..keys import Keymap
from .memo import Memo


class Context(Struct, frozen=True):
    table: Table
    selected: Anyone | None = None
    log: Callable[[int], Sequence[tuple[str, Line]]] = lambda count: ()  # the newest, by author
    keys: Keymap = field(default_factory=Keymap)
    enlarged: bool = False  # the pane has the screen to itself
    is_tall: bool = False  # the terminal has rows to spare
    shows_fallen: bool = False
    memo: Memo = field(default_factory=Memo)
