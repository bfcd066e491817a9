"""A verb from another installed game, and what this game has in its place."""

import rulesets
from rulesets.core import Game, listing
from rulesets.core.language.actions import actions_of


def pointer(game: Game, verb: str) -> str:
    """A sentence or two, or nothing if no other game has the verb."""
    if verb in actions_of(game):
        return ""
    owners = [other.name for other in rulesets.installed()[0] if verb in actions_of(other)]
    if not owners:
        return ""
    foreign = f"{verb} is a command of {listing(owners, 'and')}."
    if verb in game.counterparts:
        return f"{foreign} In {game.name}, use: {game.counterparts[verb]}"
    return f"{foreign} {game.name} has nothing like it, but effect and track keep your own rulings."
