"""Star Frontiers: an unofficial aid. docs/star-frontiers.md lists our rulings and stand-ins."""

from collections.abc import Iterable

from rulesets.core import (
    KIT,
    Dice,
    Dosimetry,
    Game,
    Hits,
    Initiative,
    Medicine,
    StatBlock,
    Table,
    packaged_text,
)

from . import gear, migration, outfit, readouts, recovery, stamina, thresholds, upkeep
from .combat import aiming, armour, burns, checks, damage, grenades, packs, power, strike, weapons
from .counterparts import COUNTERPARTS
from .medicine import antirad, dosing, drugs, menu, procedures, skill
from .poison import drains, illness, poisoning
from .radiation import (
    charts,
    collapse,
    dosimeter,
    exposure,
    irradiation,
    onset,
    overdose,
    risk,
    sickness,
)
from .sheet import CALENDAR, Frontiersman, score


def _read_blocks(table: Table, text: str) -> Iterable[StatBlock]:
    from .blocks import reading  # only on an import, since its patterns are slow to compile

    return reading.read_blocks(table, text)


GAME = Game(
    id="star-frontiers",
    name="Star Frontiers",
    sheet=Frontiersman,
    calendar=CALENDAR,
    initiative=Initiative(
        Dice("1d10"),
        bonus=gear.initiative_modifier,
        rank=lambda table, who: (score(who, "rs"),),
        by="side",
        reroll=True,
    ),
    parts=(
        *(stamina, recovery, damage, drains, poisoning, illness, gear, upkeep),
        *(weapons, power, packs, aiming, grenades, burns),
        *(charts, exposure, irradiation, overdose, risk, sickness, collapse, onset),
        *(skill, KIT, procedures, dosing, drugs, antirad),
    ),
    data=packaged_text(__name__, "tables.toml", "combat/tables.toml"),
    harm=stamina.harm,
    mend=stamina.mend,
    settle=thresholds.settle,
    outfit=outfit.outfit,
    statuses=stamina.statuses,
    gauge=readouts.gauge,
    stats=readouts.stats,
    tags=readouts.tags,
    details=readouts.details,
    card=readouts.card,
    hits=Hits(armour.absorb, burns.wound, armour.kinds, armour.remaining),
    combat=strike.COMBAT,
    checks=checks.CHECKS,
    read_blocks=_read_blocks,
    migrate=migration.migrate,
    medicine=Medicine(
        skill=skill.level,
        recruit="medical=3",
        treatments=menu.treatments,
        supplies=lambda table: table.read(dosing.DRUGS),
    ),
    dosimetry=Dosimetry(lines=dosimeter.lines, notes=dosimeter.notes),
    options=(dosing.REQUIRE_DIAGNOSIS,),
    help=packaged_text(__name__, "help.txt"),
    counterparts=COUNTERPARTS,
)
