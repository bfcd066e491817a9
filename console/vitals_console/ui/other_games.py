"""A verb from another installed game, and the nearest commands of this one."""

import re
from collections import Counter
from math import sqrt

import rulesets
from rulesets.core import Game, listing
from rulesets.core.language.actions import Action, actions_of

_STEM = 5  # letters, so that `stabilize` meets `stable`
_MOST = 3


def pointer(game: Game, verb: str) -> str:
    """A sentence, or nothing if no other game has the verb."""
    if verb in actions_of(game):
        return ""
    owners = [other for other in rulesets.installed()[0] if verb in actions_of(other)]
    if not owners:
        return ""
    names = listing((other.name for other in owners), "and")
    nearest = _nearest(game, actions_of(owners[0])[verb])
    instead = f"look at {listing(nearest)}" if nearest else "there is nothing like it"
    return f"{verb} is a command of {names}. In {game.name}, {instead}."


def _nearest(game: Game, foreign: Action[...]) -> list[str]:
    """Those of its group whose help shares the rarest words with its own help."""
    stems = {verb: _stems(action) for verb, action in actions_of(game).items()}
    uses = Counter(stem for found in stems.values() for stem in found)
    wanted = _stems(foreign)

    def is_named(verb: str) -> bool:
        return verb[:_STEM] in wanted or foreign.verb[:_STEM] in stems[verb]

    def likeness(verb: str) -> float:
        shared = sum(1 / uses[stem] for stem in stems[verb] & wanted)
        return shared / sqrt(len(stems[verb])) + is_named(verb) / 2

    peers = [verb for verb, action in actions_of(game).items() if action.group == foreign.group]
    return sorted(peers or filter(is_named, stems), key=likeness, reverse=True)[:_MOST]


def _stems(action: Action[...]) -> set[str]:
    words = re.findall("[a-z]{3,}", f"{action.verb} {action.group} {action.help}".casefold())
    return {action.verb[:_STEM], *(word[:_STEM] for word in words)}
