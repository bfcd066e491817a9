"""The one way in for a stored encounter, whether it comes from a save or from a journal entry."""

from collections.abc import Callable
from typing import Any

from rulesets.core import Game
from rulesets.core.model.codec import typed
from rulesets.core.model.encounter import Encounter

FORMAT = 1

Plain = dict[str, Any]  # an encounter as TOML holds it: every key is text, and nothing is None

# Under each earlier format, the function that turns its data into that of the next.
MIGRATIONS: dict[int, Callable[[Game, Plain], Plain]] = {}


def is_readable(stored_format: object) -> bool:
    return isinstance(stored_format, int) and 1 <= stored_format <= FORMAT


def restore(game: Game, data: Plain, stored_format: int) -> Encounter:
    """Raises `msgspec.ValidationError`, which names the faulty key."""
    for earlier in range(stored_format, FORMAT):
        data = MIGRATIONS[earlier](game, data)
    return typed(data, game.codec.encounter)
