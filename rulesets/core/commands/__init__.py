"""The commands that every game has. A game replaces one by declaring its own with the same verb."""

from . import dose, fight, gear, general, health, roster, secrets, waves

PARTS = (roster, fight, health, dose, gear, secrets, general, waves)
