"""Commands that open another part of the console. Their modules load when first used."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from rulesets.core import Kind, Refused, action
from rulesets.core.language.actions import Action
from rulesets.core.language.parser import parse, verb_of

from ...session import commands
from ...storage import folders
from ..rows import BAD

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen

_FILE = Kind(lambda table, typed: typed, "a file, or a name in the saves folder", spaced=True)


@action(group="Console", example="medic")
def medic(gm: GMScreen) -> None:
    """Open the medic menu for the selected character."""
    from .medic_menu import open_menu

    open_menu(gm)


@action(group="Console", example="triage")
def triage(gm: GMScreen) -> None:
    """Rank everyone in danger, each with the best treatment."""
    from .triage import Triage

    gm.mode = Triage(gm)


@action(group="Console", example="timeline")
def timeline(gm: GMScreen) -> None:
    """Show what is coming, from the next round to next month."""
    from .timeline import Timeline

    gm.mode = Timeline(gm)


@action(group="Console", example="players")
def players(gm: GMScreen) -> None:
    """Flip to the players' view. Only the v key flips back."""
    from .flip import Flip

    gm.mode = Flip(gm)


@action(verb="help", group="Console", example="help")
def help_(gm: GMScreen) -> None:
    """Show this game's keys, commands and rules."""
    from .help import Help

    gm.mode = Help(gm)


@action(verb="open", group="Console", example="open reactor")
def open_(gm: GMScreen, file: Annotated[str, _FILE] = "") -> None:
    """Switch to another encounter. Alone, it opens the start screen."""
    host, folder = gm.host, gm.session.folder
    if file:
        host.open_file(folders.find(file, folder), folder, back=gm)
    else:
        host.open_start(folder, back=gm)


@action(group="Console", example="recover")
def recover(gm: GMScreen) -> None:
    """Put back the last good state of a save that an edit broke, keeping the broken file."""
    if not gm.trouble:
        raise Refused("The save is sound. To take back an edit, use undo.")

    session = gm.session
    gm.host.recover(session.save.path, session.folder, session.version)


@action(verb="quit", group="Console", example="quit")
def quit_(gm: GMScreen) -> None:
    """Leave the console. Everything is already saved."""
    gm.host.done = True


CONSOLE_COMMANDS: dict[str, Action[...]] = {
    each.verb: each for each in (medic, triage, timeline, players, help_, open_, recover, quit_)
}


def all_actions(gm: GMScreen) -> dict[str, Action[...]]:
    actions = commands.commands_of(gm.session.game)
    return actions | {verb: each for verb, each in CONSOLE_COMMANDS.items() if verb not in actions}


def dispatch(gm: GMScreen, line: str) -> None:
    """Run a typed line, whether it changes the encounter or only the screen."""
    found = all_actions(gm).get(verb_of(line))
    if found not in CONSOLE_COMMANDS.values():
        gm.run(line)
        return
    typing, gm.mode = gm.mode, gm.idle
    try:
        command = parse(gm.session.table, line, CONSOLE_COMMANDS)
        command.action(gm, **command.arguments)
    except (Refused, OSError) as refusal:
        gm.mode, gm.notice = typing, (str(refusal), BAD)
