"""Star Frontiers: an unofficial aid. docs/star-frontiers.md lists our rulings and stand-ins."""

from importlib.resources import files

from rulesets.core import Dice, Game, Initiative, Medicine

from . import drugs, gear, illness, menu, poison, procedures, readouts, skill, stamina
from .sheet import CALENDAR, Frontiersman, score

GAME = Game(
    id="star-frontiers",
    name="Star Frontiers",
    sheet=Frontiersman,
    calendar=CALENDAR,
    initiative=Initiative(
        Dice("1d10"),
        bonus=lambda table, who: max(0, -(-score(who, "rs") // 10)),
        rank=lambda table, who: (score(who, "rs"),),
        by="side",
        reroll=True,
    ),
    parts=(stamina, poison, illness, gear, skill, procedures, drugs),
    data=files(__name__).joinpath("tables.toml").read_text(encoding="utf-8"),
    harm=stamina.harm,
    mend=stamina.mend,
    settle=stamina.settle,
    outfit=skill.outfit,
    statuses=stamina.statuses,
    gauge=readouts.gauge,
    stats=readouts.stats,
    tags=readouts.tags,
    details=readouts.details,
    medicine=Medicine(
        skill=skill.level,
        recruit="medical=3",
        treatments=menu.treatments,
        supplies=lambda table: table.read(drugs.DRUGS),
    ),
    options=(drugs.REQUIRE_DIAGNOSIS,),
    help=files(__name__).joinpath("help.txt").read_text(encoding="utf-8"),
)
