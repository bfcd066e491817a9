"""What a game reports about a character, as data. The console decides how it looks."""

from fractions import Fraction
from typing import NamedTuple


class Gauge(NamedTuple):
    """Health, as `value` out of `full`. A `ceiling` between them makes it a two-part gauge."""

    label: str
    value: int
    full: int
    ceiling: int | None = None

    @property
    def share(self) -> float:
        return min(1, max(0, self.value / self.full)) if self.full > 0 else 0


class Shield(NamedTuple):
    """Radiation is multiplied by `factor`; then `stops` rad come off each hour, or each burst."""

    label: str
    stops: Fraction = Fraction(0)
    burst: Fraction | None = None  # if it stops a different amount of a burst
    factor: Fraction = Fraction(1)


class Treatment(NamedTuple):
    """An entry of the medic menu, which stands for `verb PATIENT arguments medic=MEDIC`.

    `need` is how much this patient needs it: 0 not at all, 100 to stay alive. The engine finds
    the chance, or the reason that it can't be done, by trying the command on a copy.
    """

    label: str
    verb: str
    arguments: str = ""
    does: str = ""
    need: int = 0
    group: str = ""
    supply: str = ""  # the item in the medic's kit whose doses are shown
    certain: bool = False  # its first check is a side effect, so it doesn't give the chance
