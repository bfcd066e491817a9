"""Running a typed line. The commands here need a save's history or other files, so they take a
`Draft` where a game's take a `Table`."""

from pathlib import Path

from rulesets.core import Game, Table
from rulesets.core.language.actions import Action, actions_of
from rulesets.core.language.parser import find_action, parse, verb_of
from rulesets.core.language.running import play
from rulesets.core.values.text import printable

from ...files import paths
from ...storage.draft import Draft, Interpreter
from . import history, importing, sharing

SAVE_ACTIONS: dict[str, Action[...]] = {
    action.verb: action
    for action in (
        history.undo,
        history.redo,
        history.reroll,
        sharing.share,
        importing.import_,
        importing.house,
    )
}


def commands_of(game: Game) -> dict[str, Action[...]]:
    return actions_of(game) | SAVE_ACTIONS


def run(draft: Draft, line: str, near: Path | None = None) -> None:
    """A file that the line names is sought `near`, or else here, and then beside the save."""
    draft.line, verb = printable(line).strip(), verb_of(line)
    if verb:
        find_action(commands_of(draft.game), verb)
    if verb in SAVE_ACTIONS:
        command = parse(Table(draft.game, draft.encounter), line, SAVE_ACTIONS)
        draft.forced = command.force
        draft.chance.laid.extend(command.rolls)
        places = [near or Path(), draft.save.path.parent]
        for parameter in command.action.parameters:
            if parameter.kind is importing.FILE and parameter.name in command.arguments:
                name = command.arguments[parameter.name]
                command.arguments[parameter.name] = paths.find(name, places, draft.folder)
        command.action(draft, **command.arguments)
        draft.chance.require_rolls_used()
    else:
        draft.add_step(play(draft.game, draft.encounter, line, draft.chance))


INTERPRETER = Interpreter(SAVE_ACTIONS, run)
