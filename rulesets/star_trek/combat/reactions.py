"""Parrying and dodging, which are rolled only when the GM calls for them."""

from rulesets.core import Table, figure, ready_arm

from ..sheet import Officer, percentile
from .checks import attribute_terms
from .skills import to_hit

REACTIONS = {"parry": "parried", "dodge": "dodged"}


def react(table: Table, who: Officer, reaction: str) -> tuple[bool, str]:
    """Whether the reaction cancels the hit, and the working for the GM."""
    if not table.can_act(who):
        return False, f"in no state to {reaction}"
    terms = _parry(table, who) if reaction == "parry" else attribute_terms(who, "dex")
    check = percentile(table)
    outcome = table.check(check, f"the {reaction}", who, terms, told=False)
    if check.chance(outcome.target) in (0, 1):
        rolled = "can't fail" if outcome else "can't succeed"
    else:
        rolled = f"rolled {figure(outcome.roll)}"
    return outcome.passed, f"{reaction} {rolled}, needed {check.needing(terms)}"


def _parry(table: Table, who: Officer) -> dict[str, int]:
    """With the melee weapon that is ready, or else with bare hands."""
    arm = ready_arm(table, who)
    return to_hit(who, arm.weapon.skill if arm and not arm.weapon.range else "unarmed")
