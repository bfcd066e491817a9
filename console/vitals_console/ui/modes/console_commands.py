"""Commands that open another part of the console. Their modules load when first used."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from rulesets.core import Kind, Refused, action
from rulesets.core.language.actions import Action
from rulesets.core.language.arguments import Text, among, between

from ...storage import folders
from .. import settings
from ..rows import DIM, WARN

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen

_FILE = Kind(lambda table, typed: typed, "a file, or a name in the saves folder", spaced=True)
_THEME = among(settings.THEME_NAMES, "theme")
_SERVING = among(("lan", "off"), "way to serve")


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


@action(group="Console", example="odds")
def odds(gm: GMScreen) -> None:
    """Play the fight out a thousand times, and show who wins, drops and dies."""
    from .odds import Odds

    gm.mode = Odds(gm)


@action(group="Console", example="players")
def players(gm: GMScreen) -> None:
    """Flip to the players' view. Only the key that opens it, v, flips back."""
    from .flip import Flip

    gm.mode = Flip(gm)


@action(group="Console", example="serve lan")
def serve(
    gm: GMScreen,
    how: Annotated[str, _SERVING] = "",
    *,
    port: Annotated[int, between(0, 65_535)] | None = None,
) -> None:
    """Serve the players' web page while the console is open, and show its address and QR code.

    Only this machine can open it, unless lan opens it to the table's network. off stops it.
    """
    from . import serving

    if how == "off":
        gm.host.stop_serving()
        gm.notice = ("The players' page is not being served.", DIM)
    else:
        serving.start(gm, lan=how == "lan", port=port)


@action(group="Console", example="search cover")
def search(gm: GMScreen, words: Text = "") -> None:
    """Search this game's rules, commands, weapons, poisons, drugs and foes."""
    from .search import Search

    gm.mode = Search(gm, words)


@action(verb="help", group="Console", example="help poison")
def help_(gm: GMScreen, topic: Text = "") -> None:
    """Show this game's keys, commands and rules, or search them for a topic."""
    from .help import Help

    if topic.casefold() in ("", "keys"):
        gm.mode = Help(gm)
    else:
        search(gm, topic)


@action(group="Console", example="theme light")
def theme(gm: GMScreen, name: Annotated[str, _THEME] = "") -> None:
    """Change the colours, and remember the choice. Alone, it takes the next theme."""
    names = settings.THEME_NAMES
    name = name or names[(names.index(gm.host.stage.app.theme) + 1) % len(names)]
    gm.host.settings.theme = name
    try:
        settings.remember_theme(name)
    except (Refused, OSError) as fault:
        gm.notice = (f"The theme is {name} until you quit. It can't be saved: {fault}", WARN)
    else:
        gm.notice = (f"The theme is {name}.", DIM)


@action(verb="open", group="Console", example="open reactor")
def open_(gm: GMScreen, file: Annotated[str, _FILE] = "") -> None:
    """Switch to another encounter. Alone, it opens the start screen."""
    folder = gm.session.folder
    if file:
        gm.host.open_file(folders.find(file, folder), folder, back=gm)
    else:
        gm.host.open_start(folder, back=gm)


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
    each.verb: each
    for each in (
        medic,
        triage,
        timeline,
        odds,
        players,
        serve,
        search,
        help_,
        theme,
        open_,
        recover,
        quit_,
    )
}
