"""The commands that every game has. A game replaces one by declaring its own with the same verb."""

from ..table.game import give_every_game
from . import dose, fight, gear, general, health, roster, secrets, waves

give_every_game(roster, fight, health, dose, gear, secrets, general, waves)
