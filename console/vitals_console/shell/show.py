"""`vitals show`."""

import json
from argparse import Namespace

import msgspec

from rulesets.core.views.players import PlayersView
from rulesets.core.views.summary import summary

from ..storage import shared_view
from ..ui.charset import glyphs
from .common import session_for
from .screens import shared_file


def show_command(args: Namespace) -> None:
    if args.players or args.file.endswith(shared_view.SUFFIX):
        shared = shared_file(args)
        _print_view(shared_view.read(shared) if shared else session_for(args).players_view(), args)
    elif args.json:
        print(json.dumps(summary(session_for(args).table), indent=2))
    else:
        from ..ui.printout import for_the_gm

        print(_in_locale(for_the_gm(session_for(args))))


def _print_view(view: PlayersView, args: Namespace) -> None:
    if args.json:
        print(json.dumps(msgspec.to_builtins(view), indent=2))
    else:
        from ..ui.printout import for_the_players

        print(_in_locale(for_the_players(view)))


def _in_locale(text: str) -> str:
    return text.translate(glyphs())
