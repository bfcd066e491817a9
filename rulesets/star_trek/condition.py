"""A character's state as a whole: every threshold applied, and the words for the result."""

from rulesets.core import Table

from .effects import Ailment
from .health import death, poison, radiation, recovery, senses, wounds
from .health.endurance import cap, curr_end
from .health.paralysis import Paralysis
from .health.slowing import slow_losses
from .medicine.surgery import Injury
from .sheet import Officer

_TRACES_OF_DANGER = poison.Toxin.family | {death.Drain, death.Revivable}


def is_well(who: Officer) -> bool:
    if who.dead or curr_end(who) < who.sheet.endurance or who.sheet.poison:
        return False
    troubles = (Ailment, Injury, wounds.Bleeding, death.MortalWound, Paralysis)
    return not any(isinstance(effect, troubles) for effect in who.effects)


def _is_far_from_death(who: Officer) -> bool:
    """No deadly threshold is crossed, and none has left anything behind. Most of a wait is this."""
    sheet = who.sheet
    if who.dead or sheet.poison or sheet.revivals_tried:
        return False
    return _TRACES_OF_DANGER.isdisjoint(map(type, who.effects)) and not death.is_sinking(who)


def settle(table: Table, who: Officer) -> None:
    cap(who)
    radiation.settle(table, who)
    wounds.settle(table, who)
    if not _is_far_from_death(who):
        poison.settle(table, who)
        death.settle(table, who)
    senses.settle(table, who)
    slow_losses(table, who)
    if not who.dead:
        recovery.settle(table, who)
    if (who.sheet.scanned or who.sheet.stable) and is_well(who):
        who.sheet.scanned = False
        who.sheet.stable = False


def statuses(table: Table, who: Officer) -> list[str]:
    found = []
    is_dying = not who.sheet.stable and death.is_dying(who)
    if senses.is_unconscious(who):
        found.append("unconscious")
        # Nobody is in a coma who is not dying, or else stabilised.
        if (is_dying or who.sheet.stable) and death.in_coma(who):
            found.append("coma")
    if who.sheet.stable:
        found.append("stable")
    elif is_dying:
        found.append("dying")
    return found
