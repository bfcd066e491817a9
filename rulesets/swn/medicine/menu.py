"""The medic menu: what each treatment would do for this patient, and how much they need it."""

from collections.abc import Iterator

from rulesets.core import Table, Treatment, quote

from ..addiction.habit import Abstinence, Addiction, Deadline, find
from ..health import Dying
from ..poison.doses import Poison, Treatable, gravest_first
from ..sheet import Hero, hp
from .doses import Healing, infections, with_bonus
from .drugs import DRUGS, Drug
from .medic import SUCCOR, TOOLS, training

_PROCEDURES = "Procedures"
_STOPS_DYING = 90


def treatments(table: Table, patient: Hero, medic: Hero) -> Iterator[Treatment]:
    yield from _stabilizing(patient)
    untried = [dose for dose in gravest_first(patient) if not dose.tried]
    does, need = _undoing(patient, untried)
    yield Treatment("Treat poison", "treat", "", does, need, _PROCEDURES)
    if medic.sheet.biopsionics is not None:
        yield _succor(table, patient, medic.sheet.biopsionics)
    if training(medic) is not None and hp(patient) and not patient.dead:
        yield from _quitting(table, patient, medic)
    for name, drug in table.read(DRUGS).items():
        does, need = _use(patient, medic, drug)
        if find(patient, Abstinence, name):
            does += " · ends the attempt to quit"
            need = need if patient.dead or patient.effect(Dying) else 0
        if drug.strain:
            does += f" · {drug.strain} Strain"
        label, certain = name.replace("-", " ").title(), drug.cures != "infection"
        yield Treatment(label, "give", quote(name), does, need, "Drugs", name, certain)


def _stabilizing(patient: Hero) -> Iterator[Treatment]:
    need = _STOPS_DYING if patient.effect(Dying) else 0
    for tool, name in TOOLS.items():
        supply = tool if tool == "patch" else ""
        label = f"Stabilize: {name}"
        yield Treatment(
            label, "stabilize", f"with={tool}", "stops dying", need, _PROCEDURES, supply
        )


def _undoing(patient: Hero, poisons: list[Treatable]) -> tuple[str, int]:
    if not poisons:
        return "undoes a poison", 0
    if patient.dead:
        return "revives at 1 HP", 100
    dose = poisons[0]
    if dose.threatens_life(patient):
        # One that can only fell its victim waits for an ally who is dying already.
        only_fells = isinstance(dose, Poison) and not dose.lethal and hp(patient) > 0
        return f"undoes {dose.name}", 80 if only_fells else 98
    if isinstance(dose, Poison) and dose.hp_taken:
        # It saves the dying as stabilizing does, so the better chance goes first.
        need = _STOPS_DYING if patient.effect(Dying) else 65
        return f"undoes {dose.name}, and {dose.hp_taken} damage", need
    return f"undoes {dose.name}", 65


def _need_of_healing(patient: Hero) -> int:
    if patient.dead or not patient.sheet.wounds:
        return 0
    if patient.effect(Dying):
        return 95
    return 50 if hp(patient) else 70


def _succor(table: Table, patient: Hero, level: int) -> Treatment:
    rules = table.read(SUCCOR)
    heals = rules.heals[level]
    does = f"heals {heals}" if heals.high else "stops dying"
    need = _need_of_healing(patient) if heals.high or patient.effect(Dying) else 0
    does += f" · {rules.strain_for(patient)} Strain"
    return Treatment("Psychic Succor", "succor", "", does, need, _PROCEDURES)


def _quitting(table: Table, patient: Hero, medic: Hero) -> Iterator[Treatment]:
    for addiction in patient.effects_of(Addiction):
        name = addiction.substance
        attempt = find(patient, Abstinence, name)
        if table.round or (attempt and (medic.name in attempt.medics or not medic.sheet.heal)):
            need = 0
        elif find(patient, Deadline, name):
            need = 60
        else:
            need = 20 if attempt else 5
        does = f"{'+' if attempt else 'goes clean; +'}{medic.sheet.heal} to the weekly save"
        yield Treatment(f"Help quit {name}", "abstain", quote(name), does, need, _PROCEDURES)


def _use(patient: Hero, medic: Hero, drug: Drug) -> tuple[str, int]:
    """What the drug would do here, and the need for it."""
    if drug.cures == "poison":
        return _undoing(patient, gravest_first(patient))
    if drug.cures and (found := infections(patient)):
        return f"cures {found[0].label}", 55
    too_late = patient.effect(Dying) and (drug.onset or not drug.helps_dying)
    if drug.heals:
        does = f"heals {with_bonus(drug.heals, drug.healing_bonus(medic.sheet.heal))}"
        need = 0 if too_late else _need_of_healing(patient)
        if patient.effect(Healing):  # an earlier dose has yet to act
            need //= 2
        return f"{does} after {drug.onset}" if drug.onset else does, need
    return drug.note, 40 if drug.extra_hp and patient.effect(Dying) and not too_late else 0
