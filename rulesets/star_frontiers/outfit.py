"""What follows from a stat that the GM has just given."""

from collections.abc import Collection

from rulesets.core import Table, issue_kit

from .combat.weapons import reset_lasers
from .sheet import Hero


def outfit(table: Table, who: Hero, given: Collection[str]) -> None:
    if "medical" in given and who.sheet.medical:
        issue_kit(table, who)
    if "setting" in given:
        reset_lasers(table, who)
