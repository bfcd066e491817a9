"""The medic menu: what each treatment would do for this patient, and how much they need it."""

from collections.abc import Iterator

from rulesets.core import Table, Treatment

from .drugs import CURES, DRUGS, REQUIRE_DIAGNOSIS, Drug, most_sapped, slumbers, worst
from .illness import Disease
from .poison import Poison
from .procedures import FIRST_AID, MINOR_SURGERY
from .sheet import Ailment, Hero, sapped, score
from .stamina import is_suspended


def treatments(table: Table, patient: Hero, medic: Hero) -> Iterator[Treatment]:
    offered = [*_procedures(table, patient)]
    for name, drug in table.read(DRUGS).items():
        if drug.does != "supply":
            does, need = _use(patient, drug)
            label = name.replace("-", " ").title()
            offered.append(Treatment(label, "give", name, does, need, "Drugs", name))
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
