"""The medic menu: what each treatment would do for this patient, and how much they need it."""

from collections.abc import Iterator

from rulesets.core import Table, Treatment

from ..gear import EQUIPMENT, Upkeep
from ..poison.drains import Poison
from ..poison.illness import Disease
from ..radiation.sickness import gravest
from ..recovery import HOSPITAL
from ..sheet import TURN, Ailment, Hero, sapped, score
from ..stamina import is_dying, is_hurt, unoperated_wounds
from . import antirad_menu
from .dosing import DRUGS, REQUIRE_DIAGNOSIS, Drug
from .drugs import CURES, slumbers, stimdose_targets, worst
from .procedures import FIRST_AID, MINOR_SURGERY


def treatments(table: Table, patient: Hero, medic: Hero) -> list[Treatment]:
    offered = [*_procedures(table, patient), *_drugs(table, patient), *_care(table, patient)]
    return [treatment._replace(need=0) for treatment in offered] if patient.dead else offered


def _drugs(table: Table, patient: Hero) -> Iterator[Treatment]:
    for name, drug in table.read(DRUGS).items():
        label = drug.label or name.replace("-", " ").title()
        if drug.does in antirad_menu.USES:
            does, need = antirad_menu.USES[drug.does](table, patient, name, drug)
            supply, group = "" if drug.does == "protect" else name, "Radiation"
        elif drug.does != "supply":
            does, need = _use(patient, drug)
            supply, group = name, "Drugs"
        else:
            continue
        if drug.price:
            does += f" · {drug.price:,} Cr"
        treatment = Treatment(label, "give", name, does, need, group, supply)
        tied = stimdose_targets(patient) if drug.does == "stimulate" else []
        if len(tied) < 2:
            yield treatment
        else:
            for ability in tied:
                yield treatment._replace(
                    label=f"{label}: {ability.upper()}",
                    arguments=f"{name} {ability}",
                    does=does.replace(tied[0].upper(), ability.upper()),
                )


def _need_for(patient: Hero, points: int, usual: int) -> int:
    """Healing matters most when it lifts the patient out of dying, and no poison undoes that."""
    if not points:
        return 0
    stamina = score(patient, "sta")
    to_come = sum(
        poison.to_come
        for poison in patient.effects_of(Poison)
        if poison.code.ability == "sta" and poison.code.step == TURN
    )
    return usual + 50 if stamina <= 0 <= stamina + points - to_come else usual


def _procedures(table: Table, patient: Hero) -> Iterator[Treatment]:
    wounds, group = patient.sheet.wounds, "Procedures"
    operable = min(MINOR_SURGERY, unoperated_wounds(patient) or wounds)
    for label, verb, extent, most, usual in (
        ("First aid", "firstaid", "", FIRST_AID, 45),
        ("Minor surgery", "surgery", "minor", operable, 35),
        ("Major surgery", "surgery", "major", wounds, 36 if wounds > MINOR_SURGERY else 20),
    ):
        healed = min(most, wounds)
        does = f"heals {healed} of {wounds} wounds" if wounds else "heals wounds"
        need = _need_for(patient, healed, usual)
        yield Treatment(label, verb, extent, does, need, group, "biocort")
    need = 0
    if any(not ailment.diagnosed for ailment in patient.effects_of(Ailment)):
        need = 82 if table.enabled(REQUIRE_DIAGNOSIS.name) else 15
    yield Treatment("Diagnose", "diagnose", "", "names the ailments", need, group)
    need = 84 if is_dying(patient) else 0
    yield Treatment("Freeze field", "freeze", "", "stops all timers for 200 h", need, group)


def _care(table: Table, patient: Hero) -> Iterator[Treatment]:
    hospital = table.read(HOSPITAL)
    sickness = gravest(patient)
    does, need = f"heals {hospital.heals} STA a day", 8 if is_hurt(patient) else 0
    if sickness and sickness.calls_a_check:
        does, need = f"+{hospital.bonus} to survive {sickness.label}", 42
    does += f" · {hospital.day_price} Cr a day"
    if patient.care == "hospital":
        need = 0
    yield Treatment("Hospital", "care", "hospital", does, need, "Care")
    need = 5 if is_hurt(patient) and patient.care == "active" and not is_dying(patient) else 0
    yield Treatment("Rest", "care", "rest", "heals 1 of each ability a day", need, "Care")
    if upkeep := patient.effect(Upkeep):
        price = table.read(EQUIPMENT)[upkeep.item].service_price
        does, need = f"adjusts the {upkeep.item} · {price:,} Cr", 6 if upkeep.due is None else 0
        yield Treatment("Service", "service", "", does, need, "Care")


def _use(patient: Hero, drug: Drug) -> tuple[str, int]:
    """What the drug would do here, and the need for it."""
    if drug.does in CURES:
        if not (ailment := worst(patient, CURES[drug.does])):
            return f"stops one {drug.does}", 0
        if isinstance(ailment, Poison):
            return f"stops {ailment.label}", 80
        fatal = isinstance(ailment, Disease) and ailment.course.fatal
        return f"stops {ailment.label}", 70 if fatal else 55
    if drug.does == "suspend":
        return f"stops all loss for {drug.lasts}", 92 if is_dying(patient) else 0
    if drug.does == "stimulate" and slumbers(patient):
        return "wakes the patient", 60
    if drug.does == "stimulate" and (abilities := stimdose_targets(patient)):
        points = min(drug.points, sapped(patient, abilities[0]))
        need = _need_for(patient, points, 44) if abilities[0] == "sta" else 44
        return f"restores {points} {abilities[0].upper()}", need
    return drug.note, 0
