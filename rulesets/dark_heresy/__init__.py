"""Dark Heresy style: an unofficial aid. docs/dark-heresy.md lists our rulings and stand-ins."""

from collections.abc import Collection
from importlib.resources import files

from rulesets.core import KIT, Dice, Dosimetry, Game, Initiative, Medicine, Table

from . import checks, fate, radiation, readouts
from .body import fatigue, healing, wounds
from .medicine import drugs, medicae, menu
from .poison import doses, recipes, vitality
from .sheet import CALENDAR, Acolyte, Profile, bonus, score


def outfit(table: Table, who: Acolyte, given: Collection[str]) -> None:
    if "medicae" in given:
        medicae.outfit(table, who)
    if "fate" in given:
        who.sheet.fate_spent = min(who.sheet.fate_spent, who.sheet.fate)
    radiation.take_as_history(who)


def settle(table: Table, who: Acolyte) -> None:
    radiation.settle(table, who)
    drugs.settle(table, who)
    vitality.settle(table, who)
    fatigue.settle(table, who)
    healing.settle(table, who)


GAME = Game(
    id="dark-heresy",
    name="Dark Heresy style",
    sheet=Profile,
    calendar=CALENDAR,
    initiative=Initiative(
        Dice("1d10"),
        bonus=lambda table, who: bonus(who, "ag"),
        rank=lambda table, who: (score(who, "ag"),),
    ),
    parts=(
        KIT,
        checks,
        wounds,
        vitality,
        healing,
        fatigue,
        fate,
        recipes,
        doses,
        radiation,
        medicae,
        drugs,
    ),
    data=files(__name__).joinpath("tables.toml").read_text(encoding="utf-8"),
    harm=wounds.harm,
    mend=healing.mend,
    settle=settle,
    outfit=outfit,
    statuses=vitality.statuses,
    gauge=readouts.gauge,
    stats=readouts.stats,
    tags=readouts.tags,
    details=readouts.details,
    card=readouts.card,
    medicine=Medicine(
        skill=lambda who: who.sheet.medicae or None,
        recruit="medicae=45",
        treatments=menu.treatments,
        supplies=lambda table: table.read(drugs.DRUGS),
    ),
    dosimetry=Dosimetry(radiation.lines, radiation.next_line, radiation.notes),
    options=(checks.DEGREES,),
    help=files(__name__).joinpath("help.txt").read_text(encoding="utf-8"),
)
