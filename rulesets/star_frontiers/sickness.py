"""Radiation sickness, from its onset to death or its latent effects."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from rulesets.core import HOUR, Check, Effect, Kind, Table, action, figure, listing, percent

from .charts import MARKS, SICKNESS, SYMPTOMS, Mark, Relief, SicknessCode
from .gear import worn
from .recovery import hospital_bonus
from .sheet import ABILITIES, DAY, PERCENTILE, Ailment, Hero, lasting, race, score
from .stamina import Loss

STEP = 5  # the penalty at onset, and what each further hour adds

_ESCAPE = Check(over=True)


class RadiationSickness(Ailment, Loss, kw_only=True):
    kind = "radiation sickness"
    on_tick = "takes hold"
    on_expiry = "has run its course"
    penalties_add_up = False

    secret_length: bool = True
    intensity: int
    days: int
    days_are_secret: bool = True  # the GM rolled them
    mark: Mark = ""
    brief: int = 0  # the seconds that it lasts at R0
    incubation: int = 0  # seconds before onset
    latent: int = 0
    felt: int | None = None  # how far the penalty has risen; None until the bearer is sick
    treated: dict[str, int] = {}  # each treatment so far, with its bonus against death
    reprieved: bool = False  # a treatment has turned `!` into a check
    provisional: bool = False  # it came of today's rolls, which may yet be read as worse

    @property
    def label(self) -> str:
        return f"S{self.intensity}/R{self.days}{self.mark}"

    @property
    def public_label(self) -> str:
        return f"S{self.intensity}/R?{self.mark}" if self.days_are_secret else self.label

    @property
    def gravity(self) -> tuple[bool, int, int]:
        return self.is_certain_death, MARKS.index(self.mark), self.intensity

    @property
    def is_real(self) -> bool:
        """S0 is no sickness, unless it can kill."""
        return bool(self.intensity or self.mark)

    @property
    def length(self) -> int:
        return (self.days * DAY or self.brief) if self.is_real else 0

    @property
    def calls_a_check(self) -> bool:
        return self.mark == "*" or self.reprieved

    @property
    def is_certain_death(self) -> bool:
        return self.mark == "!" and not self.reprieved

    def since_onset(self, now: int) -> int:
        """Negative before it."""
        return self.age(now) - self.incubation

    def statuses(self) -> tuple[str, ...]:
        return () if self.felt is None else ("sick",)

    def penalty(self, table: Table) -> int:
        return -min(self.felt or 0, self.intensity)

    def tick(self, table: Table, who: Hero) -> None:
        risen = STEP * (1 + self.since_onset(table.now) // HOUR)
        self.felt = min(self.intensity, max(risen, self.felt or 0))
        if self.felt == self.intensity:
            self.due = self.every = None
        self.report(table, who)

    def report(self, table: Table, who: Hero) -> None:
        signs = listing(self.symptoms(table, who), "and")
        said = f"{who}: {self.label} gives {figure(self.penalty(table))} to checks"
        if signs:
            said += f"; shows {signs} (stand-in)"
        table.log(said, secret=True, gist=f"{who}: {self.label} worsens by the hour")
        if signs:
            table.tell_players(f"{who} shows {signs}", gist=f"{who} grows worse")

    def symptoms(self, table: Table, who: Hero) -> tuple[str, ...]:
        if self.felt is None:
            return ()
        signs = table.read(SYMPTOMS)
        return signs.get(race(who), signs["other"])[: max(1, -self.penalty(table) // STEP)]

    def relieve(self, name: str, relief: Relief) -> None:
        self.intensity, self.days = relief.cut(self.intensity), relief.cut(self.days)
        self.latent = max(0, self.latent - relief.latent)
        self.treated[name] = relief.star if self.mark == "*" else relief.fatal or 0
        self.reprieved |= self.mark == "!" and relief.fatal is not None

    def measure_r0(self, table: Table, who: Hero) -> None:
        if self.is_real and not self.length:
            why = f"how long {who}'s R0 lasts (stand-in)"
            self.brief = table.seconds(table.read(SICKNESS).r0_lasts, why)
            self.secret_length = True

    def death_bonuses(self, table: Table, who: Hero) -> dict[str, int]:
        if not self.calls_a_check:
            return {}
        return self.treated | {"hospital": hospital_bonus(table, who)}

    def death_terms(self, table: Table, who: Hero) -> dict[str, int]:
        return {"STA": score(who, "sta"), **self.death_bonuses(table, who)}

    def survival(self, table: Table, who: Hero) -> Fraction:
        return PERCENTILE.chance(PERCENTILE.target(self.death_terms(table, who)))

    def expire(self, table: Table, who: Hero) -> None:
        why = f"a STA check to survive {self.label}"
        if self.is_certain_death or (
            self.calls_a_check
            and not table.check(PERCENTILE, why, who, self.death_terms(table, who))
        ):
            table.kill(who, f"{self.kind} {self.label}")
            return
        table.log(f"{who}: {self.label} has run its course")
        # A latent effect kills nobody, and picking one would cost a forecast its exact odds.
        if self.latent > 0:
            self._roll_latent(table, who)

    def _roll_latent(self, table: Table, who: Hero) -> None:
        terms = {f"to beat a {self.latent}% chance": self.latent + 1}
        if escape := table.check(_ESCAPE, "a roll against latent effects", who, terms, secret=True):
            return
        effects = table.read(SICKNESS).latent_effects
        name = effects[(escape.roll - 1) % len(effects)]
        table.start(who, LatentEffect(name, self.latent - escape.roll, list(self.treated)))
        table.log(f"{who} has a latent effect: {name} (picked by a stand-in)", secret=True)

    def describe(self, table: Table, who: Hero) -> str:
        if (ahead := -self.since_onset(table.now)) > 0:
            now = f"onset in {table.calendar.span(ahead)}"
        else:
            rising = ", rising" if -self.penalty(table) < self.intensity else ""
            now = f"{figure(self.penalty(table))} to checks{rising}"
        if self.calls_a_check:
            return f"{now} · {percent(self.survival(table, who))} to survive"
        return f"{now} · kills at its end" if self.is_certain_death else now


class LatentEffect(Ailment):
    """Lasting harm, for the GM to weave into the story."""

    kind = "latent effect"
    is_lasting = True

    name: str
    margin: int  # by which the roll fell within the chance, so that a later treatment can undo it
    treated: list[str] = []

    @property
    def label(self) -> str:
        return self.name

    def describe(self, table: Table, who: Hero) -> str:
        return "a lasting effect of radiation"


class Collapse(Loss, kw_only=True):
    """Unconsciousness from an ability that the sickness holds below 0."""

    kind = "collapse"
    on_tick = "costs a point for good"

    secret: bool = True

    def statuses(self) -> tuple[str]:
        return ("unconscious",)

    def tick(self, table: Table, who: Hero) -> None:
        for ability in list(overwhelmed(table, who)):
            if lasting(who, ability) > 1:
                before = score(who, ability)
                who.sheet.withered[ability] = who.sheet.withered.get(ability, 0) + 1
                wording = f"loses {{}} {ability.upper()} for good"
                table.tally(who, wording, 1, (before, before - 1), public=wording)

    def describe(self, table: Table, who: Hero) -> str:
        return f"−1 {' '.join(overwhelmed(table, who)).upper()} a day, for good"


def gravest(who: Hero) -> RadiationSickness | None:
    return max(who.effects_of(RadiationSickness), key=lambda each: each.gravity, default=None)


def overwhelmed(table: Table, who: Hero) -> Iterator[str]:
    penalty = min((each.penalty(table) for each in who.effects_of(RadiationSickness)), default=0)
    if penalty:
        yield from (a for a in ABILITIES if a != "sta" and score(who, a) + penalty < 0)


def settle(table: Table, who: Hero) -> None:
    table.keep(who, Collapse, when=any(overwhelmed(table, who)), every=DAY)


class LastDose(Effect, kw_only=True):
    """Its age is the time since radiation last got through, which some treatments depend on."""

    kind = "last dose"
    listed = False

    secret: bool = True
    ongoing: bool = False


def note_dose(table: Table, who: Hero) -> None:
    table.end(who, who.effect(LastDose))
    table.start(who, LastDose(ongoing=bool(who.rate)))


def roll_course(table: Table, who: Hero, code: SicknessCode, latent: int = 0) -> RadiationSickness:
    """A sickness yet to start, with its dice rolled and any implant's relief applied."""
    days = table.roll(code.days, f"the days of {who}'s sickness")
    sickness = RadiationSickness(intensity=code.intensity, days=days, mark=code.mark, latent=latent)
    sickness.days_are_secret = sickness.secret_length = bool(code.days.pools)
    for name, item in worn(table, who):
        if item.relief:
            before = sickness.label
            sickness.relieve(name, item.relief)
            table.log(f"{who}'s {name} eases {before} to {sickness.label}", secret=True)
    sickness.measure_r0(table, who)
    return sickness


