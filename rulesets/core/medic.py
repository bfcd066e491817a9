"""The medic menu. Each entry is tried on a copy, so its chance can't disagree with the roll."""

from fractions import Fraction
from heapq import nsmallest
from typing import NamedTuple

from msgspec.structs import replace

from .chance import Chance, Roll
from .checks import Check, Outcome
from .errors import Interruption, Refused
from .names import handle
from .play import call
from .readouts import Treatment
from .state import Anyone, Encounter
from .table import Table

_WEIGHED = 12  # of a crowd, only those who look worst, since this runs on every key


class Offer(NamedTuple):
    treatment: Treatment
    medic: Anyone
    command: str
    chance: Fraction  # that its first check passes
    refusal: str

    @property
    def doses(self) -> int | None:
        supply = self.treatment.supply
        return self.medic.kit.get(supply, 0) if supply else None


class _FirstCheck(Interruption):
    def __init__(self, chance: Fraction) -> None:
        self.chance = chance


class _Peek(Chance):
    def check(self, encounter: Encounter, roll: Roll, check: Check, target: int) -> Outcome:
        raise _FirstCheck(check.chance(target))


def medics_for(table: Table, patient: Anyone) -> list[Anyone]:
    """Every medic who can act: the patient's own side first, and there the acting one, or best."""
    skill, acting = table.game.medicine.skill, table.acting
    able = [who for who in table.characters if skill(who) is not None and table.can_act(who)]
    return sorted(
        able,
        key=lambda who: (who.side == patient.side, who is acting, who.is_player, skill(who)),
        reverse=True,
    )


def pair_for(table: Table, selected: Anyone) -> tuple[Anyone, Anyone | None]:
    """The patient and the medic. A selected medic who needs nothing treats the neediest ally."""
    medics = medics_for(table, selected)
    if not any(medic is selected for medic in medics):
        return selected, next(iter(medics), None)
    if _need(table, selected, selected):
        return selected, medics[0]
    return neediest(table, selected) or selected, selected


def neediest(table: Table, medic: Anyone) -> Anyone | None:
    """Whoever on the medic's side most needs them, if anyone does."""

    def condition(who: Anyone) -> tuple[bool, float]:
        return not any(effect.listed for effect in who.effects), table.game.gauge(table, who).share

    allies = [
        who
        for who in table.characters
        if who.side == medic.side and (who.effects or (not who.dead and condition(who)[1] < 1))
    ]
    needs = [(_need(table, who, medic), who) for who in nsmallest(_WEIGHED, allies, key=condition)]
    need, who = max(needs, key=lambda pair: pair[0], default=(0, None))
    return who if need else None


def _need(table: Table, patient: Anyone, medic: Anyone) -> int:
    treatments = table.game.medicine.treatments(table, patient, medic)
    return max((treatment.need for treatment in treatments), default=0)


def only(encounter: Encounter, *kept: Anyone) -> Encounter:
    """The encounter with nobody else in it. It shares their records, so copy it before play."""
    return replace(encounter, characters=list({who.id: who for who in kept}.values()), departed=[])


def menu(table: Table, patient: Anyone, medic: Anyone, *, needed: bool = False) -> list[Offer]:
    """What helps, most useful first; what would help but can't be done; then the rest by group."""
    scene = only(table.encounter, patient, medic)
    treatments = table.game.medicine.treatments(table, patient, medic)
    offers = [_try(table, scene, patient, medic, t) for t in treatments if t.need or not needed]
    groups = list(dict.fromkeys(offer.treatment.group for offer in offers))

    def place(offer: Offer) -> tuple[int, bool, int, Fraction]:
        need, refused = offer.treatment.need, bool(offer.refusal)
        return (-1 if need else groups.index(offer.treatment.group)), refused, -need, -offer.chance

    return sorted(offers, key=place)


def _try(
    table: Table, scene: Encounter, patient: Anyone, medic: Anyone, treatment: Treatment
) -> Offer:
    words = [treatment.verb, handle(patient), treatment.arguments]
    if any(p.key == "medic" for p in table.game.actions[treatment.verb].parameters):
        words.append(f"medic={handle(medic)}")
    command = " ".join(filter(None, words))
    draft = Table(table.game, table.game.codec.copy(scene), _Peek())
    draft.mute = True
    chance, refusal = Fraction(1), ""
    try:
        call(draft, command)
    except _FirstCheck as first:
        chance = chance if treatment.certain else first.chance
    except Refused as refused:
        chance, refusal = Fraction(0), table.spell(str(refused))
    except Exception as error:
        chance, refusal = Fraction(0), f"Its rule failed ({type(error).__name__})."
    return Offer(treatment, medic, command, chance, refusal)
