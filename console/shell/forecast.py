"""`vitals forecast`."""

import json
from argparse import Namespace

from rulesets.core import Refused, percent
from rulesets.core.forecast import DAYS, Forecast, forecast
from rulesets.core.names import find_one
from rulesets.core.text import printable

from ..ui.prognosis import change, dies, left_alone, outlook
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
        print(json.dumps(_as_data(found, DAYS * table.calendar.day), indent=2))
        return
    print(printable(f"{who.name}, {left_alone(who)}: {outlook(table, found.untreated)}"))
    for offer, after in found.treatments:
        facts = [f"{percent(offer.chance)} to work", change(table, found.untreated, after)[0]]
        said = f"{dies(after):>6} to die after: {offer.command} ({', '.join(filter(None, facts))})"
        print(printable(said))


def _as_data(found: Forecast, horizon: int) -> dict[str, object]:
    def soon(seconds: int | None) -> int | None:
        return seconds if seconds is not None and seconds <= horizon else None

    untreated = found.untreated
    return {
        "name": found.who.name,
        "days": DAYS,
        "down_in": soon(untreated.down_in),
        "dead_in": soon(untreated.dead_in),
        "death": float(untreated.death_soon),
        "death_in_the_end": float(untreated.death),
        "exact": untreated.exact,
        "treatments": [
            {
                "command": offer.command,
                "chance": float(offer.chance),
                "death": float(after.death_soon),
                "death_in_the_end": float(after.death),
                "exact": after.exact,
            }
            for offer, after in found.treatments
        ],
    }
