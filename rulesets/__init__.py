"""Finding the installed games. Bundled ones and strangers' use the same entry-point group."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from .core import Game, Refused, listing, quoted
from .core.values.text import fold

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "vitals.rulesets"
# Reading every package's entry points is a twentieth of start-up, so a save of ours skips it.
BUNDLED = ("dark-heresy", "star-frontiers", "star-trek", "swn")


@cache
def _entry_points() -> dict[str, EntryPoint]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=GROUP)}


def load(name: str) -> Game:
    """The game with this id or name, in any letter case. Other games are not imported for an id."""
    if name in BUNDLED:
        bundled: Game = import_module(f"{__name__}.{name.replace('-', '_')}").GAME
        return bundled
    for point in _entry_points().values():
        if fold(point.name) == fold(name):
            return _load(point)
    for game in installed()[0]:
        if fold(name) in (fold(game.name), fold(game.name.removesuffix(" style"))):
            return game
    raise Refused(
        f"The game {quoted(name)} is not installed. "
        f"Install its plug-in, or use {listing(sorted(_entry_points()))}."
    )


def installed() -> tuple[list[Game], list[str]]:
    """The games that load, and a warning for each that doesn't."""
    games, warnings = [], []
    for point in _entry_points().values():
        try:
            games.append(_load(point))
        except Refused as refusal:
            warnings.append(str(refusal))
    return sorted(games, key=lambda game: game.name), warnings


def _load(point: EntryPoint) -> Game:
    try:
        game = point.load()
        if not isinstance(game, Game) or game.id != point.name:
            raise TypeError(f"{point.value} is not a Game with the id {point.name}")
        game.new(seed=0)  # builds its codec, which is where a faulty sheet or effect shows
    except (Exception, SystemExit) as error:
        raise Refused(
            f"The plug-in {point.name} failed to load ({type(error).__name__}: {error}). "
            "Reinstall or remove it."
        ) from error
    return game
