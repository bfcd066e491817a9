"""`vitals help` and `vitals --version`."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import version
from textwrap import fill, shorten

import rulesets
from rulesets.core import Game, Refused, Table, listing
from rulesets.core.language.actions import Action
from rulesets.core.values.errors import quoted, suggestion
from rulesets.core.values.text import fold, printable

from ..session.commands import commands_of
from ..ui import settings
from ..ui.charset import glyphs
from ..ui.matching import matching
from ..ui.modes.console_commands import CONSOLE_COMMANDS
from ..ui.topics import Topic, topics_of
from .rules import aligned, reference

_WIDTH = 80
_MOST_MATCHES = 12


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
        pages.append(_keys_page())
    pages += [_game_page(game) for game in games if game.id == topic]
    topics = {game: topics_of(Table(game, game.new(seed=0)), _actions(game)) for game in games}
    pages += _pages_named(topic, topics)
    pages = pages or list(_lists_of_matches(topic, topics))
    if not pages:
        known = {"keys", *args.subcommands, *(game.id for game in games)}
        known |= {each.name for found in topics.values() for each in found}
        raise Refused(f"There is no help on {quoted(topic)}. {suggestion(topic, sorted(known))}")
    return "\n\n".join(pages)


def _actions(game: Game) -> Iterable[Action[...]]:
    return (CONSOLE_COMMANDS | commands_of(game)).values()


def _keys_page() -> str:
    chosen = settings.load()
    rows = [(keys, f"{name:13} {does}") for keys, name, does in chosen.keys.reference()]
    advice = f"To change a key, give its name under [keys] in {settings.file()}"
    return "\n".join([*aligned(rows, indent=""), "", chosen.warning or advice])


def _game_page(game: Game) -> str:
    rules = [fill(line.lstrip("# "), _WIDTH) for line in game.help.splitlines()]
    return "\n".join([*reference(game), "", *rules])


def _pages_named(name: str, topics: Mapping[Game, list[Topic]]) -> Iterator[str]:
    """One page for each form of the topic, under the games that have it in that form."""
    games_by_page: dict[str, list[str]] = {}
    for game, found in topics.items():
        for topic in found:
            if fold(name) in map(fold, (topic.name, *topic.also)):
                games_by_page.setdefault(_page(topic), []).append(game.name)
    for page, names in games_by_page.items():
        yield f"In {listing(names, 'and')}:\n{page}"


def _page(topic: Topic) -> str:
    if topic.group == "commands":  # whose text starts with the usage
        heading, *text = topic.text
    else:
        heading = f"{topic.name} ({topic.group})"
        text = list(topic.text)
    margin = " " * 6
    paragraphs = (
        fill(each, _WIDTH, initial_indent=margin, subsequent_indent=margin) for each in text
    )
    return "\n".join([f"  {heading}", *paragraphs])


def _lists_of_matches(typed: str, topics: Mapping[Game, list[Topic]]) -> Iterator[str]:
    for game, all_topics in topics.items():
        found = matching(all_topics, typed, Topic.words)
        rows = [
            (topic.name, shorten(f"{topic.group}: {topic.summary}", 56, placeholder=" …"))
            for topic in found
        ]
        if rows:
            more = [f"  and {len(rows) - _MOST_MATCHES} more"] if len(rows) > _MOST_MATCHES else []
            yield "\n".join([f"In {game.name}:", *aligned(rows[:_MOST_MATCHES]), *more])
