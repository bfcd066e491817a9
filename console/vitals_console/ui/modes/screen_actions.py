"""Commands that open another part of the console. Their modules load when first used."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from rulesets.core import Kind, Refused, action
from rulesets.core.language.actions import Action
from rulesets.core.language.parser import parse, verb_of

from ...session import commands
from ...storage import folders
from ..ink import BAD

if TYPE_CHECKING:
    from ..desk import Desk

_FILE = Kind(lambda table, typed: typed, "a file, or a name in the saves folder", spaced=True)


@action(group="Console", example="medic")
def medic(desk: Desk) -> None:
    """Open the medic menu for the selected character."""
    from .medic_menu import open_menu

    open_menu(desk)


@action(group="Console", example="triage")
def triage(desk: Desk) -> None:
    """Rank everyone in danger, each with the best treatment."""
    from .triage import Triage

    desk.mode = Triage(desk)


@action(group="Console", example="timeline")
def timeline(desk: Desk) -> None:
    """Show what is coming, from the next round to next month."""
    from .timeline import Timeline

    desk.mode = Timeline(desk)


@action(group="Console", example="players")
def players(desk: Desk) -> None:
    """Flip to the players' view. Only the v key flips back."""
    from .flip import Flip

    desk.mode = Flip(desk)


@action(verb="help", group="Console", example="help")
def help_(desk: Desk) -> None:
    """Show this game's keys, commands and rules."""
    from .help import Help

    desk.mode = Help(desk)


@action(verb="open", group="Console", example="open reactor")
def open_(desk: Desk, file: Annotated[str, _FILE] = "") -> None:
    """Switch to another encounter. Alone, it opens the start screen."""
    from ..launch import screen_for
    from ..start import Start

    host, folder = desk.host, desk.session.folder
    if file:
        host.show(screen_for(host, folders.find(file, folder), folder, back=desk))
    else:
        host.show(Start(host, folder, back=desk))


@action(group="Console", example="recover")
def recover(desk: Desk) -> None:
    """Put back the last good state of a save that an edit broke, keeping the broken file."""
    if not desk.trouble:
        raise Refused("The save is sound. To take back an edit, use undo.")
    from ..launch import recovered

    session = desk.session
    desk.host.show(recovered(desk.host, session.save.path, session.folder, session.version))


@action(verb="quit", group="Console", example="quit")
def quit_(desk: Desk) -> None:
    """Leave the console. Everything is already saved."""
    desk.host.done = True


SCREEN_ACTIONS: dict[str, Action[...]] = {
    each.verb: each for each in (medic, triage, timeline, players, help_, open_, recover, quit_)
}


def all_actions(desk: Desk) -> dict[str, Action[...]]:
    actions = commands.commands_of(desk.session.game)
    return actions | {verb: each for verb, each in SCREEN_ACTIONS.items() if verb not in actions}


def dispatch(desk: Desk, line: str) -> None:
    """Run a typed line, whether it changes the encounter or only the screen."""
    found = all_actions(desk).get(verb_of(line))
    if found not in SCREEN_ACTIONS.values():
        desk.run(line)
        return
    typing, desk.mode = desk.mode, desk.idle
    try:
        command = parse(desk.session.table, line, SCREEN_ACTIONS)
        command.action(desk, **command.arguments)
    except (Refused, OSError) as refusal:
        desk.mode, desk.notice = typing, (str(refusal), BAD)
