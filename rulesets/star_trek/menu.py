"""The medic menu: what each treatment would do for this patient, and how much they need it."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from rulesets.core import MINUTE, Dice, Table, Treatment

from .crash_risk import crash_could_kill, is_doomed
from .death import MortalWound, Revivable, Revived, can_survive, is_dying, paralyses, shortfall
from .devices import better_version, bone_for, flow_closed_with, flow_for, points_healed, wound_for
from .drugs import Coagulant, active_dose, is_irradiated, treated_by, yields_to_antidote
from .endurance import curr_end, max_end
from .formulary import DEVICES, DRUGS, Device, Drug, at_hand
from .poison import Poison, Toxin, worst_first
from .procedures import emergency, heart_starter
from .radiation import Sickness
from .senses import is_unconscious
from .sheet import Ailment, Officer, Wound
from .skill import MODIFIERS, medicine, penalty
from .surgery import Injury
from .wounds import Bleeding, damage_from

LONG_SHOT = 10  # below this chance to stabilise or revive, a scan is the better use of a turn


class Need(IntEnum):
    COMFORT = 15
    WAKING = 30  # a stimulant has to be paid back, so real healing comes first
    HEALING = 35
    REPAIR = 45
    BETTER_PLACE = 60  # the story decides whether sickbay is in reach, so what is at hand leads
    HARM_TO_COME = 70
    SUPPORT = 76  # it betters the odds of what saves them
    DEATH_TO_COME = 84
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
    group, urgency = "Procedures", _urgency(patient)
    mortal = patient.effect(MortalWound)
    hint = "" if patient.sheet.scanned else f" (scan first: {-table.read(MODIFIERS).no_scan:+})"
    does = f"stops the {'mortal wound' if mortal else 'loss of MAX'}{hint}"
    yield Treatment("Stabilize", "stabilize", "", does, 0 if patient.dead else urgency, group)
    means = heart_starter(table, patient, medic)
    supply = means if means in table.read(DRUGS) else ""
    does = f"revives with {supply}{hint}" if supply else f"restarts the heart{hint}"
    yield Treatment("Revive", "revive", "", does, urgency if patient.dead else 0, group, supply)
    if patient.care != "sickbay":
        does, need = _sickbay_advice(table, patient, medic)
        yield Treatment("Move to sickbay", "care", "sickbay", does, need, group)
    does, need = _scan_advice(table, patient, medic, urgency)
    yield Treatment("Scan", "scan", "", does, need, group)
    yield Treatment("Scan by ear", "scan", "by-ear", "a scan with no tricorder", 0, group)
    parts = ", ".join(dict.fromkeys(injury.part for injury in patient.effects_of(Injury)))
    need = Need.REPAIR if parts and not (patient.dead or table.round) else 0
    yield Treatment("Surgery", "surgery", "", f"repairs {parts or 'injuries'}", need, group)


def _urgency(patient: Officer) -> int:
    """The need to stabilise them or, if they are dead, to revive them."""
    if patient.dead:
        return Need.DEADLINE if patient.effect(Revivable) else 0
    if patient.effect(MortalWound):
        return Need.DEADLINE
    return Need.DYING if is_dying(patient) else 0


def _sickbay_advice(table: Table, patient: Officer, medic: Officer) -> Advice:
    if patient.effect(Revivable) and not heart_starter(table, patient, medic):
        return "has a cardiostimulator, to revive", Need.LAST_CHANCE
    name, need = _most_needed_from_sickbay(table, patient, medic)
    if need > Need.DEADLINE:
        return f"has a {name}, to lift MAX in time", Need.DEADLINE + 1
    if need > Need.SUPPORT and not _urgency(patient):
        return f"has a {name}", Need.BETTER_PLACE
    bonus = table.read(MODIFIERS).facility.get("sickbay", 0)
    return f"{bonus:+} to stabilise or revive", Need.BETTER_PLACE if _urgency(patient) else 0


def _most_needed_from_sickbay(table: Table, patient: Officer, medic: Officer) -> tuple[str, int]:
    """Of the devices that are there and not here, the one that they need most, and how much."""
    needs = [
        (name, _device_advice(patient, medic, name, device)[1])
        for name, device in table.read(DEVICES).items()
        if "sickbay" in device.found_in and not at_hand(table, name, medic, patient)
    ]
    return ("", 0) if patient.dead else max(needs, key=lambda pair: pair[1], default=("", 0))


def _scan_advice(table: Table, patient: Officer, medic: Officer, urgency: int) -> Advice:
    if urgency and not patient.sheet.scanned:
        terms = medicine(table, medic, patient) | emergency(table, patient)
        need = urgency + 1 if sum(terms.values()) + penalty(medic) < LONG_SHOT else Need.SUPPORT
        then = "revive" if patient.dead else "stabilise"
        return f"+{-table.read(MODIFIERS).no_scan} to {then}", need
    unknown = medic.is_player and any(ailment.secret for ailment in patient.effects_of(Ailment))
    return "finds poison and sickness", Need.COMFORT if unknown and not patient.dead else 0


def _need_to_stop(patient: Officer, to_come: int, attributes: Iterable[str] = ("end",)) -> int:
    """The need to halt something that will take so many more points."""
    if is_dying(patient) or patient.sheet.stable:
        return Need.UNDOES_STABILISING
    if all(can_survive(patient, attribute, to_come) for attribute in attributes):
        return Need.HARM_TO_COME
    return Need.DEATH_TO_COME


def _need_to_stanch(patient: Officer) -> int:
    return _need_to_stop(patient, sum(flow.to_come for flow in patient.effects_of(Bleeding)))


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
        if device.does == "heal" and _leaves_bleeding(patient, device):
            does, need = _bleeding_advice(patient, device)
            yield Treatment(f"{label}: bleeding", "treat", f"{name} bleeding", does, need, group)


def _leaves_bleeding(patient: Officer, device: Device) -> bool:
    """Whether the device would heal one wound, when it could stop the bleeding of another."""
    wound, flow = wound_for(device, patient), flow_for(device, patient)
    return bool(wound and flow and flow is not flow_closed_with(device, patient, wound))


def _need_to_close(patient: Officer, flow: Bleeding) -> int:
    is_worst = all(flow.rate >= other.rate for other in patient.effects_of(Bleeding))
    return _need_to_stanch(patient) - (0 if is_worst else 2)


def _bleeding_advice(patient: Officer, device: Device) -> Advice:
    if not (flow := flow_for(device, patient)):
        return device.note, 0
    if flow.rate > device.stops:
        return f"slows bleeding {flow.rate} by {device.stops}", _need_to_stanch(patient) - 1
    return f"stops bleeding {flow.rate}", _need_to_close(patient, flow)


def _wound_advice(patient: Officer, device: Device, wound: Wound) -> Advice:
    points = points_healed(device, wound)
    need = _need_for_max(patient, points, Need.HEALING + min(points, 36) // 4)
    if flow := flow_closed_with(device, patient, wound):
        does = f"heals {points} and stops bleeding {flow.rate}"
        return does, max(need, _need_to_close(patient, flow))
    if points < wound.points:
        return f"heals {points} of a wound of {wound.points}", need
    return f"heals a wound of {points}", need


def _device_advice(patient: Officer, medic: Officer, name: str, device: Device) -> Advice:
    if device.does == "heal" and (wound := wound_for(device, patient)):
        return _wound_advice(patient, device, wound)
    if device.does in ("heal", "dress", "seal"):
        return _bleeding_advice(patient, device)
    if device.does == "set" and (bone := bone_for(device, patient, medic, name)):
        return f"heals a {bone.fracture} at once", Need.REPAIR + 1
    if device.does == "rouse" and paralyses(patient):
        return "ends the coma", Need.DEADLINE
    is_failing = is_dying(patient) or patient.effect(Bleeding)
    if device.does == "wear" and name not in patient.gear and is_failing:
        return device.note, Need.COMFORT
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
        return _safe_stimulant_advice(table, patient, drug)
    if drug.does == "sedate":
        return f"takes {drug.points} CURR for {_duration(table, patient, drug)}", 0
    if drug.does in ("antidote", "resist"):
        return _poison_advice(patient, drug)
    untreated = len(patient.effects_of(Bleeding)) - len(patient.effects_of(Coagulant))
    if drug.does == "clot" and untreated > 0:
        return drug.note, _need_to_stanch(patient) - 3
    if drug.does == "warm" and (cold := damage_from(patient, "cold")):
        need = _need_for_max(patient, min(cold, _average(drug.points)), Need.REPAIR)
        return f"heals {drug.points} of {cold} cold damage", need
    if drug.does == "purge" and is_irradiated(patient):
        sickness = patient.effect(Sickness)
        usual = _need_to_stop(patient, sickness.to_come) - 4 if sickness else Need.REPAIR
        points = min(damage_from(patient, "radiation"), _average(drug.points))
        return drug.note, max(usual, _need_for_max(patient, points, usual))
    return drug.note, Need.COMFORT if drug.eases and penalty(patient) else 0


def _average(dice: Dice) -> int:
    return (dice.low + dice.high) // 2


def _duration(table: Table, patient: Officer, drug: Drug) -> str:
    seconds = drug.minutes_per_end * patient.sheet.endurance * MINUTE
    return str(drug.lasts or table.calendar.span(seconds))


def _safe_stimulant_advice(table: Table, patient: Officer, drug: Drug) -> Advice:
    """A crash that could kill is worth the risk only to someone who would die anyway."""
    does, need = _stimulant_advice(table, patient, drug)
    if is_doomed(patient) or not crash_could_kill(patient, drug):
        return does, need
    return f"{does} · the crash could kill", 0


def _stimulant_advice(table: Table, patient: Officer, drug: Drug) -> Advice:
    if paralyses(patient):
        return "ends the coma", Need.DEADLINE - drug.minutes_per_end
    what = {"curr": "CURR", "max": "MAX", "fatigue": "against fatigue"}[drug.restores]
    does = f"+{drug.points} {what} for {_duration(table, patient, drug)}"
    lift = _average(drug.points)
    if drug.halves_sickness and patient.effect(Sickness):
        return "halves the radiation to come", Need.REPAIR
    if drug.restores == "max":
        usual = Need.COMFORT if is_dying(patient) else 0
        return does, _need_for_max(patient, min(lift, patient.sheet.max_lost), usual)
    gap = max_end(patient) - curr_end(patient)
    if drug.restores == "fatigue":
        gap = damage_from(patient, "fatigue")
    lifted = curr_end(patient) + min(gap, lift)
    if is_unconscious(patient) and gap and lifted > patient.sheet.unconscious_threshold:
        return does, Need.WAKING - drug.minutes_per_end
    return does, Need.COMFORT if gap and penalty(patient) else 0


def _poison_advice(patient: Officer, drug: Drug) -> Advice:
    def yields(toxin: Toxin) -> bool:
        return yields_to_antidote(toxin) if drug.does == "antidote" else not toxin.resisted

    if not (toxin := next(filter(yields, worst_first(patient)), None)):
        return drug.note, 0
    usual = Need.HARM_TO_COME - 5
    if isinstance(toxin, Poison):
        usual = _need_to_stop(patient, toxin.doses * _average(toxin.damage), toxin.affects) + 1
    if drug.does == "resist":
        need = max(usual, _need_for_max(patient, toxin.taken // 2, usual)) - 1
        return f"halves {toxin.label}", need
    if isinstance(toxin, Poison):
        return f"halts {toxin.label}", usual
    return f"restores {toxin.taken} from {toxin.label}", _need_for_max(patient, toxin.taken, usual)
