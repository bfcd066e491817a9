"""The `give` command."""

from typing import Annotated

from rulesets.core import (
    Check,
    Dice,
    Effect,
    Refused,
    Table,
    action,
    one_of,
)

from ..addiction.use import use
from ..health import Dying, add_strain, require_room_for
from ..poison.doses import Treatable
from ..sheet import UNTRAINED, Hero
from .doses import Drugged, Healing, heal_by_drug, infections
from .drugs import DRUGS, Drug
from .medic import WhichPoison, attendant, poisons_meant

CURE = Check(Dice("d6"), over=True)


def _cure_infection(table: Table, patient: Hero, name: str, drug: Drug) -> None:
    if table.check(CURE, f"the roll for {name} to cure", patient, {name: drug.cures_on}):
        for infection in infections(patient)[:1]:
            table.end(patient, infection)
            table.log(f"{patient}: {infection.label} is cured", secret=infection.secret)


def _take_effect(table: Table, patient: Hero, name: str, drug: Drug, skill: int) -> None:
    add_strain(table, patient, drug.strain, name)
    if drug.cures == "infection":
        _cure_infection(table, patient, name, drug)
    if drug.heals and drug.onset:
        healing = Healing(name, drug.heals, drug.healing_bonus(skill))
        table.start(patient, healing, after=table.seconds(drug.onset, f"the onset of {name}"))
        said = f"{patient}: {name} {healing.describe(table, patient)}"
        _tell_of(table, healing, said, timeless=f"{patient}: {name} has yet to act")
    elif drug.heals:
        heal_by_drug(table, patient, name, drug.heals, drug.healing_bonus(skill))
    if drug.lasts:
        lasts = table.seconds(drug.lasts, name)
        if drug.lasts_per_skill:
            lasts += max(0, skill) * table.seconds(drug.lasts_per_skill, name)
        dose = table.start(patient, Drugged(name, drug), lasts=lasts)
        note = f": {drug.note}" if drug.note else ""
        said = f"{patient} is on {name} for {table.calendar.span(lasts)}{note}"
        _tell_of(table, dose, said, timeless=f"{patient} is on {name}{note}")


def _tell_of(table: Table, dose: Effect, said: str, *, timeless: str) -> None:
    """The players get the `timeless` wording if the GM rolled how long it takes."""
    table.log(said, secret=dose.secret_length, public="" if dose.secret else timeless)


def _require_fit(table: Table, patient: Hero, name: str, drug: Drug) -> None:
    if patient.effect(Dying) and not drug.helps_dying:
        table.refuse(f"{name} can't help the dying. First: stabilize {patient.number}")
    if immunity := patient.cooldown(name):
        table.refuse(f"{patient} is immune to {name} for {table.time_left(immunity)}.")
    require_room_for(table, patient, drug.strain, name)


def _giver(table: Table, patient: Hero, named: Hero | None, name: str, drug: Drug) -> Hero:
    needed = drug.skill_needed(patient, name)

    def able(who: Hero) -> int | None:
        return who.sheet.heal if who.sheet.heal >= needed and who.kit.get(name) else None

    medic = attendant(table, patient, named, able, carrying=name)
    if medic.sheet.heal < needed:
        again = f" after {patient}'s doses today" if needed > drug.skill else ""
        has = f"has Heal {medic.sheet.heal}" if medic.sheet.heal > UNTRAINED else "is untrained"
        table.refuse(f"{name} needs Heal {needed}{again}, and {medic} {has}. Name a better medic.")
    return medic


@action(group="Medic", example="give Dax lift medic=Doc", given="damage Dax 3")
def give(
    table: Table,
    patient: Hero,
    drug: Annotated[str, one_of(DRUGS, "drug")],
    poison: WhichPoison = "",
    *,
    medic: Hero | None = None,
) -> None:
    """Give a drug from a medic's kit. It counts as a use, which can lead to addiction."""
    entry = table.read(DRUGS)[drug]
    target: Treatable | None = None
    if entry.cures == "poison":
        target = poisons_meant(patient, poison)[0]
    elif poison:
        raise Refused(f"{drug} takes no {poison}. Type just: give {patient.number} {drug}")
    else:
        table.require_alive(patient)
    _require_fit(table, patient, drug, entry)
    medic = _giver(table, patient, medic, drug, entry)
    table.spend(medic, drug)
    table.log(f"{medic} gives {patient} {drug}{entry.mark}")
    if target:
        target.undo(table, patient)
    _take_effect(table, patient, drug, entry, medic.sheet.heal)
    use(table, patient, drug, addictive=entry.addictive)
