"""Tests: their modifiers, and degrees of success and failure."""

from collections.abc import Mapping

from rulesets.core import Catalogue, Check, Entry, Option, Outcome, Table, action, plural

from .sheet import TITLES, Acolyte, Characteristic, Influence, score

PERCENTILE = Check()
DEGREES = Option("degrees", "Which edition counts degrees of success and failure", ("1e", "2e"))


class Modifiers(Entry, frozen=True, kw_only=True):
    fatigue: int
    no_perception: int
    resistance: int
    toxic_per_point: int
    medikit: int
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
    if who.sheet.fatigue:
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
    why = f"{'an' if title[0] in 'AI' else 'a'} {title} test{f' against {against}' * bool(against)}"
    terms = {title: score(who, characteristic), **extra, **hindrances(table, who, characteristic)}
    return table.check(PERCENTILE, why, who, terms, secret=secret)


def resist_poison(table: Table, who: Acolyte, strength: int, *, secret: bool = False) -> Outcome:
    resistance = table.read(MODIFIERS).resistance * who.sheet.resistance
    extra = {"poison strength": strength, "Resistance": resistance}
    return characteristic_test(table, who, "t", extra, against="poison", secret=secret)


def medicae_test(table: Table, medic: Acolyte, why: str, **extra: int) -> Outcome:
    medikit = table.read(MODIFIERS).medikit * ("medikit" in medic.gear)
    terms = {"Medicae": medic.sheet.medicae, "medikit": medikit, **extra}
    return table.check(PERCENTILE, why, medic, terms | hindrances(table, medic, "int"))


@action(verb="test", group="Table", example="test Dax ag mod=-10")
def try_(table: Table, who: Acolyte, characteristic: Characteristic, *, mod: int = 0) -> None:
    """Test a characteristic as it stands, with fatigue, poison and drugs counted in."""
    table.require_alive(who)
    outcome = characteristic_test(table, who, characteristic, {"GM": mod})
    margin = plural(degrees(table, outcome), "degree")
    table.log(f"{who} has {margin} of {'success' if outcome else 'failure'}")
