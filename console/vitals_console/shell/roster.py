"""`vitals import`."""

import sys
from argparse import Namespace
from pathlib import Path

from rulesets.core import quote
from rulesets.core.values.text import printable

from ..files import paths
from ..session.commands.importing import import_, import_rows
from ..storage import disk
from ..storage.draft import Draft
from .common import print_log, session_for

_INPUT = "Standard input"


def import_command(args: Namespace) -> None:
    session = session_for(args)
    piped = _piped() if args.roster == "-" else None

    def bring(draft: Draft) -> None:
        side = f" side={quote(args.side)}" if args.side else ""
        draft.line = printable(f"import {quote(args.roster)}{side}")
        if piped is None:
            places = [Path(), session.save.path.parent]
            import_(draft, paths.find(args.roster, places, session.folder), side=args.side)
        else:
            import_rows(draft, piped, args.side, source=_INPUT)

    print_log(session, session.change(bring))


def _piped() -> str:
    data = sys.stdin.buffer.read(disk.MOST_TYPED_BYTES + 1)
    disk.require_within(data, disk.MOST_TYPED_BYTES, _INPUT)
    return disk.decode(data, _INPUT)
