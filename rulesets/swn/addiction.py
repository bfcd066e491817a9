"""Addiction: how use becomes one, what it costs each month, and how it is broken."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from rulesets.core import Catalogue, Dice, Duration, Entry, Table, plural

from .checks import Save, save_target, saves
from .sheet import Count, Enduring, Hero, OldHabit, Positive, score


class Substance(Entry, frozen=True, kw_only=True):
    """What it leaves out is as the `addiction` table has it."""

    within_days: Count | None = None
    daily_modifier: int | None = None
    binge: Positive | None = None
    instant: bool = False
    partner: bool = False


class AddictionRules(Entry, frozen=True, kw_only=True):
    within_days: Count  # use on two days this close calls for a save
    daily_modifier: int
    binge: Positive  # uses in a day that addict with no save
    relief: Dice
    withdrawal_stress: Count
    strain_every_days: Positive
    deadline: Duration
    clean_days: Positive


SUBSTANCES = Catalogue("substances", dict[str, Substance], "addict Dax {}; indulge Dax {}")
RULES = Catalogue("addiction", AddictionRules)


class Habitual(Enduring):
    """An effect that concerns one substance."""

    substance: str


H = TypeVar("H", bound=Habitual)


def find(who: Hero, kind: type[H], substance: str) -> H | None:
    return next((e for e in who.effects_of(kind) if e.substance == substance), None)


class Addiction(Habitual):
    kind = "addiction"
    on_tick = "may lock 1 Strain"

    doses: int | None = None  # None never runs out
    needs_partner: bool = False
    partner: str = ""  # empty once they are lost
    withdrawing: bool = False  # it went unindulged on the last day that ended
    locked: int = 0  # Strain
    clean_since: int | None = None  # its age at the last use, or at the last save to break it

    @property
    def label(self) -> str:
        return self.substance

    def statuses(self) -> Iterator[str]:
        yield "addicted"
        if self.withdrawing:
            yield "withdrawal"

    def obstacle(self, who: Hero) -> str:
        """What keeps it from being indulged unprompted."""
        if find(who, Abstinence, self.substance):
            return "abstaining"
        if self.needs_partner and not self.partner:
            return "no partner"
        return "no doses left" if self.doses == 0 else ""

    def clean_for(self, table: Table) -> int:
        return 0 if self.clean_since is None else self.age(table.now) - self.clean_since

    def restart_clean_time(self, table: Table) -> None:
        self.clean_since = self.age(table.now)

    def spend_dose(self, table: Table, who: Hero) -> None:
        if self.doses:
            self.doses -= 1
            if not self.doses:
                table.log(f"{who} uses the last dose of {self.substance}", secret=self.secret)

    def tick(self, table: Table, who: Hero) -> None:
        if saves(table, who, "physical", f"against the toll of {self.substance}"):
            return
        self.locked += 1
        who.sheet.system_strain += 1
        strain = who.sheet.system_strain
        table.tally(who, f"gains {{}} locked Strain from {self.substance}", 1, (strain - 1, strain))
        if strain > score(who, "con") and not find(who, Deadline, self.substance):
            lasts = table.seconds(table.read(RULES).deadline, "the deadline")
            deadline = table.start(who, Deadline(self.substance, secret=self.secret), lasts=lasts)
            must = f"{who} is over the Strain maximum, and must break the addiction to {self.label}"
            table.log(
                f"{must} within {table.calendar.span(lasts)} or die",
                secret=deadline.secret_length,
                public="" if deadline.secret else f"{must} or die",
                tone="alert",
            )

    def describe(self, table: Table, who: Hero) -> str:
        if who.sheet.uses_today.get(self.substance):
            today = "indulged today"
        else:
            today = self.obstacle(who) or "1 h a day"
        facts = [today]
        if self.doses:
            facts.append(plural(self.doses, "dose"))
        if self.partner:
            facts.append(f"with {self.partner}")
        if self.locked:
            facts.append(f"locks {self.locked} Strain")
        return " · ".join(facts)


class Deadline(Habitual):
    kind = "deadline"
    on_expiry = "ends in death"

    @property
    def label(self) -> str:
        return f"{self.substance} deadline"

    def statuses(self) -> tuple[str]:
        # Falling ill stops a wait, so that downtime doesn't run on into the death.
        return ("sick",)

    def expire(self, table: Table, who: Hero) -> None:
        attempt = find(who, Abstinence, self.substance)
        if attempt and attempt.ends_in(table.now) == 0:  # a save at the last moment is in time
            table.end(who, attempt)
            attempt.expire(table, who)
        if find(who, Addiction, self.substance):
            table.kill(who, f"the addiction to {self.substance} was not broken in time")

    def describe(self, table: Table, who: Hero) -> str:
        return "dies unless the addiction is broken"


class Abstinence(Habitual):
    kind = "abstinence"
    on_expiry = "brings its save"

    # Heal by name. An id would mean someone else once the party is in another encounter.
    medics: dict[str, int] = {}

    @property
    def label(self) -> str:
        return f"quitting {self.substance}"

    def begin(self, table: Table, who: Hero, addiction: Addiction) -> None:
        """Time already spent without a use counts towards the week."""
        week = table.read(RULES).clean_days * table.calendar.day
        table.start(who, self, lasts=week - addiction.clean_for(table))

    def attending(self, table: Table) -> dict[str, int]:
        """Each medic's Heal as it now stands. One who is no longer listed helps as they began."""
        skills = dict(self.medics)
        for medic in table.characters:
            if medic.name in skills:
                skills[medic.name] = medic.sheet.heal if table.can_act(medic) else 0
        return skills

    def expire(self, table: Table, who: Hero) -> None:
        addiction = find(who, Addiction, self.substance)
        if not addiction:
            return
        care = {f"{name}'s Heal": skill for name, skill in self.attending(table).items()}
        if saves(table, who, better_save(table, who), f"to quit {self.substance}", care):
            table.end(who, addiction)
            table.log(f"{who} breaks the addiction to {self.substance}", tone="alert")
        else:
            addiction.restart_clean_time(table)
            self.begin(table, who, addiction)

    def describe(self, table: Table, who: Hero) -> str:
        kind = better_save(table, who)
        target = save_target(table, who, kind) - sum(self.attending(table).values())
        return f"then a {kind.title()} save, needing {target}+"


