"""Making sure that a wave means the same characters after numbers or names have shifted.

A typed command is reworded to follow them. A wave's commands belong to its prepared file and
can't be, so a wave that would land on someone else is refused.
"""

from copy import deepcopy
from functools import partial

from rulesets.core import Game, Refused, Table, quoted
from rulesets.core.commands.waves import wave
from rulesets.core.language.parser import parse, verb_of
from rulesets.core.language.running import Played, play
from rulesets.core.model.encounter import Encounter

from .counterparts import Counterparts
from .rewording import reworded


def require_same_meaning(
    game: Game, command: str, old: Encounter, amended: Encounter, counterparts: Counterparts
) -> None:
    """The wave is rehearsed in both stories, since one line may name those whom another adds."""
    counterparts = deepcopy(counterparts)
    for line in _lines_sent_by(game, command, old):
        in_old = _rehearsed(game, old, line)
        in_amended = _rehearsed(game, amended, line)
        if not (in_old and in_amended):
            return  # playing the wave says what is wrong
        does_the_same = partial(_comes_to, in_old, game, old)
        if reworded(line, old, amended, counterparts, does_the_same) != line:
            raise Refused(f"Its command {quoted(line)} would mean someone else.")
        counterparts.pair_newcomers((old, in_old.encounter), (amended, in_amended.encounter))
        old = in_old.encounter
        amended = in_amended.encounter


def _lines_sent_by(game: Game, command: str, encounter: Encounter) -> list[str]:
    if verb_of(command) != wave.verb:
        return []
    name = parse(Table(game, encounter), command, {wave.verb: wave}).arguments.get("name")
    return encounter.waves[name] if name else []


def _rehearsed(game: Game, encounter: Encounter, line: str) -> Played | None:
    try:
        return play(game, encounter, line)
    except Refused:
        return None


def _comes_to(expected: Played, game: Game, encounter: Encounter, line: str) -> bool:
    return _rehearsed(game, encounter, line) == expected
