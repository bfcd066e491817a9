"""Drugs. Each is a set of figures in the catalogue, so house rules can mix new ones."""

import re
from typing import Annotated, Literal

from rulesets.core import (
    KIT,
    Catalogue,
    Check,
    Condition,
    Dice,
    Duration,
    Effect,
    Entry,
    Refused,
    Table,
    action,
    one_of,
)

from .addiction import use
from .health import Dying, add_strain, mend, require_room_for
from .medic import WhichPoison, attendant, poisons_meant
from .poison import Treatable
from .sheet import UNTRAINED, Boost, Count, Hero, Positive, score

CURE = Check(Dice("d6"), over=True)
_INFECTION = re.compile(r"\binfect", re.IGNORECASE)  # "infected wound", but not "disinfected"


class Drug(Entry, frozen=True, kw_only=True, omit_defaults=True):
    """docs/swn.md describes each field."""

    skill: int = UNTRAINED
    skill_per_dose: Count = 0
    strain: Count = 0
    addictive: bool = True
    helps_dying: bool = True

    heals: Dice | None = None
    adds_skill: bool = False
    onset: Duration | None = None
    cures: Literal["poison", "infection"] | None = None
    cures_on: Positive = 1

    lasts: Duration | None = None
    lasts_per_skill: Duration | None = None
    extra_hp: Count = 0
    skill_bonus: int = 0
    damage_factor: Count = 1
    even_rounds: bool = False

    strain_after: Count = 0
    out_after: Duration | None = None
    out_at_max_strain: Duration | None = None
    immune_after: Duration | None = None

    def __post_init__(self) -> None:
        during = self.extra_hp or self.skill_bonus or self.even_rounds or self.damage_factor != 1
        after = self.strain_after or self.out_after or self.out_at_max_strain or self.immune_after
        if (during or after or self.lasts_per_skill) and not self.lasts:
            raise ValueError('Say how long it lasts, such as lasts = "10m"')
        if (self.onset or self.adds_skill) and not self.heals:
            raise ValueError('onset and adds_skill are for healing: add heals = "1d8"')

    def skill_needed(self, patient: Hero, name: str) -> int:
        return self.skill + self.skill_per_dose * patient.sheet.uses_today.get(name, 0)

    def healing_bonus(self, skill: int) -> int:
        return skill if self.adds_skill else 0


def _trial(name: str, drug: Drug) -> str:
    ailment = "poison Dax venom lethal nosave" if drug.cures == "poison" else "damage Dax 3"
    return f"set Doc heal=4; stock Doc {name} 1; {ailment}; give Dax {name}"


DRUGS = Catalogue("drugs", dict[str, Drug], _trial)


def supplies(table: Table) -> dict[str, object]:
    return {**dict.fromkeys([*table.read(KIT), "patch", "medkit"]), **table.read(DRUGS)}


class Healing(Effect):
    """A healing drug that has yet to act."""

    kind = "drug"
    on_tick = "heals"

    name: str
    heals: Dice
    bonus: int = 0

    @property
    def label(self) -> str:
        return self.name

    def tick(self, table: Table, who: Hero) -> None:
        table.end(who, self)
        if who.effect(Dying):
            table.log(f"{who} is dying, so {self.name} does nothing")
        else:
            _heal(table, who, self.name, self.heals, self.bonus)

    def describe(self, table: Table, who: Hero) -> str:
        wait = table.calendar.span(self.due_in(table.now) or 0)
        return f"heals {with_bonus(self.heals, self.bonus)} in {wait}"


class Drugged(Boost):
    """A dose at work. It keeps its own figures, since its bearer may leave for another table."""

    kind = "drug"
    on_expiry = "wears off"

    name: str
    drug: Drug

    @property
    def label(self) -> str:
        return self.name

    @property
    def extra_hp(self) -> int:
        return 0 if self.hp_spent else self.drug.extra_hp

    @property
    def skill_bonus(self) -> int:
        return self.drug.skill_bonus

    @property
    def damage_factor(self) -> int:
        return self.drug.damage_factor

    def allows_turn(self, table: Table) -> bool:
        return not self.drug.even_rounds or table.round % 2 == 0

    def expire(self, table: Table, who: Hero) -> None:
        drug, room = self.drug, max(0, score(who, "con") - who.sheet.system_strain)
        table.log(f"{who}: {self.name} wears off")
        add_strain(table, who, min(room, drug.strain_after), self.name)
        if drug.out_at_max_strain and drug.strain_after >= room:
            self._knock_out(table, who, drug.out_at_max_strain)
        if drug.out_after:
            self._knock_out(table, who, drug.out_after)
        if drug.immune_after:
            table.cool_down(who, self.name, table.seconds(drug.immune_after, "the immunity"))

    def _knock_out(self, table: Table, who: Hero, duration: Duration) -> None:
        crash = Condition(f"{self.name} crash", ("unconscious",), "out cold", secret=self.secret)
        table.start(who, crash, lasts=table.seconds(duration, f"the {crash.name}", who))

    def describe(self, table: Table, who: Hero) -> str:
        spent = self.hp_spent and self.drug.extra_hp
        return f"its HP are used up · {self.drug.note}" if spent else self.drug.note


