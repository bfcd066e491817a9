"""`vitals help` and `vitals --version`."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from textwrap import fill

import rulesets
from rulesets.core import Game, Refused, listing
from rulesets.core.language.actions import Action
from rulesets.core.values.errors import quoted, suggestion
from rulesets.core.values.text import printable

from ..session.commands import commands_of
from ..ui.charset import glyphs
from ..ui.modes.help import KEYS
from .rules import aligned, reference

_WIDTH = 80


def version_command(args: Namespace) -> None:
    print(f"vitals {version('vitals-console')}")


def help_command(args: Namespace) -> None:
    text = _about(args.topic.casefold(), args) if args.topic else args.parser.format_help()
    for line in text.rstrip().split("\n"):
        print(printable(line).translate(glyphs()))


def _about(topic: str, args: Namespace) -> str:
    """A word such as `import` is both a subcommand and a command, and gets both pages."""
    games = rulesets.installed()[0]
    pages = []
    if topic in args.subcommands:
        pages.append(args.subcommands[topic].format_help().rstrip())
    if topic == "keys":
        pages.append("\n".join(aligned(list(KEYS.items()), indent="")))
    pages += [_game_page(game) for game in games if game.id == topic]
    pages += _command_pages(topic, games)
    if not pages:
        known = {"keys", *args.subcommands}
        for game in games:
            known |= {game.id, *commands_of(game)}
        raise Refused(f"There is no help on {quoted(topic)}. {suggestion(topic, sorted(known))}")
    return "\n\n".join(pages)


def _game_page(game: Game) -> str:
    rules = [fill(line.lstrip("# "), _WIDTH) for line in game.help.splitlines()]
    return "\n".join([*reference(game), "", *rules])


def _command_pages(verb: str, games: Sequence[Game]) -> Iterator[str]:
    """One page for each form of the command, under the games that have it in that form."""
    games_by_page: dict[str, list[str]] = {}
    for game in games:
        if action := commands_of(game).get(verb):
            games_by_page.setdefault(_command_page(action), []).append(game.name)
    for page, names in games_by_page.items():
        yield f"In {listing(names, 'and')}:\n{page}"


def _command_page(action: Action[...]) -> str:
    about = " ".join(action.help.split())
    if " " in action.example and "{" not in action.example:  # braces mark a gap to be filled
        about += f" Try: {action.example}"
    margin = " " * 6
    return (
        f"  {action.usage}\n{fill(about, _WIDTH, initial_indent=margin, subsequent_indent=margin)}"
    )
