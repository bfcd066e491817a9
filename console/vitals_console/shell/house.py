"""`vitals house`."""

from argparse import Namespace

import tomli_w

from rulesets.core import Refused

from .common import session_for


def house_command(args: Namespace) -> None:
    encounter = session_for(args).version.encounter
    if not encounter.house:
        raise Refused(f"{args.file} has no house rules. Load some with house, or keep a foe.")
    print(tomli_w.dumps({"rules": encounter.rules, **encounter.house}), end="")
