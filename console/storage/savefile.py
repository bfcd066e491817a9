"""The save: readable TOML with a format number."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomli_w

import rulesets
from rulesets.core import Game, Refused
from rulesets.core.codec import pack, typed
from rulesets.core.integrity import require_sound
from rulesets.core.state import Encounter

FORMAT = 1


class Broken(Refused):
    """A save can't be read as it stands. Its journal may hold the last good state."""


class UnknownGame(Refused):
    """A save names a game that is not installed."""


class Saved(NamedTuple):
    game: Game
    encounter: Encounter
    revision: int


def dump(encounter: Encounter, revision: int) -> bytes:
    """Most characters don't change in a command, so each one's text is kept and reused."""
    rest = msgspec.structs.replace(encounter, characters=[], house={})
    parts = [f"format = {FORMAT}\nrevision = {revision}\n{_toml(_unpacked(pack(rest)))}"]
    parts += [_character(pack(who)) for who in encounter.characters]
    parts += [_house(pack(encounter.house))] if encounter.house else []
    return "\n".join(parts).encode()


@lru_cache(maxsize=2048)
def _character(packed: bytes) -> str:
    return _toml({"characters": _unpacked(packed)}).replace("[characters]", "[[characters]]", 1)


@lru_cache(maxsize=2)
def _house(packed: bytes) -> str:
    return _toml({"house": _unpacked(packed)})


_unpacked = msgspec.msgpack.decode


def _toml(data: dict[str, Any]) -> str:
    return tomli_w.dumps(_without_none(data))


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value] if isinstance(value, list) else value


def load(data: dict[str, Any], path: Path) -> Saved:
    data = dict(data)
    found, revision, rules = data.pop("format", None), data.pop("revision", 0), data.get("rules")
    if isinstance(found, int) and found > FORMAT:
        raise Refused(
            f"{path} has save format {found}, and this Vitals reads up to format {FORMAT}. "
            "Upgrade Vitals to open it."
        )
    if found != FORMAT or not isinstance(revision, int) or not isinstance(rules, str):
        raise Broken(f"{path} needs format = {FORMAT}, a revision number and a game under rules.")
    try:
        game = rulesets.load(rules)
    except Refused as refusal:
        raise UnknownGame(f"{path} can't be opened. {refusal}") from None
    try:
        encounter = typed(data, game.codec.encounter)
        require_sound(game, encounter)
    except (msgspec.ValidationError, Refused) as error:
        raise Broken(f"{path} has a fault: {error}.") from None
    return Saved(game, encounter, revision)
