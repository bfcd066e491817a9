"""The neural paralyzer, which feigns death."""

from rulesets.core import Table

from ..effects import Medication
from ..sheet import Officer
from .death import die


class Paralysis(Medication, kw_only=True):
    """A neural paralyzer: a wait, then a coma that passes for death, then death."""

    on_tick = "brings a coma"
    on_expiry = "kills"

    secret: bool = True
    coma: bool = False

    def statuses(self) -> tuple[str, ...]:
        return ("coma", "unconscious") if self.coma else ()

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


def rouse(table: Table, patient: Officer) -> None:
    """End a neural paralyzer's coma, if there is one."""
    doses = paralyses(patient)
    if doses:
        table.end(patient, *doses)
        table.log(f"{patient} comes out of the coma")
