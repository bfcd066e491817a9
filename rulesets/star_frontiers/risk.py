"""The exposure check itself: the chart, then a sickness table. Every roll is secret."""

from fractions import Fraction
from math import floor

from rulesets.core import D100, Check, Effect, Shield, Table, figure, listing, percent, signed

from .charts import CHART, MODIFIERS, SICKNESS, ChartLine, Grade, SicknessRow, row_for
from .illness import Disease
from .poison import Drain
from .sheet import Hero, score, unhurt
from .sickness import afflict, roll_course

AVOID = Check()  # the chart's rolls have no automatic pass or failure

_AGAINST = {"death": "a fatal dose", "serious": "serious sickness", "mild": "mild sickness"}
_CELLS = {"at": "row", "latent": "latent chance"}


class Anarad(Effect):
    kind = "radioprotectant"
    on_expiry = "wears off"

    name: str
    stops: int

    @property
    def label(self) -> str:
        return self.name

    def shield(self) -> Shield:
        return Shield(self.name, Fraction(self.stops))

    def describe(self, table: Table, who: Hero) -> str:
        return f"stops {self.stops} rad an hour"


def roll_exposure(table: Table, who: Hero, stated: dict[str, int]) -> None:
    line = row_for(table.read(CHART).lines, who.rads)
    gist = "exposure checks, with stand-ins" if _has_stand_ins(table) else "exposure checks"
    with table.routine(f"{who}: {gist}"):
        ours = " (stand-in)" if "at" in line.stand_ins else ""
        said = f"{who}: exposure check on the {line.at} line{ours}, at {figure(who.rads)} rad"
        table.log(said, secret=True, tone="quiet")
        grade = next((grade for grade in line.risks if not _avoids(table, who, line, grade)), None)
        if not grade:
            return
        row = _sickness_row(table, who, grade, stated)
        sickness = roll_course(table, who, row.code, row.latent)
        sickness.incubation = table.seconds(row.onset, f"{who}'s onset")
    afflict(table, who, sickness)


def _has_stand_ins(table: Table) -> bool:
    tables = table.read(SICKNESS)
    rows = (*table.read(CHART).lines, *tables.mild, *tables.serious, *tables.death)
    return any(row.stand_ins for row in rows)


def _avoids(table: Table, who: Hero, line: ChartLine, grade: Grade) -> bool:
    multiplier, stamina = line.risks[grade], score(who, "sta")
    cell = f"× {figure(multiplier)}"
    if grade in line.stand_ins:
        cell += ", a stand-in"
    if not multiplier:
        table.log(f"{who} can't avoid {_AGAINST[grade]} (STA {cell})", secret=True)
        return False
    terms = {f"= {figure(stamina)} STA {cell}": floor(stamina * multiplier)}
    return table.check(AVOID, f"a roll against {_AGAINST[grade]}", who, terms, secret=True).passed


def _sickness_row(table: Table, who: Hero, grade: Grade, stated: dict[str, int]) -> SicknessRow:
    tables = table.read(SICKNESS)
    if grade == "death":
        row, how = row_for(tables.death, who.rads), "a fatal dose"
    else:
        rolled = table.roll(D100, f"{who} on the {grade} sickness table")
        modifiers = {label: n for label, n in (_modifiers(table, who) | stated).items() if n}
        total = rolled + sum(modifiers.values())
        row = row_for(tables.serious if grade == "serious" else tables.mild, total)
        how = f"{figure(total)} on the {grade} table"
        if modifiers:
            terms = " ".join(f"{signed(n)} {label}" for label, n in modifiers.items())
            ours = "; stand-ins" if table.read(MODIFIERS).stand_in else ""
            how += f" ({rolled} {terms}{ours})"
    cells = listing((_CELLS.get(cell, cell) for cell in row.stand_ins), "and")
    result = f"{row.code} (stand-in {cells})" if cells else row.code
    table.log(f"{who}: {how} gives {result}", secret=True)
    return row


def _modifiers(table: Table, who: Hero) -> dict[str, int]:
    known = table.read(MODIFIERS)
    ailing = who.effect(Drain) or who.effect(Disease)
    weakened = bool(ailing) or 2 * score(who, "sta") <= unhurt(who, "sta")
    return {
        "high dose": known.high_dose if who.rads >= known.high_dose_from else 0,
        "weakened": known.weakened if weakened else 0,
        **{drug.name: -drug.stops for drug in who.effects_of(Anarad)},
    }


def chances(table: Table, who: Hero, rads: Fraction) -> dict[Grade, Fraction]:
    """The chance that a check at this dose ends in each grade."""
    found, unharmed = {}, Fraction(1)
    for grade, multiplier in row_for(table.read(CHART).lines, rads).risks.items():
        avoids = AVOID.chance(floor(score(who, "sta") * multiplier))
        found[grade] = unharmed * (1 - avoids)
        unharmed *= avoids
    return found


def odds(table: Table, who: Hero, rads: Fraction) -> str:
    words = (
        f"{percent(chance)} {'fatal' if grade == 'death' else grade}"
        for grade, chance in chances(table, who, rads).items()
        if chance
    )
    return ", ".join(words) or "no risk at this STA"
