"""The one way in for a stored encounter, whether it comes from a save or from a journal entry."""

from typing import Any

import msgspec

from rulesets.core import Game
from rulesets.core.model.codec import typed
from rulesets.core.model.encounter import Encounter
from rulesets.core.model.migrations import FORMAT, migrate

Plain = dict[str, Any]  # an encounter as TOML holds it: every key is text, and nothing is None


def is_readable(stored_format: object) -> bool:
    return isinstance(stored_format, int) and 1 <= stored_format <= FORMAT


def bring_up_to_date(game: Game, data: Plain, stored_format: int) -> None:
    """A hand edit may have left the data in any shape, which a migration can't be ready for."""
    try:
        migrate(data, stored_format, game.migrate)
    except KeyError as error:
        raise msgspec.ValidationError(f"a character lacks the key {error}") from None
    except (AttributeError, TypeError):
        raise msgspec.ValidationError("its characters or their gear are malformed") from None


def restore(game: Game, data: Plain, stored_format: int) -> Encounter:
    """Raises `msgspec.ValidationError`, which names the faulty key."""
    bring_up_to_date(game, data, stored_format)
    return typed(data, game.codec.encounter)
