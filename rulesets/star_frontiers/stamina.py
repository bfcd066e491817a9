"""Losing Stamina, dying, and getting it back."""

from collections.abc import Iterator

from rulesets.core import HOUR, Catalogue, Effect, Entry, Table, plural

from .sheet import ABILITIES, DAY, TURN, Hero, sapped, score

DEAD_AT = -30
PARALYZING = ("str", "dex", "rs")


class Hospital(Entry, frozen=True, kw_only=True):
    heals: int
    day_price: int
    point_price: int
    bonus: int

    def __post_init__(self) -> None:
        if min(self.heals, self.day_price, self.point_price) < 0:
            raise ValueError("heals, day_price and point_price can't be negative")


HOSPITAL = Catalogue("hospital", Hospital)


def hospital_bonus(table: Table, patient: Hero) -> int:
    return table.read(HOSPITAL).bonus if patient.care == "hospital" else 0


class Loss(Effect):
    """An effect that takes points away, and so waits while Staydose holds."""


class Dying(Loss):
    kind = "dying"
    on_tick = "takes 1 STA"

    held: bool = False  # it has been suspended, so the fall is older than its age

    def tick(self, table: Table, who: Hero) -> None:
        before = score(who, "sta")
        who.sheet.wounds += 1
        table.tally(who, "loses {} while dying", 1, (before, before - 1))

    def describe(self, table: Table, who: Hero) -> str:
        return f"−1 at round's end · {plural(score(who, 'sta') - DEAD_AT, 'point')} from death"

    def milestones(self, table: Table, who: Hero) -> Iterator[tuple[int, str]]:
        later_ticks = score(who, "sta") - DEAD_AT - 1
        yield (self.due_in(table.now) or 0) + later_ticks * TURN, "alone would kill"


class Staydose(Effect):
    kind = "staydose"
    on_expiry = "wears off"

    def describe(self, table: Table, who: Hero) -> str:
        return "all loss is suspended"


class FreezeField(Effect):
    kind = "freeze field"
    on_expiry = "runs out"

    def describe(self, table: Table, who: Hero) -> str:
        return "all timers are suspended"


class Rest(Effect):
    kind = "rest"
    listed = False

    def tick(self, table: Table, who: Hero) -> None:
        for ability in ABILITIES:
            # A hospital heals Stamina by the day instead.
            if ability != "sta" or who.care != "hospital":
                recover(table, who, ability, 1, "by resting")

    def describe(self, table: Table, who: Hero) -> str:
        pace = f"1 point of each ability in {DAY // HOUR} h"
        return f"{'heals' if self.every else 'would heal'} {pace}"


class HospitalStay(Effect):
    kind = "hospital"
    listed = False

    def tick(self, table: Table, who: Hero) -> None:
        hospital = table.read(HOSPITAL)
        healed = 0 if is_dying(who) else recover(table, who, "sta", hospital.heals, "in hospital")
        charge = hospital.day_price + hospital.point_price * healed
        who.sheet.bill += charge
        table.tally(who, "is billed {} Cr by the hospital", charge)

    def describe(self, table: Table, who: Hero) -> str:
        return f"heals up to {table.read(HOSPITAL).heals} STA as each day ends"


def harm(table: Table, who: Hero, amount: int, source: str) -> None:
    before = score(who, "sta")
    who.sheet.wounds += amount
    if amount:
        who.sheet.operated = False
    wording = f"takes {{}} from {source}" if source else "takes {}"
    table.tally(who, wording, amount, (before, before - amount), public="takes {}")


def mend(table: Table, who: Hero, amount: int) -> None:
    if not recover(table, who, "sta", amount, ""):
        table.log(f"{who} regains no STA")


def recover(table: Table, who: Hero, ability: str, most: int, how: str) -> int:
    """Heal any loss, wounds before poison, and return the points healed."""
    before = score(who, ability)
    closed = close_wounds(who, most) if ability == "sta" else 0
    healed = closed + restore(who, ability, most - closed)
    if healed:
        wording = f"regains {{}} {ability.upper()} {how}".rstrip()
        table.tally(who, wording, healed, (before, before + healed))
    return healed


def close_wounds(who: Hero, most: int) -> int:
    closed = min(most, who.sheet.wounds)
    who.sheet.wounds -= closed
    if not who.sheet.wounds:
        who.sheet.operated = False
    return closed


def restore(who: Hero, ability: str, most: int) -> int:
    """Give back what poison, and then infection, took."""
    sheet, restored = who.sheet, min(most, sapped(who, ability))
    poison = sheet.poison.pop(ability, 0)
    if poison > restored:
        sheet.poison[ability] = poison - restored
    else:
        sheet.infection -= restored - poison
    return restored


def is_hurt(who: Hero) -> bool:
    return bool(who.sheet.wounds or who.sheet.poison or who.sheet.infection)


def is_suspended(who: Hero) -> bool:
    return bool(who.effect(Staydose) or who.effect(FreezeField))


def is_dying(who: Hero) -> bool:
    return score(who, "sta") < 0 and not is_suspended(who)


def statuses(table: Table, who: Hero) -> Iterator[str]:
    stamina = score(who, "sta")
    if stamina <= 0 or who.effect(FreezeField):
        yield "unconscious"
    if stamina < 0:
        yield "stable" if is_suspended(who) else "dying"
    for ability in who.sheet.poison:
        if ability != "sta" and score(who, ability) <= 0:
            yield "paralyzed" if ability in PARALYZING else "unconscious"


def settle(table: Table, who: Hero) -> None:
    stamina = score(who, "sta")
    if stamina <= DEAD_AT:
        table.kill(who, f"STA fell to −{-stamina}")
        return
    if stamina > 0:
        table.end(who, who.effect(Staydose), who.effect(FreezeField))
    resting = who.care != "active" and not is_dying(who)
    table.keep(who, Dying, when=stamina < 0, every=TURN)
    table.keep(who, Rest, when=is_hurt(who), every=DAY if resting else None)
    table.keep(who, HospitalStay, when=who.care == "hospital", every=None)
    if (stay := who.effect(HospitalStay)) and stay.due is None:
        stay.due = table.day_end


def hold_timers(table: Table, who: Hero) -> None:
    """Staydose stops every loss, and a freeze field every timer but its own."""
    suspended, frozen = is_suspended(who), who.effect(FreezeField)
    if suspended and (dying := who.effect(Dying)):
        dying.held = True
    for effect in who.effects:
        held = suspended and isinstance(effect, Loss)
        effect.suspend(table.now, held or (frozen is not None and effect is not frozen))
