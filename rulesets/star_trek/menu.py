"""The medic menu: what each treatment would do for this patient, and how much they need it."""

from collections.abc import Iterator
from enum import IntEnum

from rulesets.core import MINUTE, Table, Treatment

from .death import MortalWound, Revivable, Revived, is_dying, paralyses, shortfall
from .devices import better_version, bone_for, flow_for, points_healed, wound_for
from .drugs import Coagulant, active_dose, is_irradiated, treated_by, yields_to_antidote
from .endurance import curr_end, max_end
from .formulary import DEVICES, DRUGS, Device, Drug, at_hand
from .poison import Poison, Toxin, worst_first
from .procedures import emergency, heart_starter
from .radiation import Sickness
from .senses import is_unconscious
from .sheet import Ailment, Officer
from .skill import MODIFIERS, medicine, penalty
from .surgery import Injury
from .wounds import Bleeding, damage_from

LONG_SHOT = 10  # below this chance to stabilise or revive, a scan is the better use of a turn


class Need(IntEnum):
    NONE = 0
    COMFORT = 15
    HEALING = 35
    REPAIR = 45
    HARM_TO_COME = 70
    SUPPORT = 80  # it betters the odds of what saves them
    DYING = 86
    UNDOES_STABILISING = 92  # fresh damage would, so it has to be stopped first
    DEADLINE = 96
    LAST_CHANCE = 100


Advice = tuple[str, int]  # what it would do, and the need for it


def treatments(table: Table, patient: Officer, medic: Officer) -> Iterator[Treatment]:
    yield from _procedures(table, patient, medic)
    for treatment in (*_devices(table, patient, medic), *_drugs(table, patient, medic)):
        yield treatment._replace(need=0) if patient.dead else treatment


def _title(name: str) -> str:
    return name.replace("-", " ").title()


def _procedures(table: Table, patient: Officer, medic: Officer) -> Iterator[Treatment]:
    group, dying = "Procedures", is_dying(patient) and not patient.dead
    revivable = patient.effect(Revivable) is not None
    mortal = patient.effect(MortalWound) is not None
    does = "stops the mortal wound killing" if mortal else "stops the loss of MAX"
    need = (Need.DEADLINE if mortal else Need.DYING) if dying else 0
    yield Treatment("Stabilize", "stabilize", "", does, need, group)
    means = heart_starter(table, patient, medic)
    does = f"restarts the heart{f' with {means}' * bool(means)}"
    supply = means if means in table.read(DRUGS) else ""
    need = Need.DEADLINE * revivable
    yield Treatment("Revive", "revive", "", does, need, group, supply)
    does, need = _scan_advice(table, patient, medic, dying or revivable)
    yield Treatment("Scan", "scan", "", does, need, group)
    yield Treatment("Scan by ear", "scan", "by-ear", "a scan with no tricorder", 0, group)
    parts = ", ".join(dict.fromkeys(injury.part for injury in patient.effects_of(Injury)))
    need = Need.REPAIR * bool(parts and not patient.dead)
    yield Treatment("Surgery", "surgery", "", f"repairs {parts or 'injuries'}", need, group)


def _scan_advice(table: Table, patient: Officer, medic: Officer, urgent: bool) -> Advice:
    if urgent and not patient.sheet.scanned:
        terms = medicine(table, medic, patient) | emergency(table, patient)
        need: int = Need.SUPPORT
        if sum(terms.values()) + penalty(medic) < LONG_SHOT:
            need = 1 + (
                Need.DEADLINE if patient.dead or patient.effect(MortalWound) else Need.DYING
            )
        then = "revive" if patient.dead else "stabilize"
        return f"+{-table.read(MODIFIERS).no_scan} to {then}", need
    unknown = medic.is_player and any(ailment.secret for ailment in patient.effects_of(Ailment))
    return "finds poison and sickness", Need.COMFORT * (unknown and not patient.dead)


def _need_to_stop_harm(patient: Officer) -> int:
    in_danger = is_dying(patient) or patient.sheet.stable
    return Need.UNDOES_STABILISING if in_danger else Need.HARM_TO_COME


def _need_for_max(patient: Officer, points: int, usual: int) -> int:
    """Nothing matters more than the points that keep the revived from dying again."""
    if points and patient.effect(Revived) and (needed := shortfall(patient)):
        return Need.LAST_CHANCE if points >= needed else Need.LAST_CHANCE - 2
    return usual if points else 0


def _devices(table: Table, patient: Officer, medic: Officer) -> Iterator[Treatment]:
    for name, device in table.read(DEVICES).items():
        if device.does in ("revive", "scan") or better_version(table, name, patient) != name:
            continue
        group = "Instruments" if device.does == "check" else "Devices"
        label, supply = _title(name), name if device.spends else ""
        does, need = _device_advice(patient, medic, name, device)
        if need < Need.HARM_TO_COME and not at_hand(table, name, medic, patient):
            need = 0
        yield Treatment(label, "treat", name, does, need, group, supply)
        if device.does == "heal" and wound_for(device, patient) and flow_for(device, patient):
            does, need = _bleeding_advice(patient, device)
            yield Treatment(f"{label}: bleeding", "treat", f"{name} bleeding", does, need, group)