def afflict(table: Table, who: Hero, sickness: RadiationSickness) -> bool:
    """Start a sickness, unless it amounts to nothing."""
    if not sickness.is_real:
        table.log(f"{who} does not fall ill: S0 is no sickness", secret=True)
        return False
    wait = sickness.incubation
    table.start(
        who,
        sickness,
        after=wait,
        every=HOUR,
        lasts=wait + sickness.length,
        secret_length=sickness.secret_length or bool(wait),
    )
    onset = f", with onset in {table.calendar.span(wait)}" if wait else ""
    table.log(f"{who} has radiation sickness {sickness.label}{onset}", secret=True)
    return True


def supersede(
    table: Table, who: Hero, earlier: RadiationSickness, worse: RadiationSickness
) -> None:
    """The worse result takes the earlier's place, and brings no relief while it incubates."""
    table.end(who, earlier)
    table.log(f"{who}: {worse.label} replaces {earlier.label}", secret=True)
    if earlier.felt is not None:
        worse.felt = -earlier.penalty(table)
    if earlier.mark == "!":
        worse.ends = table.now + min(earlier.ends_in(table.now) or 0, worse.ends_in(table.now) or 0)


_CODE = Kind(lambda table, typed: SicknessCode(typed), "S10/R20, S15/R30*, S50/R0!", spaced=True)


@action(group="Radiation", example="sicken Dax S15/R30*", secret=True)
def sicken(table: Table, who: Hero, code: Annotated[SicknessCode, _CODE]) -> None:
    """Start a radiation sickness now, at its full penalty.

    S15/R30 is -15 to all checks for 30 days. At its end * calls a STA check, and ! kills. Two
    sicknesses each run to their own end; with force, this one replaces any other.
    """
    table.require_alive(who)
    note_dose(table, who)
    if table.forced:
        table.end(who, *who.effects_of(RadiationSickness))
    sickness = roll_course(table, who, code)
    if afflict(table, who, sickness):
        sickness.felt, sickness.due, sickness.every = sickness.intensity, None, None
        sickness.report(table, who)
