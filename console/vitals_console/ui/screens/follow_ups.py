"""The one key that a GM is likely to want after a command."""

from rulesets.core import Table

from ..keys import Keymap
from ..panes.initiative import fallen


def follow_up(table: Table, verb: str, keys: Keymap) -> str:
    if verb == "end" and fallen(table):
        return f"Press {keys.label('bury')} to clear away the {len(fallen(table))} fallen."
    left = table.encounter.wait_ends - table.now
    if verb == "wait" and left > 0:
        return f"Press {keys.label('go-on')} to go on with the other {table.calendar.span(left)}."
    return ""
