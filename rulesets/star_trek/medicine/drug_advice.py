"""What each drug would do for a patient, and how much they need it."""

from collections.abc import Iterator

from rulesets.core import MINUTE, Dice, Table, Treatment

from ..health.death import is_dying, paralyses
from ..health.endurance import curr_end, max_end
from ..health.penalties import penalty
from ..health.poison import Poison, Toxin, worst_first
from ..health.radiation import Sickness
from ..health.senses import is_unconscious
from ..health.wounds import Bleeding, damage_from
from ..sheet import Officer
from .crash_risk import crash_could_kill, is_doomed
from .dose import treated_by
from .drugs import Coagulant, active_dose, is_irradiated, yields_to_antidote
from .formulary import DRUGS, Drug
from .needs import Advice, Need, need_for_max, need_to_stanch, need_to_stop, title


def drug_treatments(table: Table, patient: Officer, medic: Officer) -> Iterator[Treatment]:
    groups = {"stimulate": "Stimulants", "sedate": "Sedatives", "note": "Other drugs"}
    for name, drug in table.read(DRUGS).items():
        does, need = _drug_advice(table, patient, drug)
        # What the medic lacks is worth a place at the top only if it would save the patient.
        out_of_mind = not medic.kit.get(name) and (need < Need.HARM_TO_COME or paralyses(patient))
        if out_of_mind or active_dose(patient, name):
            need = 0
        group = groups.get(drug.does, "Remedies")
        yield Treatment(title(name), "give", name, does, need, group, name)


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
        return drug.note, need_to_stanch(patient) - 3
    if drug.does == "warm" and (cold := damage_from(patient, "cold")):
        need = need_for_max(patient, min(cold, _average(drug.points)), Need.REPAIR)
        return f"heals {drug.points} of {cold} cold damage", need
    if drug.does == "purge" and is_irradiated(patient):
        sickness = patient.effect(Sickness)
        usual = need_to_stop(patient, sickness.to_come) - 4 if sickness else Need.REPAIR
        points = min(damage_from(patient, "radiation"), _average(drug.points))
        return drug.note, max(usual, need_for_max(patient, points, usual))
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
        return does, need_for_max(patient, min(lift, patient.sheet.max_lost), usual)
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
        usual = need_to_stop(patient, toxin.doses * _average(toxin.damage), toxin.affects) + 1
    if drug.does == "resist":
        need = max(usual, need_for_max(patient, toxin.taken // 2, usual)) - 1
        return f"halves {toxin.label}", need
    if isinstance(toxin, Poison):
        return f"halts {toxin.label}", usual
    return f"restores {toxin.taken} from {toxin.label}", need_for_max(patient, toxin.taken, usual)
