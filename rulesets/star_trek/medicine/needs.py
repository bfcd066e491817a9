"""How much a patient needs each kind of help.

| Need | Is for |
|---|---|
| SAVES_LIFE | Reviving, a mortal wound, and the points that keep the revived alive |
| BUYS_TIME | Stopping fresh damage to the dying, since it would undo stabilising |
| STOPS_HARM | Stabilising, and stopping what would kill |
| PROTECTION | Stopping what would not kill, and the scan that betters a vital roll |
| RECOVERY | Sickbay. The story decides whether it is in reach, so what is at hand leads |
"""

from collections.abc import Iterable

from rulesets.core import Need

from ..health.death import MortalWound, Revivable, Revived, can_survive, is_dying, shortfall
from ..health.wounds import Bleeding
from ..sheet import Officer

Advice = tuple[str, Need]  # what it would do, and the need for it


def title(name: str) -> str:
    return name.replace("-", " ").title()


def second_best(need: Need) -> Need:
    """The next step down the scale, for what does only part of the job."""
    return max((lower for lower in Need if lower < need), default=Need.NONE)


def points_to_survive(patient: Officer) -> int:
    """What someone who was just revived must gain, or die again."""
    return shortfall(patient) if patient.effect(Revived) else 0


def need_to_save(patient: Officer) -> Need:
    """The need to stabilise them or, if they are dead, to revive them."""
    if patient.dead:
        return Need.SAVES_LIFE if patient.effect(Revivable) else Need.NONE
    if patient.effect(MortalWound):
        return Need.SAVES_LIFE
    return Need.STOPS_HARM if is_dying(patient) else Need.NONE


def need_to_stop(patient: Officer, to_come: int, attributes: Iterable[str] = ("end",)) -> Need:
    """The need to halt something that will take so many more points."""
    if is_dying(patient) or patient.sheet.stable:
        return Need.BUYS_TIME
    if all(can_survive(patient, attribute, to_come) for attribute in attributes):
        return Need.PROTECTION
    return Need.STOPS_HARM


def need_to_stanch(patient: Officer) -> Need:
    return need_to_stop(patient, sum(flow.to_come for flow in patient.effects_of(Bleeding)))


def need_for_max(patient: Officer, points: int, usual: Need) -> Need:
    """Nothing matters more than the points that keep the revived from dying again."""
    if not points:
        return Need.NONE
    needed = points_to_survive(patient)
    if needed:
        return Need.SAVES_LIFE if points >= needed else Need.BUYS_TIME
    return usual
