"""Borrowed END, and the crash when it has to be paid back."""

from rulesets.core import Dice, Table, signed

from .endurance import cap, lose, save
from .sheet import Medication, Officer


class Stimulant(Medication):
    curr_given: int = 0
    max_given: int = 0
    save: int = 0
    crash: Dice | None = None
    crash_is_stun: bool = False

    def expire(self, table: Table, who: Officer) -> None:
        super().expire(table, who)
        how = f"as {self.name} wears off"
        if self.max_given:
            lose(table, who, self.max_given, how, lethal=True)
        if (stun := self.curr_given - self.max_given) > 0:
            lose(table, who, stun, how, lethal=False)
        cap(who)
        if self.crash and not save(table, who, f"the save after {self.name}", drug=self.save):
            points = max(0, table.roll(self.crash, f"the crash from {self.name}", who))
            lose(table, who, points, "from the crash", lethal=not self.crash_is_stun)

    def describe(self, table: Table, who: Officer) -> str:
        then = f"then −{self.curr_given} {'MAX and CURR' if self.max_given else 'CURR'}"
        if not self.crash:
            return f"{self.note} · {then}" if self.note else then
        roll = f"save {signed(self.save)}" if self.save else "save"
        return f"{then}; {roll} or {self.crash}"


def max_lent(who: Officer) -> int:
    return sum(dose.max_given for dose in who.effects_of(Stimulant))