def better_save(table: Table, who: Hero) -> Save:
    mental = save_target(table, who, "mental") < save_target(table, who, "physical")
    return "mental" if mental else "physical"


def locked_strain(who: Hero) -> int:
    return sum(addiction.locked for addiction in who.effects_of(Addiction))


class Timeline(NamedTuple):
    within_days: int
    daily_modifier: int
    binge: int


def timeline(table: Table, name: str) -> Timeline:
    usual, own = table.read(RULES), table.read(SUBSTANCES).get(name, Substance())
    return Timeline(
        usual.within_days if own.within_days is None else own.within_days,
        usual.daily_modifier if own.daily_modifier is None else own.daily_modifier,
        1 if own.instant else own.binge or usual.binge,
    )


def _month(table: Table) -> int:
    return table.read(RULES).strain_every_days * table.calendar.day


def become_addicted(
    table: Table, who: Hero, name: str, *, partner: bool = False, doses: int | None = None
) -> None:
    partner = partner or table.read(SUBSTANCES).get(name, Substance()).partner
    addiction = Addiction(name, doses, partner, "a partner" if partner else "")
    table.start(who, addiction, every=_month(table))
    table.log(f"{who} is addicted to {name}")


def use(table: Table, who: Hero, name: str, *, addictive: bool = True) -> None:
    """Count one use. It sates an addiction and ends an attempt to quit, or risks starting one."""
    uses = who.sheet.uses_today
    uses[name] = uses.get(name, 0) + 1
    if attempt := find(who, Abstinence, name):
        table.end(who, attempt)
        table.log(f"{who}'s attempt to quit {name} is over", secret=attempt.secret)
    if addiction := find(who, Addiction, name):
        addiction.restart_clean_time(table)
        return
    if not addictive or not _succumbs(table, who, name):
        return
    if table.confirm(f"{who} would become addicted to {name}. Does the player agree?", False):
        become_addicted(table, who, name)
    else:
        table.log(f"{who} does not become addicted to {name}, by the player's choice", secret=True)


def _succumbs(table: Table, who: Hero, name: str) -> bool:
    within_days, daily_modifier, binge = timeline(table, name)
    uses, gap = who.sheet.uses_today[name], who.sheet.days_since_use.get(name)
    if uses >= binge:
        return True
    if uses > 1 or gap is None or gap > within_days:
        return False
    modifiers = {"for daily use": daily_modifier} if gap == 1 else {}
    return not saves(table, who, "physical", f"against addiction to {name}", modifiers)


def lay_to_rest(table: Table, who: Hero) -> None:
    """The dead have no timers, so the sheet remembers their addictions."""
    for addiction in who.effects_of(Addiction):
        deadline = find(who, Deadline, addiction.substance)
        habit = OldHabit(
            substance=addiction.substance,
            doses=addiction.doses,
            needs_partner=addiction.needs_partner,
            partner=addiction.partner,
            locked=addiction.locked,
            secret=addiction.secret,
            save_in=addiction.due_in(table.now) or _month(table),
            deadline_in=deadline.ends_in(table.now) if deadline else None,
        )
        who.sheet.old_habits.append(habit)


def _resume(table: Table, who: Hero, old: OldHabit) -> None:
    addiction = Addiction(
        old.substance,
        old.doses,
        old.needs_partner,
        old.partner,
        locked=old.locked,
        secret=old.secret,
    )
    table.start(who, addiction, after=old.save_in, every=_month(table))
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
        if addiction := find(who, Addiction, effect.substance):
            effect.secret = effect.secret or addiction.secret
        else:
            table.end(who, effect)
