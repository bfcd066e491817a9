"""Skill rolls: penalties, General Medicine by species, and what a medic carries."""

from collections.abc import Collection, Mapping

from rulesets.core import Catalogue, Entry, Refused, Table, look_up

from .endurance import curr_end, max_end
from .sheet import LEVELS, Medication, Officer, percentile
from .wounds import Critical

STEP = 10  # the penalty for each quarter of END that is lost


class Modifiers(Entry, frozen=True, kw_only=True):
    other_species: int
    no_scan: int
    combat: int
    by_ear: int
    feigned_death: int
    hypospray: int
    revive: int
    revive_again: int
    facility: dict[str, int]
    stabilize_critical: dict[str, int]
    surgery_critical: dict[str, int]
    surgery_equipment: dict[str, int]

    def __post_init__(self) -> None:
        if not set(self.stabilize_critical) == set(self.surgery_critical) == set(LEVELS):
            raise ValueError("A table of criticals gives each of A, B, C, D and E")


class Kit(Entry, frozen=True, kw_only=True):
    holds: dict[str, int]

    def __post_init__(self) -> None:
        if any(count < 0 for count in self.holds.values()):
            raise ValueError("A kit holds 0 or more of each thing")


MODIFIERS = Catalogue("modifiers", Modifiers)
KITS = Catalogue("kits", dict[str, Kit], "set Doc kit={}")


def penalties(who: Officer) -> dict[str, int]:
    """What counts against skill rolls, and the drugs that take some of it back."""

    def steps(level: int) -> int:
        return STEP * sum(4 * level < quarters * who.sheet.endurance for quarters in (1, 2, 3))

    wounds = steps(max_end(who))
    stun = steps(curr_end(who)) - wounds
    criticals = sum(critical.penalty for critical in who.effects_of(Critical))
    terms = {"wounds": -wounds, "stun": -stun, "criticals": -criticals}
    doses = who.effects_of(Medication)
    if dose := next((dose for dose in doses if dose.halves == "stun penalty"), None):
        terms[dose.name] = stun // 2
        stun -= stun // 2
    if dose := max(doses, key=lambda dose: dose.eases, default=None):
        eased = min(dose.eases, wounds + stun) + min(dose.eases, criticals)
        terms[dose.name] = terms.get(dose.name, 0) + eased
    return {cause: points for cause, points in terms.items() if points}


def penalty(who: Officer) -> int:
    return sum(penalties(who).values())


def best_medicine(who: Officer) -> int | None:
    return max([who.sheet.medicine, *who.sheet.alien_medicine.values()]) or None


def medicine(table: Table, medic: Officer, patient: Officer) -> dict[str, int]:
    """General Medicine for this patient, as the first terms of a roll."""
    sheet, species = medic.sheet, patient.sheet.species
    own = sheet.medicine if species == sheet.species else 0
    if proper := own or sheet.alien_medicine.get(species):
        return {"medicine": proper}
    other = best_medicine(medic) or 0
    adjusted = max(other + table.read(MODIFIERS).other_species, other // 2)
    return {"medicine": other, "other species": adjusted - other}


def surgical_skill(table: Table, medic: Officer, patient: Officer) -> dict[str, int]:
    average = (sum(medicine(table, medic, patient).values()) + medic.sheet.surgery) // 2
    return {"medicine and surgery": average}


def attending(table: Table, patient: Officer, named: Officer | None, carrying: str = "") -> Officer:
    """The medic who treats this patient: anyone named, else the best for their species."""

    def skill(who: Officer) -> int | None:
        if who is named or best_medicine(who):
            return sum(medicine(table, who, patient).values())
        return None

    return table.medic(patient, named, carrying=carrying, skill=skill)


def skill_roll(table: Table, why: str, medic: Officer, terms: Mapping[str, int], mod: int) -> bool:
    terms = {**terms, "own penalty": penalty(medic), "GM": mod}
    return table.check(percentile(table), why, medic, terms).passed


def outfit(table: Table, who: Officer, given: Collection[str]) -> None:
    """Naming a kit issues a full one, in place of any other. A new medic gets a field kit."""
    kits, sheet = table.read(KITS), who.sheet
    if "medical_kit" in given:
        sheet.medical_kit = look_up(kits, sheet.medical_kit, "kit")
        issued = {item for kit in kits.values() for item in kit.holds}
        extras = {item: count for item, count in who.kit.items() if item not in issued}
        who.kit = kits[sheet.medical_kit].holds | extras
    elif best_medicine(who) and not sheet.medical_kit:
        sheet.medical_kit = "field-kit"
        who.kit = kits[sheet.medical_kit].holds | who.kit


def require_living(table: Table, patient: Officer) -> None:
    if "revivable" in table.statuses(patient):
        raise Refused(f"{patient} is dead, and nothing else works until: revive {patient.number}")
    table.require_alive(patient)


def require_calm(table: Table, task: str) -> None:
    if table.round:
        table.refuse(f"{task} takes more time and calm than a fight allows. Finish it with: end")
