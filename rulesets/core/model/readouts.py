"""What a game reports about a character, as data. Each screen decides how it looks.

`str` gives each one as a plain line, and a plain string is a read-out too.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ..values.text import figure, signed


class Gauge(NamedTuple):
    """An amount, as `value` out of `full`. A `ceiling` between them makes it a two-part gauge."""

    label: str
    value: int
    full: int
    ceiling: int | None = None

    @property
    def share(self) -> float:
        return min(1, max(0, self.value / self.full)) if self.full > 0 else 0

    def __str__(self) -> str:
        return f"{self.label} {figure(self.value)}/{self.full}"


class Sum(NamedTuple):
    """A figure and where it comes from: `STA 30 = 45 − 15 wounds`. Terms of 0 are left out."""

    label: str
    start: int
    terms: Mapping[str, int]
    start_label: str = ""
    floor: int | None = None  # the figure shows no lower than this

    @property
    def value(self) -> int:
        total = self.start + sum(self.terms.values())
        return total if self.floor is None else max(self.floor, total)

    @property
    def working(self) -> str:
        """The right-hand side, or nothing if no term changes the start."""
        steps = [
            f"{'+' if points > 0 else '−'} {abs(points)} {cause}"
            for cause, points in self.terms.items()
            if points
        ]
        start = f"{figure(self.start)} {self.start_label}".rstrip()
        return " ".join([start, *steps]) if steps else ""

    def __str__(self) -> str:
        reading = f"{self.label} {figure(self.value)}"
        return f"{reading} = {self.working}" if self.working else reading


class Scores(NamedTuple):
    """Figures that belong side by side: `STR 45  STA 30`."""

    values: Mapping[str, int | str]

    def __str__(self) -> str:
        return "  ".join(
            f"{label} {value if isinstance(value, str) else figure(value)}"
            for label, value in self.values.items()
        )


class Modifier(NamedTuple):
    """A bonus or penalty that is in force: `−10 to all tests: fatigue`."""

    points: int
    applies_to: str
    cause: str

    def __str__(self) -> str:
        return f"{signed(self.points)} to {self.applies_to}: {self.cause}"


class Facts(NamedTuple):
    """Short facts about one thing: `skeinsuit: 38 points left · 1 kg`. Empty ones are left out."""

    label: str
    facts: tuple[str, ...]

    def __str__(self) -> str:
        said = " · ".join(filter(None, self.facts))
        if self.label and said:
            return f"{self.label}: {said}"
        return self.label or said


Readout = Gauge | Sum | Scores | Modifier | Facts | str


class Shield(NamedTuple):
    """Radiation is multiplied by `factor`; then `stops` rad come off each hour, or each burst."""

    label: str
    stops: Fraction = Fraction(0)
    burst: Fraction | None = None  # if it stops a different amount of a burst
    factor: Fraction = Fraction(1)
