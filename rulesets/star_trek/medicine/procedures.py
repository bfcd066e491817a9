"""Scanning, stabilising and reviving."""

from rulesets.core import Refused, Table, action, listing, plural

from ..effects import Ailment
from ..health.death import MortalWound, Revivable, Revived, is_dying, shortfall
from ..health.endurance import curr_end
from ..health.paralysis import paralyses
from ..health.wounds import Critical, bleeding
from ..sheet import ROUND, Officer
from .formulary import DEVICES, DRUGS, at_hand
from .skill import MODIFIERS, attending, medicine, require_living, skill_roll
from .surgery import Injury

REPRIEVE = 3  # rounds after a revival


def emergency(table: Table, patient: Officer) -> dict[str, int]:
    """The modifiers to stabilise this patient or, if they are dead, to revive them."""
    modifiers = table.read(MODIFIERS)
    terms = {"below zero": min(0, curr_end(patient))}
    death = patient.effect(Revivable)
    if death:
        terms["reviving"] = modifiers.revive
        terms["rounds dead"] = -(death.age(table.now) // ROUND)
        terms["earlier tries"] = modifiers.revive_again * patient.sheet.revivals_tried
    levels = [e.level for e in patient.effects if isinstance(e, Critical | Injury) and e.level]
    if levels:
        terms[f"critical {max(levels)}"] = modifiers.stabilize_critical[max(levels)]
    return terms | {
        patient.care: modifiers.facility.get(patient.care, 0),
        "no scan": 0 if patient.sheet.scanned else modifiers.no_scan,
        "combat": modifiers.combat if table.round else 0,
    }


def diagnose(
    table: Table, patient: Officer, medic: Officer, terms: dict[str, int], mod: int
) -> None:
    """Make a scan's roll, and report what it finds."""
    feigned = paralyses(patient)
    sees_through = bool(feigned) and patient.care == "sickbay"
    terms = medicine(table, medic, patient) | terms
    if sees_through:
        terms["feigned death"] = table.read(MODIFIERS).feigned_death
    if not skill_roll(table, "the scan", medic, terms, mod):
        return
    patient.sheet.scanned = True
    found = [*patient.effects_of(Ailment), *(feigned if sees_through else ())]
    for effect in found:
        effect.secret = effect.secret and not medic.is_player
    findings = [effect.label for effect in found]
    if patient.dead or (feigned and not sees_through):
        findings.insert(0, "no sign of life")
    said = f"{medic} scans {patient}, and finds {listing(findings, 'and') or 'nothing hidden'}"
    table.log(said, public=said if medic.is_player else "")


@action(group="Medic", example="scan Dax", given="damage Dax 10")
def scan(
    table: Table,
    patient: Officer,
    *,
    by_ear: bool = False,
    medic: Officer | None = None,
    mod: int = 0,
) -> None:
    """Diagnose, which names any poison and lifts the −30 to stabilise or revive.

    It holds until the patient is well. With by-ear there is no tricorder, and the roll is at −30.
    """
    terms = {"by ear": table.read(MODIFIERS).by_ear} if by_ear else {}
    diagnose(table, patient, attending(table, patient, medic), terms, mod)


@action(group="Medic", example="stabilize Dax", given="damage Dax 75 stun")
def stabilize(
    table: Table, patient: Officer, *, medic: Officer | None = None, mod: int = 0
) -> None:
    """Stop the dying from losing MAX, or from dying of a critical. New damage undoes it."""
    require_living(table, patient)
    if not is_dying(patient):
        state = "stable already" if patient.sheet.stable else "not dying"
        instead = "Bleeding takes spray-dressing or a protoplaser." if bleeding(patient) else ""
        table.refuse(f"{patient} is {state}. {instead or 'Rest or a protoplaser heals.'}")
    medic = attending(table, patient, medic)
    terms = medicine(table, medic, patient) | emergency(table, patient)
    if skill_roll(table, "the roll to stabilise", medic, terms, mod):
        patient.sheet.stable = True
        table.end(patient, *patient.effects_of(MortalWound))
        if bleeding(patient):
            table.log(f"{patient} is still bleeding, which will undo it")


def heart_drugs(table: Table, patient: Officer) -> list[str]:
    """The drugs that can stand in for a cardiostimulator, those for this species first."""
    drugs = table.read(DRUGS)
    suitable = (patient.sheet.species, "any")
    return [name for species in suitable for name in drugs if drugs[name].revives == species]


def heart_starter(table: Table, patient: Officer, medic: Officer) -> str:
    """The device that this medic would revive with, else the drug, else nothing."""
    for name, device in table.read(DEVICES).items():
        if device.does == "revive" and at_hand(table, name, medic, patient):
            return name
    return next((name for name in heart_drugs(table, patient) if medic.kit.get(name)), "")


@action(group="Medic", example="revive Dax", given="damage Dax 70; stock Doc cardiostimulator 1")
def revive(table: Table, patient: Officer, *, medic: Officer | None = None, mod: int = 0) -> None:
    """Bring back the dead, with a cardiostimulator or a dose of adrenaline.

    They die again after 3 rounds if MAX is still below −END/4. Each further try is at −5.
    """
    if not patient.dead:
        raise Refused(f"{patient} is not dead. For the dying, use stabilize.")
    death = patient.effect(Revivable)
    if not death:
        raise Refused(f"{patient} is past reviving. Undo the death, or use heal with force.")
    medic = _reviver(table, patient, medic)
    means = heart_starter(table, patient, medic)
    if not means:
        drugs = heart_drugs(table, patient)
        table.refuse(
            f"{medic} needs {listing(['a cardiostimulator', *drugs])}. A hospital or sickbay has "
            f"one (care {patient.number} sickbay), or: stock {medic.number} cardiostimulator 1"
        )
    elif means in table.read(DRUGS):
        table.spend(medic, means)
        table.log(f"{medic} gives {patient} {means}")
    terms = medicine(table, medic, patient) | emergency(table, patient)
    patient.sheet.revivals_tried += 1
    if skill_roll(table, "the roll to revive", medic, terms, mod):
        patient.dead = False
        table.end(patient, death)
        table.start(patient, Revived(), lasts=REPRIEVE * ROUND)
        needed = shortfall(patient)
        if needed:
            warning = f"dies again in {REPRIEVE} rounds unless healed by {plural(needed, 'point')}"
            table.log(f"{patient} is revived, but {warning}", tone="alert")
        else:
            table.log(f"{patient} is revived")


def _reviver(table: Table, patient: Officer, named: Officer | None) -> Officer:
    """One who has the means comes before one who has not."""
    usual = attending(table, patient, named)
    if named or heart_starter(table, patient, usual):
        return usual
    means = ["cardiostimulator", *heart_drugs(table, patient)]
    others = (attending(table, patient, None, carrying=item) for item in means)
    return next((who for who in others if heart_starter(table, patient, who)), usual)
