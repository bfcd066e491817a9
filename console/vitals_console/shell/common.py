"""What the subcommands share: opening the named encounter, and printing its log."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from rulesets.core.table.narrator import spell
from rulesets.core.values.text import printable

from ..session.opening import open_encounter
from ..session.session import Session
from ..storage import folders
from ..storage.journal import Entry


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def session_for(args: Namespace) -> Session:
    folder = folders.saves_folder(args.saves)
    path = folders.find(args.file, folder)
    opened = open_encounter(path, folder, fresh=args.fresh)
    if opened.outdated:
        warn(
            f"{path} has changed since play began. This resumes the save; "
            "--fresh starts again and keeps the old one."
        )
    if opened.kept:
        warn(f"Started afresh. The old save is kept as {opened.kept}")
    return opened.session


def print_log(session: Session, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if entry.replayed:
            continue
        for line in entry.lines:
            print(spell(session.version.encounter, line.in_full))
    if session.warning:
        warn(session.warning)
