"""The character sheet, and the scores that follow from it."""

from fractions import Fraction
from typing import Annotated, ClassVar

from rulesets.core import HOUR, Calendar, Character, Check, Effect, Sheet, Stat, Table

CALENDAR = Calendar(round=6, day=20 * HOUR)
TURN = CALENDAR.round
PERIOD = 10 * HOUR
DAY = CALENDAR.day

PERCENTILE = Check(always=range(1, 6), never=range(96, 101))

ABILITIES = {
    "str": "strength",
    "sta": "stamina",
    "dex": "dexterity",
    "rs": "reaction_speed",
    "int": "intuition",
    "log": "logic",
    "per": "personality",
    "ldr": "leadership",
}

_RACE_SPELLINGS = {"yazarian": "yazirian"}  # as the radiation article has it


class Frontiersman(Sheet):
    strength: Annotated[int, Stat("str", low=1)] = 45
    stamina: Annotated[int, Stat("sta", low=1)] = 45
    dexterity: Annotated[int, Stat("dex", low=1)] = 45
    reaction_speed: Annotated[int, Stat("rs", low=1)] = 45
    intuition: Annotated[int, Stat("int", low=1)] = 45
    logic: Annotated[int, Stat("log", low=1)] = 45
    personality: Annotated[int, Stat("per", low=1)] = 45
    leadership: Annotated[int, Stat("ldr", low=1)] = 45
    race: Annotated[str, Stat(also=("species",), help="such as vrusk")] = "human"
    medical: Annotated[int, Stat(high=6, also=("medic", "med"), help="skill, 1-6; has a kit")] = 0
    seu: Annotated[int, Stat(also=("power",), help="screen power")] = 50
    wear: Annotated[int, Stat(help="damage a fighter suit has absorbed")] = 0

    wounds: int = 0
    operated: bool = False  # minor surgery has healed some of these wounds
    new_wounds: int = 0  # those taken since that surgery
    poison: dict[str, int] = {}  # points lost, by ability
    infection: int = 0
    withered: dict[str, int] = {}  # points lost for good to radiation, by ability
    purged: dict[str, Fraction] = {}  # rad removed in a lifetime, by drug
    bill: int = 0


Hero = Character[Frontiersman]


class Ailment(Effect, kw_only=True):
    """Something wrong with a character, which the players know of only once it is diagnosed."""

    penalties_add_up: ClassVar[bool] = True  # or else only the worst of its kind applies
    is_lasting: ClassVar[bool] = False  # no stay in hospital would end it

    secret: bool = True
    diagnosed: bool = False

    def penalty(self, table: Table) -> int:
        """What it adds to every check: 0 or less."""
        return 0


def race(who: Hero) -> str:
    return _RACE_SPELLINGS.get(who.sheet.race, who.sheet.race)


def unhurt(who: Hero, ability: str) -> int:
    value: int = getattr(who.sheet, ABILITIES[ability])
    return value


def lasting(who: Hero, ability: str) -> int:
    """The score that healing can bring back."""
    return unhurt(who, ability) - who.sheet.withered.get(ability, 0)


def sapped(who: Hero, ability: str) -> int:
    """The points that poison or infection took, which Biocort and surgery can't restore."""
    infection = who.sheet.infection if ability == "sta" else 0
    return who.sheet.poison.get(ability, 0) + infection


def score(who: Hero, ability: str) -> int:
    wounds = who.sheet.wounds if ability == "sta" else 0
    return lasting(who, ability) - sapped(who, ability) - wounds


def modifiers(table: Table, who: Hero) -> dict[str, int]:
    """What counts against every check that this character makes."""
    found: dict[str, int] = {}
    for ailment in who.effects_of(Ailment):
        if penalty := ailment.penalty(table):
            so_far = found.get(ailment.kind, 0)
            adds_up = ailment.penalties_add_up
            found[ailment.kind] = so_far + penalty if adds_up else min(so_far, penalty)
    return found


def stamina_check(table: Table, who: Hero, why: str, **extra: int) -> bool:
    terms = {"STA": score(who, "sta"), **extra, **modifiers(table, who)}
    return table.check(PERCENTILE, why, who, terms).passed
