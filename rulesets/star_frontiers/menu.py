"""The medic menu: what each treatment would do for this patient, and how much they need it."""

from collections.abc import Iterator

from rulesets.core import Table, Treatment

from . import antirad_menu
from .dosing import DRUGS, REQUIRE_DIAGNOSIS, Drug
from .drugs import CURES, most_sapped, slumbers, worst
from .gear import EQUIPMENT, Upkeep
from .illness import Disease
from .poison import Poison
from .procedures import FIRST_AID, MINOR_SURGERY
from .sheet import Ailment, Hero, sapped, score
from .sickness import RadiationSickness
from .stamina import HOSPITAL, is_hurt, is_suspended


def treatments(table: Table, patient: Hero, medic: Hero) -> Iterator[Treatment]:
    offered = [*_procedures(table, patient)]
    for name, drug in table.read(DRUGS).items():
        label = drug.label or name.replace("-", " ").title()
        if drug.does in antirad_menu.USES:
            does, need = antirad_menu.USES[drug.does](table, patient, name, drug)
            supply, group = name * (drug.does != "protect"), "Radiation"
        elif drug.does != "supply":
            does, need = _use(patient, drug)
            supply, group = name, "Drugs"
        else:
            continue
        does += f" · {drug.price:,} Cr" * bool(drug.price)
        offered.append(Treatment(label, "give", name, does, need, group, supply))
    offered += _care(table, patient)
    return (treatment._replace(need=treatment.need * (not patient.dead)) for treatment in offered)


def _is_dying(patient: Hero) -> bool:
    return score(patient, "sta") < 0 and not is_suspended(patient)


def _need_for(patient: Hero, points: int, usual: int) -> int:
    """Healing matters most when it would lift the patient out of dying."""
    stamina = score(patient, "sta")
    if not points:
        return 0
    return usual + 50 if stamina <= 0 <= stamina + points else usual


def _procedures(table: Table, patient: Hero) -> Iterator[Treatment]:
    wounds, group = patient.sheet.wounds, "Procedures"
    for label, verb, extent, most, usual in (
        ("First aid", "firstaid", "", FIRST_AID, 45),
        ("Minor surgery", "surgery", "minor", MINOR_SURGERY, 35),
        ("Major surgery", "surgery", "major", wounds, 36 if wounds > MINOR_SURGERY else 20),
    ):
        healed = min(most, wounds)
        does = f"heals {healed} of {wounds} wounds" if wounds else "heals wounds"
        need = _need_for(patient, healed, usual)
        yield Treatment(label, verb, extent, does, need, group, "biocort")
    unknown = any(not ailment.diagnosed for ailment in patient.effects_of(Ailment))
    need = unknown * (82 if table.enabled(REQUIRE_DIAGNOSIS.name) else 15)
    yield Treatment("Diagnose", "diagnose", "", "names the ailments", need, group)
    need = 84 * _is_dying(patient)
    yield Treatment("Freeze field", "freeze", "", "stops all timers for 200 h", need, group)


def _care(table: Table, patient: Hero) -> Iterator[Treatment]:
    hospital, sickness = table.read(HOSPITAL), patient.effect(RadiationSickness)
    does, need = f"heals {hospital.heals} STA a day", 8 * is_hurt(patient)
    if sickness and sickness.calls_a_check:
        does, need = f"+{hospital.bonus} to survive {sickness.label}", 42
    does += f" · {hospital.day_price} Cr a day"
    need *= patient.care != "hospital"
    yield Treatment("Hospital", "care", "hospital", does, need, "Care")
    need = 5 * (is_hurt(patient) and patient.care == "active" and not _is_dying(patient))
    yield Treatment("Rest", "care", "rest", "heals 1 of each ability a day", need, "Care")
    for upkeep in patient.effects_of(Upkeep)[:1]:
        does = (
            f"adjusts the {upkeep.item} · {table.read(EQUIPMENT)[upkeep.item].service_price:,} Cr"
        )
        yield Treatment("Service", "service", "", does, 6 * (upkeep.due is None), "Care")


def _use(patient: Hero, drug: Drug) -> tuple[str, int]:
    """What the drug would do here, and the need for it."""
    if drug.does in CURES:
        if not (ailment := worst(patient, CURES[drug.does])):
            return f"stops one {drug.does}", 0
        fatal = isinstance(ailment, Disease) and ailment.course.fatal
        return f"stops {ailment.label}", 80 if isinstance(ailment, Poison) else 70 if fatal else 55
    if drug.does == "suspend":
        return f"stops all loss for {drug.lasts}", 92 * _is_dying(patient)
    if drug.does == "stimulate" and slumbers(patient):
        return "wakes the patient", 60
    if drug.does == "stimulate" and (abilities := most_sapped(patient)):
        points = min(drug.points, sapped(patient, abilities[0]))
        need = _need_for(patient, points, 44) if abilities[0] == "sta" else 44
        return f"restores {points} {abilities[0].upper()}", need
    return drug.note, 0
