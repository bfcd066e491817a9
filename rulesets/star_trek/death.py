"""Dying, coma, death, and the window for revival."""

from fractions import Fraction

from rulesets.core import GEAR, Catalogue, Effect, Gear, Table, figure, plural

from .endurance import cap, curr_end, max_end, sap
from .sheet import ROUND, Bodily, Loss, Medication, Officer, score, unhurt


class Equipment(Gear, frozen=True, kw_only=True):
    slows: int = 1  # its wearer's bleeding, and all other loss that comes with time

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.slows < 1:
            raise ValueError("slows must be 1 or more")


EQUIPMENT = Catalogue(GEAR.name, dict[str, Equipment], GEAR.example)


class Drain(Effect, kw_only=True):
    """The point a round that the dying and the newly dead lose."""

    kind = "drain"
    outlasts_death = True
    on_tick = "takes 1 point"

    secret: bool = True

    def tick(self, table: Table, who: Officer) -> None:
        for attribute in failing_attributes(who):
            before = score(who, attribute)
            sap(who, attribute, 1)
            table.tally(who, f"loses {{}} {attribute.upper()}", 1, (before, before - 1))
        if is_sinking(who):
            before, wording = max_end(who), "loses {} MAX"
            who.sheet.max_lost += 1
            table.tally(who, wording, 1, (before, before - 1), public=wording * (not who.dead))

    def describe(self, table: Table, who: Officer) -> str:
        share = 1 if who.dead else Fraction(1, 4)
        left, name = min(
            (int(value + full * share) + 1, name) for name, value, full in vital_scores(who)
        )
        when = table.calendar.short_span((self.due_in(table.now) or 0) + (left - 1) * self.pace)
        return f"−1 {name} · {'past reviving' if who.dead else 'dead'} in {when}"

    @property
    def pace(self) -> int:
        return self.every or ROUND


class MortalWound(Loss):
    kind = "mortal wound"
    on_expiry = "kills"

    def expire(self, table: Table, who: Officer) -> None:
        die(table, who, "a mortal wound")

    def describe(self, table: Table, who: Officer) -> str:
        return "kills unless stabilised"


class Revivable(Effect, kw_only=True):
    """Secret, or its absence would tell the players that a death is feigned."""

    kind = "revivable"
    outlasts_death = True

    secret: bool = True

    def statuses(self) -> tuple[str]:
        return ("revivable",)

    def describe(self, table: Table, who: Officer) -> str:
        return f"dead for {plural(self.age(table.now) // ROUND, 'round')}: −1 to revive for each"


class Revived(Effect):
    """The rounds after a revival, in which nothing drains and a low MAX does not kill."""

    kind = "revived"
    on_expiry = "runs out"

    def expire(self, table: Table, who: Officer) -> None:
        if not shortfall(who):
            table.log(f"{who} has survived the revival")

    def describe(self, table: Table, who: Officer) -> str:
        for name, value, full in vital_scores(who):
            if 4 * value < -full:
                return f"dies again unless {name} gains {-(full // 4) - value}"
        return "nothing drains until this ends"


class Paralysis(Medication, kw_only=True):
    """A neural paralyzer: a wait, then a coma that passes for death, then death."""

    on_tick = "brings a coma"
    on_expiry = "kills"

    secret: bool = True
    coma: bool = False

    def statuses(self) -> tuple[str, ...]:
        return ("coma",) if self.coma else ()

    def disguise(self) -> tuple[str, ...]:
        return ("dead",) if self.coma else ()

    def tick(self, table: Table, who: Officer) -> None:
        self.coma = True

    def expire(self, table: Table, who: Officer) -> None:
        die(table, who, self.name)

    def describe(self, table: Table, who: Officer) -> str:
        if self.coma:
            return "seems dead · a stimulant ends it"
        return f"coma in {table.calendar.short_span(self.due_in(table.now) or 0)}"


def paralyses(who: Officer) -> list[Paralysis]:
    return [dose for dose in who.effects_of(Paralysis) if dose.coma]


def vital_scores(who: Officer) -> list[tuple[str, int, int]]:
    """Each score that can kill: its name, its value, and what it is measured against."""
    scores = [("MAX", max_end(who), who.sheet.endurance)]
    for attribute in who.sheet.poison:
        if attribute != "end":
            scores.append((attribute.upper(), score(who, attribute), unhurt(who, attribute)))
    return scores


def failing_attributes(who: Officer) -> list[str]:
    return [a for a in who.sheet.poison if a != "end" and 4 * score(who, a) < -unhurt(who, a)]


def shortfall(who: Officer) -> int:
    """The points that the worst score must gain to be out of death's range."""
    return max(0, *(-(full // 4) - value for _, value, full in vital_scores(who)))


def is_sinking(who: Officer) -> bool:
    return 4 * curr_end(who) < -who.sheet.endurance


def is_draining(who: Officer) -> bool:
    return not who.sheet.stable and (is_sinking(who) or bool(failing_attributes(who)))


def is_dying(who: Officer) -> bool:
    return is_draining(who) or who.effect(MortalWound) is not None


def in_coma(who: Officer) -> bool:
    return curr_end(who) < -who.sheet.endurance


def slowing(table: Table, who: Officer) -> int:
    return max(table.read(EQUIPMENT)[item].slows for item in who.gear) if who.gear else 1


def die(table: Table, who: Officer, cause: str) -> None:
    table.kill(who, cause)
    table.start(who, Revivable())


def settle(table: Table, who: Officer) -> None:
    sheet = who.sheet
    if not sheet.stable and in_coma(who) and (lost := max_end(who)) > 0:
        sheet.max_lost += lost
        table.tally(who, "loses {} MAX to the coma", lost, (lost, 0))
    if not who.dead:
        table.end(who, who.effect(Revivable))
    revived = who.effect(Revived)
    for name, value, full in vital_scores(who):
        if value < -full:
            _pass_beyond_help(table, who, f"{name} is {figure(value)}, below −{full}")
            return
        if 4 * value < -full and not (who.dead or revived):
            die(table, who, f"{name} is {figure(value)}, below −{figure(Fraction(full, 4))}")
    if who.dead and not who.effect(Revivable):
        _pass_beyond_help(table, who, "")
        return
    if not (who.dead or revived):
        sheet.revivals_tried = 0
    factor = slowing(table, who)
    table.keep(who, Drain, when=is_draining(who) and not revived, every=ROUND * factor)
    for effect in who.effects:
        if isinstance(effect, Bodily) and (effect.due or effect.ends):
            effect.suspend(table.now, who.dead)
        if isinstance(effect, Loss):
            effect.slow(table.now, factor)


def _pass_beyond_help(table: Table, who: Officer, cause: str) -> None:
    if who.dead and cause:
        table.log(f"{who} can no longer be revived: {cause}", secret=True, tone="alert")
    table.kill(who, cause)
    who.effects = []
    cap(who)
