"""The radiation tables, and the notation in them: `S15/R30*` is −15 for 30 days, then a check."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Literal, TypeVar

from msgspec import Struct

from rulesets.core import Catalogue, Dice, Duration, Entry, Notation, Refused, quoted

Grade = Literal["death", "serious", "mild"]
Mark = Literal["", "*", "!"]

MARKS: tuple[Mark, ...] = ("", "*", "!")  # from best to worst
_LONGEST = 3_600  # days
_CODE = re.compile(r"s([0-9]{1,3})/?r([-+0-9d]+)([*!]?)")


class SicknessCode(Notation):
    """A penalty of `intensity` for so many `days`. Then `*` calls a check, and `!` kills."""

    def __init__(self, text: str) -> None:
        malformed = Refused(
            f"{quoted(text)} is not a radiation sickness. Try S10/R20, S15/R30* or S40/R5+1d10!"
        )
        match = _CODE.fullmatch("".join(text.lower().split()))
        if not match:
            raise malformed
        try:
            self.days = Dice(match[2])
        except Refused:
            raise malformed from None
        if self.days.low < 0 or self.days.high > _LONGEST:
            raise Refused(f"R takes 0 to {_LONGEST:,} days. Try S10/R20 or S40/R5+1d10!")
        self.intensity, self.mark = int(match[1]), MARKS[MARKS.index(match[3])]
        super().__init__(f"S{self.intensity}/R{self.days}{self.mark}")

    @property
    def gravity(self) -> tuple[int, int, int]:
        return MARKS.index(self.mark), self.intensity, self.days.high

    def without_mark(self) -> "SicknessCode":
        return SicknessCode(self.text.removesuffix(self.mark))


class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A row applies from `at` up to the next row. `stand_ins` names the cells that are ours."""

    at: int
    stand_ins: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        unknown = set(self.stand_ins) - set(self.__struct_fields__)
        if unknown:
            raise ValueError(f"stand_ins names {min(unknown)}, which is not a cell of this row")


R = TypeVar("R", bound=Row)


def row_for(rows: Sequence[R], value: Fraction | int) -> R:
    """The last row that the value reaches, or else the first."""
    return next((row for row in reversed(rows) if row.at <= value), rows[0])


def _require_rising(name: str, rows: Sequence[Row]) -> None:
    if not rows or any(lower.at >= higher.at for lower, higher in pairwise(rows)):
        raise ValueError(f"{name} needs at least one row, and each `at` above the one before")


class ChartLine(Row, frozen=True, kw_only=True):
    """Current STA times a multiplier is the chance to avoid a grade. None is the chart's dash."""

    death: Fraction | None = None
    serious: Fraction | None = None
    mild: Fraction | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.at < 1 or any(multiplier < 0 for multiplier in self.risks.values()):
            raise ValueError("A line is at 1 rad or more, and its multipliers are 0 or more")

    @property
    def risks(self) -> dict[Grade, Fraction]:
        """The columns that apply, in the order in which they are rolled."""
        columns: dict[Grade, Fraction | None]
        columns = {"death": self.death, "serious": self.serious, "mild": self.mild}
        return {grade: cell for grade, cell in columns.items() if cell is not None}


class Chart(Entry, frozen=True, kw_only=True):
    lines: tuple[ChartLine, ...]

    def __post_init__(self) -> None:
        _require_rising("lines", self.lines)


class SicknessRow(Row, frozen=True, kw_only=True):
    code: SicknessCode
    onset: Duration
    latent: int = 0


class SicknessTables(Entry, frozen=True, kw_only=True):
    """`mild` and `serious` are read by a d100, and `death` by the total dose."""

    mild: tuple[SicknessRow, ...]
    serious: tuple[SicknessRow, ...]
    death: tuple[SicknessRow, ...]
    never_fatal_to: int  # rad in all
    overdose: SicknessRow  # from its `at` rad within a day, with no check
    kills_at_once: int  # rad in one burst
    r0_lasts: Duration
    latent_effects: tuple[str, ...]

    def __post_init__(self) -> None:
        for name in ("mild", "serious", "death"):
            _require_rising(name, getattr(self, name))
        if min(self.overdose.at, self.kills_at_once) < 1:
            raise ValueError("overdose's at, and kills_at_once, are 1 rad or more")
        if not self.latent_effects:
            raise ValueError('latent_effects needs at least one, such as "cancer"')


class SicknessModifiers(Entry, frozen=True, kw_only=True):
    """What is added to the d100 on a sickness table."""

    high_dose_from: int
    high_dose: int
    weakened: int
    type: dict[str, int]
    exposure: dict[str, int]


CHART = Catalogue("exposure_chart", Chart)
SICKNESS = Catalogue("sickness", SicknessTables)
MODIFIERS = Catalogue("sickness_modifiers", SicknessModifiers)
SYMPTOMS = Catalogue(
    "radiation_signs", dict[str, tuple[str, ...]], 'set Dax race="{}"; sicken Dax S30/R1'
)
