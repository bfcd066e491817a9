"""Tests: their modifiers, and degrees of success and failure."""

from collections.abc import Mapping

from rulesets.core import Catalogue, Check, Entry, Option, Outcome, Table, action, plural

from .sheet import TITLES, Acolyte, Characteristic, Influence, fatigue_levels, score

PERCENTILE = Check()
DEGREES = Option("degrees", "Which edition counts degrees of success and failure", ("1e", "2e"))


class Modifiers(Entry, frozen=True, kw_only=True):
    fatigue: int
    no_perception: int
    resistance: int
    toxic_per_point: int
    medikit: int
    medikit_otherwise: int
    staunch: int
    stabilize: int


MODIFIERS = Catalogue("modifiers", Modifiers)


def degrees(table: Table, outcome: Outcome) -> int:
    """Of success if it passed, and otherwise of failure."""
    if table.option(DEGREES.name) == "2e":
        return 1 + abs(outcome.roll // 10 - outcome.target // 10)
    return abs(outcome.roll - outcome.target) // 10


def hindrances(table: Table, who: Acolyte, characteristic: str = "") -> dict[str, int]:
    """What counts against tests of a characteristic. With none, against tests in general."""
    modifiers, found = table.read(MODIFIERS), {}
    if fatigue_levels(who):
        found["fatigue"] = modifiers.fatigue
    if characteristic != "t" and not score(who, "per"):
        found["no Perception"] = modifiers.no_perception
    for influence in who.effects_of(Influence):
        if points := influence.modifies(characteristic):
            found[influence.label] = found.get(influence.label, 0) + points
    return found


def characteristic_test(
    table: Table,
    who: Acolyte,
    characteristic: str,
    extra: Mapping[str, int],
    *,
    against: str = "",
    secret: bool = False,
) -> Outcome:
    title = TITLES[characteristic]
    why = f"{'an' if title[0] in 'AI' else 'a'} {title} test"
    if against:
        why += f" against {against}"
    terms = {title: score(who, characteristic), **extra, **hindrances(table, who, characteristic)}
    return table.check(PERCENTILE, why, who, terms, secret=secret)


def resist_poison(table: Table, who: Acolyte, strength: int, *, secret: bool = False) -> Outcome:
    extra = {"poison strength": strength}
    if who.sheet.resistance:
        extra["Resistance"] = table.read(MODIFIERS).resistance
    return characteristic_test(table, who, "t", extra, against="poison", secret=secret)


def medicae_test(
    table: Table, medic: Acolyte, why: str, *, first_aid: bool = False, **extra: int
) -> Outcome:
    modifiers, terms = table.read(MODIFIERS), {"Medicae": medic.sheet.medicae}
    if "medikit" in medic.gear:
        terms["medikit"] = modifiers.medikit if first_aid else modifiers.medikit_otherwise
    return table.check(PERCENTILE, why, medic, terms | extra | hindrances(table, medic, "int"))


@action(verb="test", group="Table", example="test Dax ag mod=-10")
def try_(table: Table, who: Acolyte, characteristic: Characteristic, *, mod: int = 0) -> None:
    """Test a characteristic as it stands, with fatigue, poison and drugs counted in."""
    table.require_alive(who)
    outcome = characteristic_test(table, who, characteristic, {"GM": mod})
    margin = plural(degrees(table, outcome), "degree")
    table.log(f"{who} has {margin} of {'success' if outcome else 'failure'}")
