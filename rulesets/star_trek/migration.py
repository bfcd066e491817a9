"""Bringing a save in an earlier format up to the present rules."""

from typing import Any


def migrate(encounter: dict[str, Any], saved_format: int) -> None:
    """Format 1 can hold a window for revival that has no end.

    An idle tick makes the clock look at its bearer, which starts the drain that closes it.
    """
    if saved_format != 1:
        return
    for who in encounter.get("characters", []):
        for effect in who.get("effects", []):
            if effect["type"] == "Revivable" and "ends" not in effect:
                effect["due"] = encounter.get("seconds", 0)
