"""How much a patient needs each kind of help."""

from collections.abc import Iterable
from enum import IntEnum

from ..health.death import MortalWound, Revivable, Revived, can_survive, is_dying, shortfall
from ..health.wounds import Bleeding
from ..sheet import Officer


class Need(IntEnum):
    COMFORT = 15
    WAKING = 30  # a stimulant has to be paid back, so real healing comes first
    HEALING = 35
    REPAIR = 45
    BETTER_PLACE = 60  # the story decides whether sickbay is in reach, so what is at hand leads
    HARM_TO_COME = 70
    SUPPORT = 76  # it betters the odds of what saves them
    DEATH_TO_COME = 84
    DYING = 86
    UNDOES_STABILISING = 92  # fresh damage would, so it has to be stopped first
    DEADLINE = 96
    LAST_CHANCE = 100


Advice = tuple[str, int]  # what it would do, and the need for it


def title(name: str) -> str:
    return name.replace("-", " ").title()


def need_to_save(patient: Officer) -> int:
    """The need to stabilise them or, if they are dead, to revive them."""
    if patient.dead:
        return Need.DEADLINE if patient.effect(Revivable) else 0
    if patient.effect(MortalWound):
        return Need.DEADLINE
    return Need.DYING if is_dying(patient) else 0


def need_to_stop(patient: Officer, to_come: int, attributes: Iterable[str] = ("end",)) -> int:
    """The need to halt something that will take so many more points."""
    if is_dying(patient) or patient.sheet.stable:
        return Need.UNDOES_STABILISING
    if all(can_survive(patient, attribute, to_come) for attribute in attributes):
        return Need.HARM_TO_COME
    return Need.DEATH_TO_COME


def need_to_stanch(patient: Officer) -> int:
    return need_to_stop(patient, sum(flow.to_come for flow in patient.effects_of(Bleeding)))


def need_for_max(patient: Officer, points: int, usual: int) -> int:
    """Nothing matters more than the points that keep the revived from dying again."""
    if points and patient.effect(Revived) and (needed := shortfall(patient)):
        return Need.LAST_CHANCE if points >= needed else Need.LAST_CHANCE - 2
    return usual if points else 0