def with_bonus(dice: Dice, bonus: int) -> str:
    return f"{dice}{bonus:+}" if bonus else str(dice)


def infections(who: Hero) -> list[Effect]:
    """The game has no rules for disease, so an infection is any GM's effect that is called one."""
    return [
        effect
        for effect in who.effects
        if _INFECTION.search(effect.label) and effect.kind in ("effect", "condition")
    ]


def _heal(table: Table, who: Hero, name: str, dice: Dice, bonus: int) -> None:
    if not who.sheet.wounds:
        table.log(f"{who} is unhurt, so {name} heals nothing")
        return
    rolled = table.roll(Dice(with_bonus(dice, bonus)), name, who)
    mend(table, who, rolled, f"from {name}")


def _cure_infection(table: Table, patient: Hero, name: str, drug: Drug) -> None:
    if table.check(CURE, f"the roll for {name} to cure", patient, {name: drug.cures_on}):
        for infection in infections(patient)[:1]:
            table.end(patient, infection)
            table.log(f"{patient}: {infection.label} is cured", secret=infection.secret)


def _take_effect(table: Table, patient: Hero, name: str, drug: Drug, skill: int) -> None:
    add_strain(table, patient, drug.strain, name)
    if drug.cures == "infection":
        _cure_infection(table, patient, name, drug)
    if drug.heals and drug.onset:
        healing = Healing(name, drug.heals, drug.healing_bonus(skill))
        table.start(patient, healing, after=table.seconds(drug.onset, f"the onset of {name}"))
        said = f"{patient}: {name} {healing.describe(table, patient)}"
        _tell_of(table, healing, said, timeless=f"{patient}: {name} has yet to act")
    elif drug.heals:
        _heal(table, patient, name, drug.heals, drug.healing_bonus(skill))
    if drug.lasts:
        lasts = table.seconds(drug.lasts, name)
        if drug.lasts_per_skill:
            lasts += max(0, skill) * table.seconds(drug.lasts_per_skill, name)
        dose = table.start(patient, Drugged(name, drug), lasts=lasts)
        note = f": {drug.note}" if drug.note else ""
        said = f"{patient} is on {name} for {table.calendar.span(lasts)}{note}"
        _tell_of(table, dose, said, timeless=f"{patient} is on {name}{note}")


def _tell_of(table: Table, dose: Effect, said: str, *, timeless: str) -> None:
    """The players get the `timeless` wording if the GM rolled how long it takes."""
    table.log(said, secret=dose.secret_length, public="" if dose.secret else timeless)


def _require_fit(table: Table, patient: Hero, name: str, drug: Drug) -> None:
    if patient.effect(Dying) and not drug.helps_dying:
        table.refuse(f"{name} can't help the dying. First: stabilize {patient.number}")
    if immunity := patient.cooldown(name):
        table.refuse(f"{patient} is immune to {name} for {table.time_left(immunity)}.")
    require_room_for(table, patient, drug.strain, name)


def _giver(table: Table, patient: Hero, named: Hero | None, name: str, drug: Drug) -> Hero:
    needed = drug.skill_needed(patient, name)

    def able(who: Hero) -> int | None:
        return who.sheet.heal if who.sheet.heal >= needed and who.kit.get(name) else None

    medic = attendant(table, patient, named, able, carrying=name)
    if medic.sheet.heal < needed:
        again = f" after {patient}'s doses today" if needed > drug.skill else ""
        has = f"has Heal {medic.sheet.heal}" if medic.sheet.heal > UNTRAINED else "is untrained"
        table.refuse(f"{name} needs Heal {needed}{again}, and {medic} {has}. Name a better medic.")
    return medic


@action(group="Medic", example="give Dax lift medic=Doc", given="damage Dax 3")
def give(
    table: Table,
    patient: Hero,
    drug: Annotated[str, one_of(DRUGS, "drug")],
    poison: WhichPoison = "",
    *,
    medic: Hero | None = None,
) -> None:
    """Give a drug from a medic's kit. It counts as a use, which can lead to addiction."""
    entry = table.read(DRUGS)[drug]
    target: Treatable | None = None
    if entry.cures == "poison":
        target = poisons_meant(patient, poison)[0]
    elif poison:
        raise Refused(f"{drug} takes no {poison}. Type just: give {patient.number} {drug}")
    else:
        table.require_alive(patient)
    _require_fit(table, patient, drug, entry)
    medic = _giver(table, patient, medic, drug, entry)
    table.spend(medic, drug)
    table.log(f"{medic} gives {patient} {drug}{entry.mark}")
    if target:
        target.undo(table, patient)
    _take_effect(table, patient, drug, entry, medic.sheet.heal)
    use(table, patient, drug, addictive=entry.addictive)
