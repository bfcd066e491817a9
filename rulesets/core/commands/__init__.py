"""The commands that every game has. A game replaces one by declaring its own with the same verb."""

from ..table.game import give_every_game
from . import (
    attacks,
    auto,
    blast,
    checks,
    counters,
    effects,
    exposure,
    fight,
    gear,
    general,
    health,
    keeping,
    order,
    positions,
    roster,
    secrets,
    waiting,
    waves,
)

give_every_game(
    roster,
    counters,
    keeping,
    fight,
    waiting,
    order,
    attacks,
    auto,
    positions,
    health,
    effects,
    blast.FOR_A_CROWD,
    exposure,
    gear,
    secrets,
    checks,
    general,
    waves,
)
