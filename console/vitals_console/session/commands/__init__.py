"""Running a typed line. The commands here need a save's history or other files, so they take a
`Draft` where a game's take a `Table`."""

from pathlib import Path

from rulesets.core import Game, Table
from rulesets.core.language.actions import Action, actions_of
from rulesets.core.language.parser import find_action, parse, verb_of
from rulesets.core.language.running import play
from rulesets.core.values import limits
from rulesets.core.values.text import printable

from ...files import paths, staying
from ...storage.draft import Draft, Interpreter
from .. import scenes
from ..recorded_dice import Recorder
from ..replay.amendment import Amendment
from . import amending, history, importing, sharing

SAVE_ACTIONS: dict[str, Action[...]] = {
    action.verb: action
    for action in (
        history.history,
        history.undo,
        history.redo,
        history.reroll,
        amending.amend,
        amending.strike,
        scenes.scene,
        sharing.share,
        importing.import_,
        importing.house,
    )
}


def commands_of(game: Game) -> dict[str, Action[...]]:
    return actions_of(game) | SAVE_ACTIONS


def run(draft: Draft, line: str, near: Path | None = None) -> None:
    """A file that the line names is sought `near`, or else here, and then beside the save."""
    draft.line = printable(line).strip()
    verb = verb_of(line)
    if verb:
        find_action(commands_of(draft.game), verb)
    # The command inside an amendment belongs to the past, so the parser must not read it today.
    amendment = Amendment.read(draft.line) if len(line) <= limits.LINE else None
    if amendment:
        amending.apply(draft, amendment)
    elif verb in SAVE_ACTIONS:
        _run_on_the_save(draft, line, near or Path())
    else:
        recorder = Recorder(draft.chance, draft.encounter)
        played = play(draft.game, draft.encounter, line, recorder)
        draft.add_step(played, dice=recorder.packed())


def _run_on_the_save(draft: Draft, line: str, near: Path) -> None:
    command = parse(Table(draft.game, draft.encounter), line, SAVE_ACTIONS)
    draft.forced = command.force
    draft.chance.laid.extend(command.rolls)
    for parameter in command.action.parameters:
        if parameter.kind in (importing.FILE, scenes.FILE) and parameter.name in command.arguments:
            name = command.arguments[parameter.name]
            path = paths.find(name, [near, draft.save.path.parent], draft.folder)
            if staying.is_setting_a_scene() and scenes.is_this_save(draft, path):
                return  # its party and house rules are here already
            command.arguments[parameter.name] = path
    command.action(draft, **command.arguments)
    draft.chance.require_rolls_used()


INTERPRETER = Interpreter(SAVE_ACTIONS, run)
