"""`vitals show`."""

import json
from argparse import Namespace

import msgspec

from rulesets.core.summary import summary

from . import session_for


def show_command(args: Namespace) -> None:
    session = session_for(args)
    data = msgspec.to_builtins(session.players_view()) if args.players else summary(session.table)
    print(json.dumps(data, indent=2))
