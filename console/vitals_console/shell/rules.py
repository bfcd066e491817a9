"""`vitals rules`."""

from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill

import rulesets
from rulesets.core import Game, Refused, Table
from rulesets.core.language.actions import Action
from rulesets.core.language.stats import DOSES
from rulesets.core.model.sheet import StatField, stats_of
from rulesets.core.values.text import printable

from ..session.commands import commands_of
from .common import warn

_EXPORT = """\
# House rules for {name}. These are the built-in tables: keep what you change, and delete the rest.
# Load them with the command house FILE, or with house = "FILE" in a prepared file.
rules = "{id}"

{toml}"""


def rules_command(args: Namespace) -> None:
    if args.id and args.export:
        game = rulesets.load(args.id)
        print(_EXPORT.format(name=game.name, id=game.id, toml=game.toml), end="")
    elif args.export:
        raise Refused("Name the game to export: vitals rules ID --export")
    else:
        for line in reference(rulesets.load(args.id)) if args.id else _games():
            print(printable(line))


def _games() -> Iterator[str]:
    games, warnings = rulesets.installed()
    for warning in warnings:
        warn(warning)
    return aligned([(game.id, game.name) for game in games], indent="")


def reference(game: Game) -> Iterator[str]:
    span = game.calendar.span
    yield f"{game.name} ({game.id}). A round is {span(game.calendar.round)}."
    groups: dict[str, list[Action[...]]] = {}
    for action in commands_of(game).values():
        groups.setdefault(action.group, []).append(action)
    for group, actions in groups.items():
        yield from ("", group)
        for action in actions:
            yield from (f"  {action.usage}", f"      {action.summary}")
    yield from ("", "Stats, for add, set, prepared files and rosters")
    own_stats = [_stat(game, field) for field in stats_of(game.sheet)]
    yield from aligned([*own_stats, *DOSES.items()])
    yield from ("", "Options, each with its default first")
    options = game.all_options.values()
    yield from aligned([(f"{o.name}={'|'.join(o.choices)}", o.help) for o in options])
    yield from ("", f"Tables that house rules can change (vitals rules {game.id} --export)")
    yield from _tables(game)


def _stat(game: Game, field: StatField) -> tuple[str, str]:
    facts = []
    takes = _values_of(field)
    if takes:
        facts.append(takes)
    default = getattr(game.sheet(), field.attribute)
    if default:
        facts.append(f"{default} unless given")
    others = [word for word in dict.fromkeys(field.spellings) if word != field.stat.key]
    if others:
        facts.append(f"also {', '.join(others)}")
    return f"{field.key}NAME" if field.type is dict else field.key, "; ".join(facts)


def _values_of(field: StatField) -> str:
    stat = field.stat
    if field.type is bool:
        return "a flag"
    if stat.choices:
        return " | ".join(stat.choices)
    if stat.read:
        return stat.help
    return "a word" if field.type is str else f"{stat.low} to {stat.high}"


def _tables(game: Game) -> Iterator[str]:
    table = Table(game, game.new(seed=0))
    for name, catalogue in game.catalogues.items():
        entries = table.read(catalogue)
        listed = f"{name}: {', '.join(map(str, entries))}" if isinstance(entries, Mapping) else name
        text = fill(
            listed.removesuffix(": "),
            width=80,
            initial_indent="  ",
            subsequent_indent="      ",
            break_on_hyphens=False,
        )
        yield from text.split("\n")


def aligned(rows: Sequence[tuple[str, str]], indent: str = "  ") -> Iterator[str]:
    width = max((len(left) for left, _ in rows), default=0)
    return (f"{indent}{left:{width}}  {right}".rstrip() for left, right in rows)
