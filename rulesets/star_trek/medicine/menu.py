"""The medic menu: what each treatment would do for this patient, and how much they need it."""

from collections.abc import Iterator

from rulesets.core import Table, Treatment

from ..effects import Ailment
from ..health.death import MortalWound, Revivable
from ..health.penalties import penalty
from ..sheet import Officer
from .device_advice import device_advice, device_treatments
from .drug_advice import drug_treatments
from .formulary import DEVICES, DRUGS, at_hand
from .needs import Advice, Need, need_to_save
from .procedures import emergency, heart_starter
from .skill import MODIFIERS, medicine
from .surgery import Injury

LONG_SHOT = 10  # below this chance to stabilise or revive, a scan is the better use of a turn


def treatments(table: Table, patient: Officer, medic: Officer) -> Iterator[Treatment]:
    yield from _procedures(table, patient, medic)
    for treatment in (
        *device_treatments(table, patient, medic),
        *drug_treatments(table, patient, medic),
    ):
        yield treatment._replace(need=0) if patient.dead else treatment


def _procedures(table: Table, patient: Officer, medic: Officer) -> Iterator[Treatment]:
    group, urgency = "Procedures", need_to_save(patient)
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


def _sickbay_advice(table: Table, patient: Officer, medic: Officer) -> Advice:
    if patient.effect(Revivable) and not heart_starter(table, patient, medic):
        return "has a cardiostimulator, to revive", Need.LAST_CHANCE
    name, need = _most_needed_from_sickbay(table, patient, medic)
    if need > Need.DEADLINE:
        return f"has a {name}, to lift MAX in time", Need.DEADLINE + 1
    if need > Need.SUPPORT and not need_to_save(patient):
        return f"has a {name}", Need.BETTER_PLACE
    bonus = table.read(MODIFIERS).facility.get("sickbay", 0)
    return f"{bonus:+} to stabilise or revive", Need.BETTER_PLACE if need_to_save(patient) else 0


def _most_needed_from_sickbay(table: Table, patient: Officer, medic: Officer) -> tuple[str, int]:
    """Of the devices that are there and not here, the one that they need most, and how much."""
    needs = [
        (name, device_advice(patient, medic, name, device)[1])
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
