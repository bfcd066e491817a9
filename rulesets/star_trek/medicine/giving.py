"""The `give` command."""

from typing import Annotated

from rulesets.core import Dice, Kind, Refused, Table, action, between, labels_on, one_of

from ..effects import Medication
from ..sheet import Officer
from .dose import Injection
from .drugs import PROCEDURES, Coagulant
from .formulary import DRUGS

_POISON = Kind(lambda table, typed: typed, "which poison, if not the worst", labels_on, True)


def active_dose(patient: Officer, name: str) -> Medication | None:
    """An earlier dose that makes another unsafe."""
    doses = patient.effects_of(Medication)
    return next((d for d in doses if d.name == name and not isinstance(d, Coagulant)), None)


class Giving(Injection):
    def take_effect(self) -> None:
        table = self.table
        patient = self.patient
        name = self.name
        if self.drug.does != "antidote" and (self.restore or self.chance is not None):
            plain = f"give {patient.number} {name}"
            raise Refused(f"restore and chance are for antidotes. Type just: {plain}")
        earlier = active_dose(patient, name)
        if earlier:
            danger = self.drug.danger or "A second dose would be an overdose"
            wait = table.time_left(earlier)
            table.refuse(f"{danger}, and {patient}'s {name} has {wait} to run. Wait, or add force.")
        PROCEDURES[self.drug.does](self)


@action(group="Medic", example="give Dax stimulant-light", given="damage Dax 10 stun")
def give(
    table: Table,
    patient: Officer,
    drug: Annotated[str, one_of(DRUGS, "drug")],
    *,
    poison: Annotated[str, _POISON] = "",
    restore: Dice | None = None,
    chance: Annotated[int, between(0, 100)] | None = None,
    medic: Officer | None = None,
    mod: int = 0,
) -> None:
    """Give a drug from a medic's kit. A second dose, while the first is active, takes force.

    An antidote halts one poison. It may restore so many points, and have only a chance to work.
    """
    entry = table.read(DRUGS)[drug]
    Giving(table, patient, drug, entry, medic, poison, restore, chance, mod).give()
