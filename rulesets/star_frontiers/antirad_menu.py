"""What each drug against radiation would do for a patient, and how much they need it."""

from collections.abc import Callable
from math import ceil

from rulesets.core import Table, expected_rate

from .antirad import Drip, allowance, preventable, untreated
from .dosing import Drug
from .exposure import first_line
from .risk import Anarad
from .sheet import Hero
from .sickness import RadiationSickness


def _easing(sickness: RadiationSickness, drug: Drug) -> tuple[str, int]:
    relief = drug.relief
    after = f"S{relief.cut(sickness.intensity)}/R{relief.cut(sickness.days)}{sickness.mark}"
    if sickness.is_certain_death and relief.fatal is None:
        return f"{after}, so death is sooner", 0
    if sickness.is_certain_death:
        return f"{after}, may survive", 78
    if bonus := {"": 0, "*": relief.star, "!": relief.fatal}[sickness.mark]:
        return f"{after}, +{bonus} to survive", 50 + min(bonus, 20)
    return f"eases to {after}", 38


def _injection(table: Table, patient: Hero, name: str, drug: Drug) -> tuple[str, int]:
    sickness = untreated(patient, name)
    return _easing(sickness, drug) if sickness else ("eases radiation sickness", 0)


def _drip(table: Table, patient: Hero, name: str, drug: Drug) -> tuple[str, int]:
    if any(drip.name == name for drip in patient.effects_of(Drip)):
        return "is running", 0
    if sickness := untreated(patient, name):
        left = sickness.ends_in(table.now) or 0
        if not drug.lasts.has_dice and table.seconds(drug.lasts) >= left:
            return f"{sickness.label} ends before the drip", 0
        does, need = _easing(sickness, drug)
        # What works at once comes before a drip that is as good.
        return f"{drug.lasts}: {does}", max(0, need - 1)
    if not allowance(patient, name, drug):
        return "can remove no more rad", 0
    need = 10 if patient.rads >= first_line(table) else 0
    return f"{drug.lasts}: removes {drug.purges} rad", need


def _nanites(table: Table, patient: Hero, name: str, drug: Drug) -> tuple[str, int]:
    if sickness := untreated(patient, name):
        return _easing(sickness, drug)
    if latent := preventable(table, patient, name, drug):
        return f"prevents {latent[0].name}", 30
    return "eases sickness, in hospital", 0


def _protection(table: Table, patient: Hero, name: str, drug: Drug) -> tuple[str, int]:
    rate = 0 if patient.effect(Anarad) else ceil(expected_rate(table, patient))
    stopped = min(drug.points, rate, 20)
    # It only prevents, so it ranks below all that treats, and the cheapest that is enough leads.
    need = 10 + ceil(stopped / 5) if stopped else 0
    return f"stops {drug.points} rad/h for {drug.lasts}", need


USES: dict[str, Callable[[Table, Hero, str, Drug], tuple[str, int]]] = {
    "radiation": _injection,
    "drip": _drip,
    "nanites": _nanites,
    "protect": _protection,
}