def _bleeding_advice(patient: Officer, device: Device) -> Advice:
    if not (flow := flow_for(device, patient)):
        return device.note, 0
    if flow.rate > device.stops:
        return f"slows bleeding {flow.rate} by {device.stops}", _need_to_stop_harm(patient) - 1
    worst = max(other.rate for other in patient.effects_of(Bleeding))
    return f"stops bleeding {flow.rate}", _need_to_stop_harm(patient) - 2 * (flow.rate < worst)


def _device_advice(patient: Officer, medic: Officer, name: str, device: Device) -> Advice:
    if device.does == "heal" and (wound := wound_for(device, patient)):
        points = points_healed(device, wound)
        does = f"heals {f'{points} of ' * (points < wound.points)}a wound of {wound.points}"
        return does, _need_for_max(patient, points, Need.HEALING + min(points, 36) // 4)
    if device.does in ("heal", "dress", "seal"):
        return _bleeding_advice(patient, device)
    if device.does == "set" and (bone := bone_for(device, patient, medic, name)):
        return f"heals a {bone.fracture} at once", Need.REPAIR + 1
    if device.does == "rouse" and paralyses(patient):
        return "ends the coma", Need.DEADLINE
    if device.does == "wear" and name not in patient.gear:
        return device.note, Need.COMFORT * bool(is_dying(patient) or patient.effect(Bleeding))
    return device.note, 0


def _drugs(table: Table, patient: Officer, medic: Officer) -> Iterator[Treatment]:
    groups = {"stimulate": "Stimulants", "sedate": "Sedatives", "note": "Other drugs"}
    for name, drug in table.read(DRUGS).items():
        does, need = _drug_advice(table, patient, drug)
        # What the medic lacks is worth a place at the top only if it would save the patient.
        out_of_mind = not medic.kit.get(name) and (need < Need.HARM_TO_COME or paralyses(patient))
        if out_of_mind or active_dose(patient, name):
            need = 0
        group = groups.get(drug.does, "Remedies")
        yield Treatment(_title(name), "give", name, does, need, group, name)


def _drug_advice(table: Table, patient: Officer, drug: Drug) -> Advice:
    if conditions := treated_by(drug, patient):
        return f"ends {conditions[0].label}", Need.REPAIR
    if drug.does == "stimulate":
        return _stimulant_advice(table, patient, drug)
    if drug.does == "sedate":
        return f"takes {drug.points} CURR{f' for {drug.lasts}' * bool(drug.lasts)}", 0
    if drug.does in ("antidote", "resist"):
        return _poison_advice(patient, drug)
    if drug.does == "clot" and len(patient.effects_of(Bleeding)) > len(
        patient.effects_of(Coagulant)
    ):
        return drug.note, _need_to_stop_harm(patient) - 3
    if drug.does == "warm" and (cold := damage_from(patient, "cold")):
        need = _need_for_max(patient, min(cold, _average(drug)), Need.REPAIR)
        return f"heals {drug.points} of {cold} cold damage", need
    if drug.does == "purge" and is_irradiated(patient):
        usual = _need_to_stop_harm(patient) - 4 if patient.effect(Sickness) else Need.REPAIR
        points = min(damage_from(patient, "radiation"), _average(drug))
        return drug.note, max(usual, _need_for_max(patient, points, usual))
    return drug.note, Need.COMFORT * bool(drug.eases and penalty(patient))


def _average(drug: Drug) -> int:
    return (drug.points.low + drug.points.high) // 2


def _stimulant_advice(table: Table, patient: Officer, drug: Drug) -> Advice:
    if paralyses(patient):
        return "ends the coma", Need.DEADLINE - drug.minutes_per_end
    lasts = drug.lasts or table.calendar.span(
        drug.minutes_per_end * patient.sheet.endurance * MINUTE
    )
    what = {"curr": "CURR", "max": "MAX and CURR", "fatigue": "fatigue"}[drug.restores]
    does = f"restores {drug.points} {what} for {lasts}"
    if drug.halves_sickness and patient.effect(Sickness):
        return "halves the radiation damage to come", Need.REPAIR
    if drug.restores == "max":
        points = min(_average(drug), patient.sheet.max_lost)
        return does, _need_for_max(patient, points, Need.COMFORT * is_dying(patient))
    gap = max_end(patient) - curr_end(patient)
    if drug.restores == "fatigue":
        gap = damage_from(patient, "fatigue")
    lifted = curr_end(patient) + min(gap, _average(drug))
    if is_unconscious(patient) and gap and lifted > patient.sheet.unconscious_threshold:
        return does, Need.REPAIR - drug.minutes_per_end
    return does, Need.COMFORT * bool(gap and penalty(patient))


def _poison_advice(patient: Officer, drug: Drug) -> Advice:
    def yields(toxin: Toxin) -> bool:
        return yields_to_antidote(toxin) if drug.does == "antidote" else not toxin.resisted

    if not (toxin := next(filter(yields, worst_first(patient)), None)):
        return drug.note, 0
    usual = _need_to_stop_harm(patient) + 1 if isinstance(toxin, Poison) else Need.HARM_TO_COME - 5
    if drug.does == "resist":
        need = max(usual, _need_for_max(patient, toxin.taken // 2, usual)) - 1
        return f"halves {toxin.label}", need
    if isinstance(toxin, Poison):
        return f"halts {toxin.label}", usual
    return f"restores {toxin.taken} from {toxin.label}", _need_for_max(patient, toxin.taken, usual)
