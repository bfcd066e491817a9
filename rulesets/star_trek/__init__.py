"""Star Trek: an unofficial aid. docs/star-trek.md lists our rulings and stand-ins."""

from collections.abc import Collection, Iterable

from rulesets.core import (
    Checks,
    Combat,
    Dosimetry,
    Game,
    Hits,
    Initiative,
    Medicine,
    StatBlock,
    Table,
    packaged_text,
)

from . import condition, migration, readouts
from .combat import attack, checks, skills, weapons
from .counterparts import COUNTERPARTS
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
from .sheet import CALENDAR, OPEN_ENDED, Officer, Record, score


def _outfit(table: Table, who: Officer, given: Collection[str]) -> None:
    skills.require_known_skills(who)
    kits.outfit(table, who, given)


def _read_blocks(table: Table, text: str) -> Iterable[StatBlock]:
    from .combat import blocks  # only on an import, since its patterns are slow to compile

    return blocks.read_blocks(table, text)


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
        side_bonus_name="tactics",
        by="side",
        alternate=True,
    ),
    parts=(
        *(endurance, wounds, hits, damage, senses, death, paralysis, slowing),
        *(recovery, poison, radiation),
        *(skill, kits, formulary, procedures, surgery, devices),
        *(drugs, giving, stimulants, Medication, weapons),
    ),
    data=packaged_text(__name__, "tables.toml", "combat/tables.toml"),
    harm=wounds.harm,
    mend=wounds.mend,
    settle=condition.settle,
    outfit=_outfit,
    statuses=condition.statuses,
    gauge=readouts.gauge,
    stats=readouts.stats,
    tags=readouts.tags,
    details=readouts.details,
    card=readouts.card,
    hits=Hits(hits.absorb, hits.wound, hits.kinds, hits.armour_tags),
    combat=Combat(attack.Shot, weapons.FISTS, attack.ARGUMENTS, weapons.own_weapon),
    checks=Checks(checks.names, checks.roll),
    read_blocks=_read_blocks,
    migrate=migration.migrate,
    medicine=Medicine(
        skill=skill.best_medicine,
        recruit="medicine=60",
        treatments=menu.treatments,
        supplies=formulary.supplies,
        secret_supplies=formulary.death_feigners,
    ),
    dosimetry=Dosimetry(radiation.lines, radiation.next_line, radiation.notes),
    care=("active", "rest", "hospital", "sickbay"),
    options=(OPEN_ENDED, dose.HYPOSPRAY_ROLL),
    help=packaged_text(__name__, "help.txt"),
    counterparts=COUNTERPARTS,
)
