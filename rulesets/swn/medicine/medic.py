"""What a medic does by hand or by mind: stabilizing, treating poison, and Psychic Succor."""

from collections.abc import Callable
from typing import Annotated, Literal

from rulesets.core import (
    Catalogue,
    Dice,
    Entry,
    Kind,
    Refused,
    Table,
    action,
    effects_named,
    plural,
)

from ..checks import heal_check
from ..effort import commit, effort_left
from ..health import Dying, add_strain, mend, require_flesh, require_room_for, stop_dying
from ..poison.doses import Treatable, gravest_first
from ..poison.recipes import TOXICOLOGY
from ..sheet import BEST_SKILL, UNTRAINED, Count, Hero

Tool = Literal["patch", "medkit", "nothing"]
TOOLS: dict[Tool, str] = {"patch": "Lazarus patch", "medkit": "medkit", "nothing": "bare hands"}


class Succor(Entry, frozen=True, kw_only=True):
    strain: Count
    strain_if_dying: Count
    heals: tuple[Dice, ...]  # by level of Biopsionics, from 0

    def __post_init__(self) -> None:
        if len(self.heals) != BEST_SKILL + 1:
            raise ValueError(f"heals needs one amount for each level from 0 to {BEST_SKILL}")

    def strain_for(self, patient: Hero) -> int:
        return self.strain_if_dying if patient.effect(Dying) else self.strain


STABILIZING = Catalogue("stabilize", dict[Tool, int])
SUCCOR = Catalogue("succor", Succor)


def training(who: Hero) -> int | None:
    return who.sheet.heal if who.sheet.heal > UNTRAINED else None


def standing(who: Hero) -> int | None:
    """Heal, for anyone who has a medic menu. A biopsychic has one even untrained."""
    return training(who) if who.sheet.biopsionics is None else who.sheet.heal


def attendant(
    table: Table,
    patient: Hero,
    named: Hero | None,
    skill: Callable[[Hero], int | None] = training,
    carrying: str = "",
) -> Hero:
    """The medic by the usual rule. Failing one with the skill, any ally: anyone may try Heal."""

    def willing(who: Hero) -> int | None:
        return who.sheet.heal if named or who.side == patient.side else None

    skilled = not named and table.medics_at_hand(patient, skill)
    return table.medic(patient, named, carrying=carrying, skill=skill if skilled else willing)


@action(group="Medic", example="stabilize Dax with=patch", given="damage Dax 9")
def stabilize(
    table: Table,
    patient: Hero,
    *,
    with_: Tool | None = None,
    medic: Hero | None = None,
    mod: int = 0,
) -> None:
    """Stop someone dying, with the best tool at hand. Each round since the fall makes it harder."""
    table.require_alive(patient)
    dying = patient.effect(Dying)
    if not dying:
        raise Refused(f"{patient} is not dying. To restore hit points: give {patient.number} lift")
    medic = attendant(table, patient, medic, carrying=with_ or "patch")
    tool = with_ or next(tool for tool in TOOLS if medic.kit.get(tool) or tool == "nothing")
    if tool == "patch":
        table.spend(medic, tool)
    elif tool == "medkit" and not medic.kit.get(tool):
        table.refuse(f"{medic} has no medkit. Add one with: stock {medic.number} medkit 1")
    difficulty = {
        TOOLS[tool]: table.read(STABILIZING)[tool],
        "for rounds down": -dying.rounds_down(table),
        "GM": mod,
    }
    if heal_check(table, medic, f"stabilizing ({TOOLS[tool]})", difficulty, "int", "dex"):
        stop_dying(table, patient)
    else:
        table.log(f"{patient} has {plural(dying.rounds_left(table), 'round')} left")


def poisons_meant(patient: Hero, typed: str) -> list[Treatable]:
    """Those with this name, or all of them, gravest first. Refuses if there are none."""
    found = gravest_first(patient)
    if not found:
        state = "is beyond reviving" if patient.dead else "has no poison to undo"
        raise Refused(f"{patient} {state}.")
    if typed and not (found := [dose for dose in found if dose in effects_named(patient, typed)]):
        raise Refused(f"{patient} has no poison called {typed}. Leave it out to treat the gravest.")
    return found


def _poisons_in(table: Table, who: Hero | None) -> list[str]:
    return [dose.name for dose in gravest_first(who)] if who else []


WhichPoison = Annotated[
    str, Kind(lambda table, typed: typed, "which poison, if not the gravest", _poisons_in, True)
]


@action(group="Medic", example="treat Dax", given="poison Dax venom damage=2d6 nosave")
def treat(
    table: Table,
    patient: Hero,
    poison: WhichPoison = "",
    *,
    medic: Hero | None = None,
    mod: int = 0,
) -> None:
    """Try once to undo a poison, with Int/Heal. It can revive one whom the poison just killed."""
    dose = min(poisons_meant(patient, poison), key=lambda dose: dose.tried)
    if dose.tried:
        table.refuse(f"{patient} has had the one attempt on {dose.name}. Antivenin still works.")
    medic = attendant(table, patient, medic)
    rules = table.read(TOXICOLOGY)
    if dose.engineered:
        difficulty = {"engineered": rules.treat_engineered, "GM": mod}
    else:
        difficulty = {"natural": rules.treat_natural, "GM": mod}
    dose.tried = True
    if heal_check(table, medic, "treating poison", difficulty, "int"):
        dose.undo(table, patient)


def _biopsionics(who: Hero) -> int | None:
    return who.sheet.biopsionics


def _rested_biopsionics(who: Hero) -> int | None:
    return None if effort_left(who) == 0 else who.sheet.biopsionics


@action(group="Medic", example="succor Dax", given="set Doc biopsionics=1; damage Dax 9")
def succor(table: Table, patient: Hero, *, medic: Hero | None = None) -> None:
    """Stabilize and heal by Biopsionics. It costs the patient 1 Strain, or 2 if they are dying.

    The psychic commits 1 Effort for the day, if they have an effort score.
    """
    table.require_alive(patient)
    require_flesh(table, patient, "Succor")
    rested = table.medics_at_hand(patient, _rested_biopsionics)
    psychic = attendant(table, patient, medic, _rested_biopsionics if rested else _biopsionics)
    if psychic.sheet.biopsionics is None:
        table.refuse(
            f"{psychic} is no biopsychic. Name one, or: set {psychic.number} biopsionics=1"
        )
    rules = table.read(SUCCOR)
    strain = rules.strain_for(patient)
    require_room_for(table, patient, strain, "Succor")
    table.log(f"{psychic} gives {patient} Psychic Succor")
    commit(table, psychic, 1)
    add_strain(table, patient, strain, "Succor")
    stop_dying(table, patient)
    healed = table.roll(rules.heals[psychic.sheet.biopsionics or 0], "Succor", psychic)
    if healed:
        mend(table, patient, healed, "from Succor")
