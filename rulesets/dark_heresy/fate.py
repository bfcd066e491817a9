"""Fate points: spent for a session, or burnt for good."""

from typing import Annotated, Literal

from rulesets.core import Catalogue, Dice, Entry, Kind, Refused, Table, action, look_up, plural

from .body.healing import recover
from .medicine.drugs import stuns_on
from .poison.doses import Poison
from .poison.vitality import Dying, make_stable
from .rolls import Attempt
from .sheet import SPELLINGS, Acolyte, fate_left


class Fortune(Entry, frozen=True, kw_only=True):
    heals: Dice


FORTUNE = Catalogue("fate", Fortune)


def _spend(table: Table, who: Acolyte) -> None:
    if fate_left(who):
        who.sheet.fate_spent += 1
    else:
        table.refuse(f"{who} has no Fate left to spend. Give one with: set {who.number} fate=+1")
    table.log(f"{who} spends a Fate point, leaving {fate_left(who)}")


def failures_of(who: Acolyte) -> dict[str, Attempt]:
    """The tests that Fate could reroll, by name, with the latest last."""
    return {attempt.test.name: attempt for attempt in who.effects_of(Attempt)}


_FAILURE = Kind(
    lambda table, typed: typed,
    "which failed test, if not the last",
    lambda table, who: failures_of(who) if who else (),
)


@action(group="Health", example="fate Dax heal", given="set Dax fate=2; damage Dax 4")
def fate(
    table: Table,
    who: Acolyte,
    use: Literal["reroll", "heal", "stun", "refresh"],
    test: Annotated[str, _FAILURE] = "",
) -> None:
    """Spend a Fate point to reroll the last failed test, heal 1d5 or end a stun; or refresh Fate.

    A missed attack is made again for no more ammunition. If the reroll of a Dodge, a Parry or a
    test against harm passes, the harm is taken back. Name an earlier failure to reroll that one:
    fate Dax reroll dodge
    """
    if use == "reroll":
        _reroll(table, who, test)
        return
    if test:
        raise Refused(f"Only a reroll names a test. Type just: fate {who.number} {use}")
    table.require_alive(who)
    {"heal": _heal, "stun": _end_stun, "refresh": _refresh}[use](table, who)


def _reroll(table: Table, who: Acolyte, named: str) -> None:
    failures = failures_of(who)
    if not who.sheet.fate:
        raise Refused(
            f"{who} has no Fate. Undo the test, give a point with set {who.number} fate=1, "
            "and make the test again."
        )
    if not failures:
        raise Refused(
            f"{who} has no failed test from this round or the last that is still open to a "
            "reroll. To overturn an older one, use undo."
        )
    spellings = {name: SPELLINGS.get(name) for name in failures}
    failure = failures[look_up(spellings, named, "failed test") if named else list(failures)[-1]]
    _spend(table, who)
    table.end(who, failure)
    failure.reroll(table, who)


def _heal(table: Table, who: Acolyte) -> None:
    if not who.sheet.damage:
        table.refuse(f"{who} has no damage to heal. Keep the point.")
    _spend(table, who)
    recover(table, who, max(0, table.roll(table.read(FORTUNE).heals, "Fate", who)), "by Fate")


def _end_stun(table: Table, who: Acolyte) -> None:
    if "stunned" not in table.statuses(who):
        table.refuse(f"{who} is not stunned. Keep the point.")
    _spend(table, who)
    table.end(who, *stuns_on(who))
    for poison in who.effects_of(Poison):
        poison.stuns = False


def _refresh(table: Table, who: Acolyte) -> None:
    who.sheet.fate_spent = 0
    table.log(f"{who} has {plural(fate_left(who), 'Fate point')}")


@action(group="Health", example="burn Dax", given="set Dax fate=1; damage Dax 30 t")
def burn(table: Table, who: Acolyte) -> None:
    """Burn a Fate point for good, so that the dead or dying survive."""
    sheet = who.sheet
    if not (who.dead or who.effect(Dying)):
        table.refuse(f"{who} is not dead or dying. To spend a point: fate {who.number} heal")
    if not sheet.fate:
        table.refuse(f"{who} has no Fate to burn. Give some with: set {who.number} fate=1")
    sheet.fate = max(0, sheet.fate - 1)
    sheet.fate_spent = min(sheet.fate_spent, sheet.fate)
    who.dead = False
    # Death ends every poison and timer, so the dying must be spared them too.
    table.end(who, *who.effects)
    make_stable(table, who)
    table.log(f"{who} burns a Fate point and lives, with {sheet.fate} to their name")
