"""Keeping addictions in order, even through a death that the GM undoes."""

from rulesets.core import Table

from ..sheet import Hero, OldHabit
from .habit import Addiction, Deadline, Habitual, find
from .rules import RULES, month


def lay_to_rest(table: Table, who: Hero) -> None:
    """The dead have no timers, so the sheet remembers their addictions."""
    for addiction in who.effects_of(Addiction):
        deadline = find(who, Deadline, addiction.substance)
        habit = OldHabit(
            substance=addiction.substance,
            doses=addiction.doses,
            needs_partner=addiction.needs_partner,
            partner=addiction.partner,
            partner_id=addiction.partner_id,
            locked=addiction.locked,
            secret=addiction.secret,
            save_in=addiction.due_in(table.now) or month(table),
            deadline_in=deadline.ends_in(table.now) if deadline else None,
        )
        who.sheet.old_habits.append(habit)


def _resume(table: Table, who: Hero, old: OldHabit) -> None:
    addiction = Addiction(
        old.substance,
        old.doses,
        old.needs_partner,
        old.partner,
        old.partner_id,
        locked=old.locked,
        secret=old.secret,
    )
    table.start(who, addiction, after=old.save_in, every=month(table))
    if old.deadline_in:
        rolled = table.read(RULES).deadline.has_dice
        table.start(who, Deadline(old.substance), lasts=old.deadline_in, secret_length=rolled)
    table.log(f"{who} is still addicted to {old.substance}", secret=addiction.secret)


def settle(table: Table, who: Hero) -> None:
    """A deadline or an attempt to quit goes with its addiction, and is at least as secret."""
    while who.sheet.old_habits:
        _resume(table, who, who.sheet.old_habits.pop(0))
    for habit in who.effects_of(Addiction):
        if habit.clean_since is None:
            habit.restart_clean_time(table)
    for effect in who.effects_of(Habitual):
        addiction = find(who, Addiction, effect.substance)
        if addiction:
            effect.secret = effect.secret or addiction.secret
        else:
            table.end(who, effect)
