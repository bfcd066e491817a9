"""Whom someone attacks, when the program takes their turn."""

from hashlib import blake2b

from ..model.character import PARTY, Anyone
from ..table.chance import Roll
from ..table.status import DOWN
from ..table.table import Table
from ..values.dice import Dice

_LOT = Dice("1d1000000")


def stands(table: Table, who: Anyone) -> bool:
    """Whether they are in the fight: in sight, on their feet, and not fled."""
    if who.dead or who.fled or who.hidden or who.marker:
        return False
    return DOWN.isdisjoint(table.changes.latest(table, who))


def last_target(table: Table, who: Anyone) -> Anyone | None:
    """Whom they last attacked, on whatever side, if that one still stands."""
    for target_id in who.targets:
        last = table.by_id.get(target_id)
        if last and last is not who and stands(table, last):
            return last
    return None


def enemies_of(table: Table, who: Anyone) -> list[Anyone]:
    """Those who stand, in a random order."""
    is_of_the_party = who.side == PARTY
    enemies = [
        other
        for other in table.encounter.characters
        if (other.side == PARTY) != is_of_the_party and stands(table, other)
    ]
    return _shuffled(table, who, enemies) if len(enemies) > 1 else enemies


def next_target(table: Table, who: Anyone) -> Anyone | None:
    return last_target(table, who) or next(iter(enemies_of(table, who)), None)


def _shuffled(table: Table, who: Anyone, enemies: list[Anyone]) -> list[Anyone]:
    """One lot ranks them all, so that in an amended story the others keep their order."""
    moment = f"target {table.now} {who.number}"
    roll = Roll("a target", table.now, _LOT, key="target", by=who.number, fixed_by=moment, lot=True)
    lot = table.chance.roll(table.encounter, roll)

    def draw(enemy: Anyone) -> bytes:
        # An amendment may shift numbers, but ids come from the seed, which the odds must not read.
        known_by = enemy.number if table.chance.is_imagined else enemy.id
        return blake2b(b"%d %d" % (lot, known_by)).digest()

    return sorted(enemies, key=draw)
