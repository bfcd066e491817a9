"""`vitals new`, `vitals do` and `vitals recover`."""

from argparse import Namespace

import rulesets
from rulesets.core import Refused
from rulesets.core.language.parser import Incomplete
from rulesets.core.table.chance import Script
from rulesets.core.values.text import printable

from ..session.opening import recover
from ..session.session import Session
from ..storage import folders
from .common import print_log, session_for


def new_command(args: Namespace) -> None:
    game = rulesets.load(args.rules)
    folder = folders.saves_folder(args.saves)
    path = folders.place_for(args.file, folder)
    Session.create(path, folder, game, args.seed)
    print(printable(f"Started {path}, for {game.name}"))


def do_command(args: Namespace) -> None:
    session = session_for(args)
    answers = args.answers.split(",") if args.answers else []
    fight_before = session.version.encounter.fight
    try:
        print_log(session, session.do(args.commands, lambda: Script(answers)))
    except Incomplete as lacking:
        if len(args.commands) > 1 and not any(" " in word for word in args.commands):
            raise Refused(f'{lacking}\nPut each command in quotes: "damage Dax 5"') from None
        raise
    table = session.table
    if table.acting and table.encounter.fight != fight_before:
        print(table.spell(f"Turn: {table.acting}"))


def recover_command(args: Namespace) -> None:
    folder = folders.saves_folder(args.saves)
    print(printable(recover(folders.find(args.file, folder), folder)))
