"""Infections, which drain Stamina, and diseases, which hinder and may kill."""

import re
from collections.abc import Iterator
from typing import Annotated

from rulesets.core import Kind, Notation, Refused, Table, action, quoted

from ..sheet import PERIOD, Ailment, Hero, shrugs_off
from ..stamina import Loss
from .drains import SIGNS, Code, Drain


class Infection(Drain):
    kind = "infection"

    def statuses(self) -> tuple[str]:
        return ("sick",)

    def sap(self, who: Hero, loss: int) -> None:
        who.sheet.infection += loss

    def symptoms(self, table: Table, who: Hero) -> Iterator[str]:
        if self.taken:
            yield table.read(SIGNS)["infection"]


def _infection(table: Table, typed: str) -> Code:
    try:
        code = Code(typed)
    except Refused:
        raise Refused(f"{quoted(typed)} is not an infection. Try S6/D8.") from None
    if code.ability != "sta":
        raise Refused("An infection takes only STA. Try S6/D8, or use poison.")
    return code


@action(group="Poison", example="infect Dax S6/D8", secret=True)
def infect(
    table: Table, who: Hero, code: Annotated[Code, Kind(_infection, "S6/D8", spaced=True)]
) -> None:
    """Start an infection. S6/D8 takes 6 STA every 10 hours, 8 times."""
    table.require_alive(who)
    if shrugs_off(table, who, "an infection"):
        return
    Infection(code).begin(table, who)
    table.log(f"{who} has an infection: {code}")


class Course(Notation):
    """A disease's `penalty`, for so many `periods`; then it kills if it is `fatal`."""

    def __init__(self, text: str) -> None:
        code = "".join(text.upper().replace("−", "-").split())
        match = re.fullmatch(r"-?([0-9]{1,3})/?D([1-9][0-9]{0,3})(!?)", code)
        if not match:
            raise Refused(f"{quoted(text)} is not a disease. Try -10/D10, or -10/D10! if it kills.")
        self.penalty, self.periods, self.fatal = -int(match[1]), int(match[2]), bool(match[3])
        super().__init__(f"{self.penalty}/D{self.periods}{match[3]}")


class Disease(Ailment, Loss):
    kind = "disease"
    on_expiry = "has run its course"

    course: Course

    @property
    def label(self) -> str:
        return self.course.text

    def statuses(self) -> tuple[str]:
        return ("sick",)

    def penalty(self, table: Table) -> int:
        return self.course.penalty

    def expire(self, table: Table, who: Hero) -> None:
        if self.course.fatal:
            table.kill(who, f"disease {self.label}")
        else:
            table.log(f"{who}: {self.label} has run its course")

    def describe(self, table: Table, who: Hero) -> str:
        said = f"−{-self.course.penalty} to all checks"
        return f"{said} · kills at its end" if self.course.fatal else said

    def symptoms(self, table: Table, who: Hero) -> Iterator[str]:
        yield table.read(SIGNS)["disease"]


_COURSE = Kind(lambda table, typed: Course(typed), "-10/D10, with ! if it kills", spaced=True)


@action(group="Poison", example="disease Dax -10/D10!", secret=True)
def disease(table: Table, who: Hero, code: Annotated[Course, _COURSE]) -> None:
    """Start a disease. -10/D10 is -10 to all checks for 10 periods of 10 hours; ! then kills."""
    table.require_alive(who)
    if shrugs_off(table, who, "a disease"):
        return
    table.start(who, Disease(code), lasts=code.periods * PERIOD)
    table.log(f"{who} has a disease: {code}")
