"""Drugs. An entry's `does` names its procedure, so house rules can add drugs of each kind."""

from typing import Annotated, Literal

from rulesets.core import (
    Catalogue,
    Condition,
    Dice,
    Duration,
    Effect,
    Entry,
    Table,
    action,
    figure,
    one_of,
    plural,
)

from ..sheet import Acolyte, Influence, bonus, is_numb

_CRASH_HITS = ("s", "t", "ag")


class Drug(Entry, frozen=True, kw_only=True):
    does: Literal["purge", "stimulate", "note"]
    rounds: Dice | None = None  # of the stun after a purge, or of a stimulant's work
    crash: int = 0
    lasts: Duration = Duration("1h")  # a stimulant's crash, or a note

    def __post_init__(self) -> None:
        if self.does == "stimulate" and not self.rounds:
            raise ValueError('A drug that stimulates needs rounds, such as "3d10"')


DRUGS = Catalogue("drugs", dict[str, Drug], "stock Doc {} 1; give Dax {}")


class Drugged(Influence):
    """A drug at work. By itself it is a timer with a note."""

    kind = "drug"
    on_expiry = "wears off"

    name: str
    note: str = ""

    @property
    def label(self) -> str:
        return self.name

    def describe(self, table: Table, who: Acolyte) -> str:
        return self.note


class Crash(Drugged):
    penalty: int = 0

    def modifies(self, characteristic: str) -> int:
        return self.penalty if characteristic in _CRASH_HITS else 0

    def describe(self, table: Table, who: Acolyte) -> str:
        return f"{figure(self.penalty)} to S, T and Ag tests"


class Stimulant(Drugged):
    crash: int = 0
    crash_lasts: Duration = Duration("1h")

    def numbs(self) -> bool:
        return True

    def expire(self, table: Table, who: Acolyte) -> None:
        said = f"{who}: {self.label} wears off"
        if not self.crash:
            table.log(said)
            return
        crash = Crash(f"{self.name} crash", penalty=self.crash, secret=self.secret)
        table.end(who, *(old for old in who.effects_of(Crash) if old.name == crash.name))
        table.start(who, crash, lasts=table.seconds(self.crash_lasts, crash.name))
        said += f", leaving {crash.describe(table, who)}"
        table.log(
            f"{said} for {table.time_left(crash)}",
            secret=crash.secret_length,
            public="" if crash.secret else said,
        )

    def describe(self, table: Table, who: Acolyte) -> str:
        return "no stun, no penalty from damage"


def purgeable(who: Acolyte) -> list[Influence]:
    return [influence for influence in who.effects_of(Influence) if influence.yields_to_detox()]


def stuns_on(who: Acolyte) -> list[Effect]:
    return [effect for effect in who.effects if "stunned" in effect.statuses()]


def _purge(table: Table, patient: Acolyte, name: str, drug: Drug) -> None:
    for influence in purgeable(patient):
        table.end(patient, influence)
        table.log(f"{patient}: {influence.label} is purged", secret=influence.secret)
    for influence in patient.effects_of(Influence):
        table.log(f"{patient}: {name} does nothing for {influence.label}", secret=True)
    if not drug.rounds:
        return
    rolled, toughness = table.roll(drug.rounds, f"the {name} stun", patient), bonus(patient, "t")
    rounds = max(0, rolled - toughness)
    said = f"{patient} reels for {plural(rounds, 'round')}"
    table.log(f"{said} ({rolled} − {toughness} Toughness Bonus)")
    if rounds:
        stun = Condition(f"{name} stun", ("stunned",))
        table.start(patient, stun, rounds=rounds, secret_length=not patient.is_player)


def _stimulate(table: Table, patient: Acolyte, name: str, drug: Drug) -> None:
    rounds = max(1, table.roll(drug.rounds or Dice(1), f"rounds of {name}", patient))
    table.end(patient, *(old for old in patient.effects_of(Stimulant) if old.name == name))
    dose = Stimulant(name, crash=drug.crash, crash_lasts=drug.lasts)
    table.start(patient, dose, rounds=rounds, secret_length=not patient.is_player)
    table.log(f"{patient} ignores stuns and damage for {plural(rounds, 'round')}")


def _note(table: Table, patient: Acolyte, name: str, drug: Drug) -> None:
    table.start(patient, Drugged(name, drug.note), lasts=table.seconds(drug.lasts, name))


_PROCEDURES = {"purge": _purge, "stimulate": _stimulate, "note": _note}


@action(group="Medic", example="give Dax de-tox medic=Doc", given="poison Dax lethal speed=swift")
def give(
    table: Table,
    patient: Acolyte,
    drug: Annotated[str, one_of(DRUGS, "drug")],
    *,
    medic: Acolyte | None = None,
) -> None:
    """Give a drug from a medic's kit.

    De-Tox ends every poison and drug, and stuns. Stimm keeps off stuns and the penalties of
    damage for 3d10 rounds; then Strength, Toughness and Agility tests are at -20 for an hour.
    """
    table.require_alive(patient)
    medic, entry = table.medic(patient, medic, carrying=drug), table.read(DRUGS)[drug]
    table.spend(medic, drug)
    table.log(f"{medic} gives {patient} {drug}{entry.mark}")
    _PROCEDURES[entry.does](table, patient, drug, entry)


def settle(table: Table, who: Acolyte) -> None:
    if is_numb(who):
        for stun in stuns_on(who):
            table.end(who, stun)
            table.log(f"{who} shakes off {stun.label}", secret=stun.secret)
