"""The commands that every game has. A game replaces one by declaring its own with the same verb."""

from ..table.game import give_every_game
from . import attacks, checks, dose, fight, gear, general, health, positions, roster, secrets, waves

give_every_game(
    roster, fight, attacks, positions, health, dose, gear, secrets, checks, general, waves
)
