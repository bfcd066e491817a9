"""A careful aim, which a wound in the same turn spoils."""

from rulesets.core import Effect, Table

from ..sheet import Hero


class SpoiltAim(Effect):
    kind = "spoilt aim"
    listed = False

    def calls_for_settling(self, who: Hero) -> bool:
        return False


def spoil_aim(table: Table, who: Hero) -> None:
    """Only a fight has turns to go by."""
    if table.round and not who.effect(SpoiltAim):
        table.start(who, SpoiltAim(secret=True), lasts=table.until_round_ends(1))


def settle(table: Table, who: Hero) -> None:
    if not table.round:
        table.end(who, *who.effects_of(SpoiltAim))
