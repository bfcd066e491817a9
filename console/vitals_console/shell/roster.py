"""`vitals import`."""

import sys
from argparse import Namespace
from pathlib import Path

from rulesets.core import quote
from rulesets.core.values.text import printable

from ..files import paths
from ..files.rosters import sources
from ..files.rosters.choices import Choices
from ..session.commands.importing import import_, import_source
from ..storage import disk
from ..storage.draft import Draft
from .common import print_log, session_for


def import_command(args: Namespace) -> None:
    session = session_for(args)
    columns = dict(args.column)
    named = {"side": args.side, "party": args.party, "sheet": args.sheet}
    piped = _piped() if args.roster == "-" else None

    def bring(draft: Draft) -> None:
        draft.line = _as_typed_in_the_console(args.roster, named, columns)
        if piped:
            import_source(draft, piped, Choices(columns=columns, **named))
        else:
            path = paths.find(args.roster, [Path(), session.save.path.parent], session.folder)
            import_(draft, path, columns=columns, **named)

    print_log(session, session.change(bring))


def _piped() -> sources.Source:
    return sources.from_bytes(sys.stdin.buffer.read(disk.MOST_BYTES + 1), "Standard input")


def _as_typed_in_the_console(roster: str, named: dict[str, str], columns: dict[str, str]) -> str:
    meanings = ",".join(f"{title}={meaning}" for title, meaning in columns.items())
    pairs = (named | {"column": meanings}).items()
    words = [f"{key}={quote(text)}" for key, text in pairs if text]
    return printable(" ".join(["import", quote(roster), *words]))
