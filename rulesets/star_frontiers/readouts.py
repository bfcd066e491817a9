"""What the console shows about a character."""

from collections.abc import Iterator

from rulesets.core import Gauge, Table, figure

from .sheet import ABILITIES, Hero, modifiers, score, unhurt


def gauge(table: Table, who: Hero) -> Gauge:
    return Gauge("STA", score(who, "sta"), unhurt(who, "sta"))


def stats(table: Table, who: Hero) -> dict[str, int]:
    return {ability: score(who, ability) for ability in ABILITIES} | {
        "penalty": sum(modifiers(table, who).values()),
        "bill": who.sheet.bill,
    }


def tags(table: Table, who: Hero) -> Iterator[str]:
    if penalty := sum(modifiers(table, who).values()):
        yield f"{figure(penalty)} checks"
    if 2 * who.sheet.wounds >= who.sheet.stamina:
        yield "−10 attacks"
    if who.sheet.medical:
        yield f"medic {who.sheet.medical}"


def details(table: Table, who: Hero) -> Iterator[str]:
    sheet = who.sheet
    for ability in ABILITIES:
        losses = {"poison": sheet.poison.get(ability, 0)}
        if ability == "sta":
            losses = {"wounds": sheet.wounds, **losses, "infection": sheet.infection}
        if taken := "".join(f" − {points} {cause}" for cause, points in losses.items() if points):
            yield f"{ability.upper()} {figure(score(who, ability))} = {unhurt(who, ability)}{taken}"
    yield "  ".join(f"{a.upper()} {figure(score(who, a))}" for a in ABILITIES)
    for cause, penalty in modifiers(table, who).items():
        yield f"{figure(penalty)} to all checks, from {cause}"
    if 2 * sheet.wounds >= sheet.stamina:
        yield "−10 to attacks: wounds are half of STA or more"
    facts = [sheet.race.title(), f"Medical {sheet.medical}" * bool(sheet.medical)]
    yield " · ".join(filter(None, [*facts, f"bill {sheet.bill:,} Cr" * bool(sheet.bill)]))
