"""Star Trek: an unofficial aid. docs/star-trek.md lists our rulings and stand-ins."""

from importlib.resources import files

from rulesets.core import Dosimetry, Game, Hits, Initiative, Medicine

from . import condition, migration, readouts
from .effects import Medication
from .health import (
    damage,
    death,
    endurance,
    hits,
    paralysis,
    poison,
    radiation,
    recovery,
    senses,
    slowing,
    wounds,
)
from .medicine import (
    devices,
    dose,
    drugs,
    formulary,
    giving,
    kits,
    menu,
    procedures,
    skill,
    stimulants,
    surgery,
)
from .sheet import CALENDAR, OPEN_ENDED, Record, score

GAME = Game(
    id="star-trek",
    name="Star Trek",
    sheet=Record,
    calendar=CALENDAR,
    initiative=Initiative(
        dice=None,
        bonus=lambda table, who: score(who, "dex"),
        rank=lambda table, who: (score(who, "dex"),),
        side_bonus=lambda table, who: who.sheet.tactics,
        by="side",
        alternate=True,
    ),
    parts=(
        *(endurance, wounds, hits, damage, senses, death, paralysis, slowing),
        *(recovery, poison, radiation),
        *(skill, kits, formulary, procedures, surgery, devices),
        *(drugs, giving, stimulants, Medication),
    ),
    data=files(__name__).joinpath("tables.toml").read_text(encoding="utf-8"),
    harm=wounds.harm,
    mend=wounds.mend,
    settle=condition.settle,
    outfit=kits.outfit,
    statuses=condition.statuses,
    gauge=readouts.gauge,
    stats=readouts.stats,
    tags=readouts.tags,
    details=readouts.details,
    card=readouts.card,
    hits=Hits(hits.absorb, hits.wound, hits.kinds, hits.armour_tags),
    migrate=migration.migrate,
    medicine=Medicine(
        skill=skill.best_medicine,
        recruit="medicine=60",
        treatments=menu.treatments,
        supplies=formulary.supplies,
    ),
    dosimetry=Dosimetry(radiation.lines, radiation.next_line, radiation.notes),
    care=("active", "rest", "hospital", "sickbay"),
    options=(OPEN_ENDED, dose.HYPOSPRAY_ROLL),
    help=files(__name__).joinpath("help.txt").read_text(encoding="utf-8"),
)
