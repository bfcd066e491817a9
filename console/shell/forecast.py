"""`vitals forecast`."""

import json
from argparse import Namespace

from rulesets.core import Refused, percent
from rulesets.core.forecast import DAYS, Forecast, forecast
from rulesets.core.names import find_one
from rulesets.core.text import printable

from ..ui.prognosis import odds, outlook
from . import session_for


def forecast_command(args: Namespace) -> None:
    table = session_for(args).table
    who = find_one(table.encounter, args.who)
    if who.marker:
        raise Refused(f"{who.name} is a marker, and has no health. Name a character.")
    found = forecast(table, who)
    if found.untreated.fault:
        raise Refused(f"There is no forecast: {found.untreated.fault}")
    if args.json:
        print(json.dumps(_as_data(found), indent=2))
        return
    print(printable(f"{who.name}, untreated: {outlook(table, found.untreated)}"))
    for offer, death in found.treatments:
        works = f"{percent(offer.chance)} to work"
        print(printable(f"{odds(death):>6} to die after: {offer.command} ({works})"))


def _as_data(found: Forecast) -> dict[str, object]:
    untreated = found.untreated
    return {
        "name": found.who.name,
        "days": DAYS,
        "down_in": untreated.down_in,
        "dead_in": untreated.dead_in,
        "death": float(untreated.death.chance),
        "exact": untreated.death.exact,
        "treatments": [
            {
                "command": offer.command,
                "chance": float(offer.chance),
                "death": float(death.chance),
                "exact": death.exact,
            }
            for offer, death in found.treatments
        ],
    }
