"""One dose on its way into a patient."""

from typing import NamedTuple, TypeVar

from rulesets.core import MINUTE, Dice, Effect, Option, Table

from ..effects import Bodily, Medication
from ..sheet import Officer
from .formulary import Drug
from .skill import MODIFIERS, medicine, skill_roll

M = TypeVar("M", bound=Medication)

HYPOSPRAY_ROLL = Option("hypospray_roll", "Giving a drug takes a General Medicine roll at +10")


class Dosing(NamedTuple):
    """One `give` command."""

    table: Table
    patient: Officer
    name: str
    drug: Drug
    medic: Officer
    against: str
    restore: Dice | None
    chance: int | None
    mod: int

    def inject(self) -> bool:
        """Spend the dose, and say whether it went in."""
        table, patient, medic = self.table, self.patient, self.medic
        table.spend(medic, self.name)
        if table.enabled(HYPOSPRAY_ROLL.name):
            terms = medicine(table, medic, patient) | {"hypospray": table.read(MODIFIERS).hypospray}
            if not skill_roll(table, "the hypospray roll", medic, terms, self.mod):
                return False
        table.log(f"{medic} gives {patient} {self.name}")
        for condition in treated_by(self.drug, patient):
            table.end(patient, condition)
            table.log(f"{patient}: {condition.label} ends", secret=condition.secret)
        return True

    def roll(self) -> int:
        return self.table.roll(self.drug.points, self.name, self.medic)

    def start(self, dose: M, every: int | None = None) -> M:
        table, patient, drug = self.table, self.patient, self.drug
        dose.note, dose.eases, dose.halves = drug.note, drug.eases, drug.halves
        seconds = drug.minutes_per_end * patient.sheet.endurance * MINUTE
        if drug.lasts:
            seconds = table.seconds(drug.lasts, self.name)
        table.start(patient, dose, every=every, lasts=seconds)
        length = f"{table.calendar.short_span(seconds)}{drug.mark}"
        table.log(f"{patient}: {self.name} lasts {length}", secret=dose.secret_length)
        return dose


def treated_by(drug: Drug, patient: Officer) -> list[Effect]:
    """The GM's own effects whose labels name something that this drug treats."""
    return [
        effect
        for effect in patient.effects
        if not isinstance(effect, Bodily)
        and any(
            word.casefold() in effect.label.casefold().replace("-", " ") for word in drug.treats
        )
    ]
