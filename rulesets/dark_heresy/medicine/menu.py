"""The medic menu: what each treatment would do for this patient, and how much they need it."""

from collections.abc import Iterator

from rulesets.core import Table, Treatment, plural

from ..body.healing import period
from ..body.wounds import BloodLoss
from ..poison.doses import Exposure, Poison, Toxin
from ..poison.vitality import Dying
from ..radiation import Incubation
from ..sheet import Acolyte, critical, is_numb, score, unhurt
from .drugs import DRUGS, Drug, purgeable
from .medicae import botch_may_kill, first_aid_heals


def treatments(table: Table, patient: Acolyte, medic: Acolyte) -> list[Treatment]:
    offered = [*_procedures(table, patient, medic)]
    for name, drug in table.read(DRUGS).items():
        does, need = _use(table, patient, drug)
        offered.append(Treatment(name.title(), "give", name, does, need, "Drugs", name))
    return [treatment._replace(need=0) for treatment in offered] if patient.dead else offered


def _procedures(table: Table, patient: Acolyte, medic: Acolyte) -> Iterator[Treatment]:
    damage, group = patient.sheet.damage, "Procedures"
    healed = min(damage, first_aid_heals(table, patient, medic))
    does = f"heals {healed} of {damage} damage" if damage else "heals damage"
    need = 0
    if botch_may_kill(table, patient):
        does += "; a botch may kill"
    elif healed and not patient.sheet.treated:
        need = 50 if critical(patient) else 40
    yield Treatment("First aid", "firstaid", "", does, need, group)
    need = 90 if patient.effect(BloodLoss) else 0
    yield Treatment("Staunch", "staunch", "", "stops blood loss", need, group)
    need = 95 if patient.effect(Dying) else 0
    yield Treatment("Stabilize", "stabilize", "", "holds off death at Toughness 0", need, group)
    does, need = "speeds healing", 0
    if damage:
        does = f"a test every {table.calendar.span(period(table, patient))} to heal faster"
    if damage and patient.care != "hospital":
        need = 25 if critical(patient) else 10
    yield Treatment("Extended care", "care", "hospital", does, need, group)


def _use(table: Table, patient: Acolyte, drug: Drug) -> tuple[str, int]:
    """What the drug would do here, and the need for it."""
    if drug.does == "purge":
        ended = purgeable(patient)
        what = ended[0].label if len(ended) == 1 else plural(len(ended), "dose")
        does = f"ends {what if ended else 'poisons and drugs'}"
        return f"{does}; may stun" if drug.rounds else does, _need_to_purge(table, patient)
    if drug.does == "stimulate":
        if is_numb(patient):
            return f"starts the {drug.rounds} rounds again", 0
        if drug.crash and (patient.effect(Exposure) or patient.effect(Incubation)):
            return "lifts stuns, but its crash may weaken a test against poison", 0
        if "stunned" in (statuses := table.statuses(patient)):
            out_cold = statuses & {"unconscious", "coma", "paralyzed", "dying"}
            return f"lifts the stun for {drug.rounds} rounds", 0 if out_cold else 55
        need = 20 if patient.sheet.impaired and score(patient, "t") else 0
        return f"no stun or damage penalty, {drug.rounds} rounds", need
    return drug.note, 0


def _need_to_purge(table: Table, patient: Acolyte) -> int:
    doses = [dose for dose in patient.effects_of(Toxin) if dose.yields_to_detox()]
    active = [d for d in doses if isinstance(d, Poison) and (d.held or d.stuns or d.knocks_out)]
    if patient.effect(Dying):
        radiation = sum(d.holds("t") for d in patient.effects_of(Toxin) if d.radiation)
        if radiation + patient.sheet.impaired.get("t", 0) < unhurt(patient, "t"):
            return 100
    if active:
        return 60 if table.can_act(patient) else 80
    return 58 if any(isinstance(dose, Exposure) for dose in doses) else 0
