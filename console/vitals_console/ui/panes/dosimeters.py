"""Everyone's dose on the game's scale, and for one character what comes next."""

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice, pairwise

from rulesets.core import Table, figure
from rulesets.core.model.character import Anyone
from rulesets.core.table import radiation

from ..rows import BAD, DIM, GOOD, PLAIN, WARN, Row, joined, wrap
from ..widgets.frames import Window
from .context import Context, name_style, name_width, short_name

_BAND_STYLES = dict(zip(radiation.BANDS.values(), (GOOD, WARN, "red", BAD), strict=True))
_SPARKS = "▁▂▃▄▅▆▇"


def draw(context: Context, window: Window) -> tuple[str, list[Row]]:
    table = context.table
    zones = ", ".join(f"{zone.name} {zone.rate}" for zone in table.encounter.zones)
    title = f"Dosimeters · {zones}" if zones else "Dosimeters"

    def interest(who: Anyone) -> tuple[bool, bool, float, bool]:
        return bool(who.zones or who.rads), who is context.selected, float(who.rads), who.is_player

    people = sorted(table.characters, key=interest, reverse=True)
    if not people:
        return title, []
    names = name_width(people, window.width // 4 + 1)
    lines = tuple(table.game.dosimetry.lines(table))
    if not context.enlarged:  # a short scale stops soon after the highest dose
        passed = bisect_right(lines, max(float(who.rads) for who in people))
        lines = lines[: max(passed + 1, window.width // 12)]

    def meter(who: Anyone) -> Row:
        return _meter(table, who, lines, names, window.width)

    def details(who: Anyone) -> Iterator[Row]:
        facts = _facts(table, who, window.width - 2) if who.rads or who.zones or who.gear else ()
        return (row for fact in facts for row in wrap([("  ", PLAIN), *fact], window.width, 2))

    if context.enlarged:
        legend = [(f"Lines at {', '.join(map(str, lines))} rad", DIM)]
        rows = [row for who in people for row in (meter(who), *details(who))]
        return title, window.view([legend, *rows])
    first, *others = people
    # The others who are taking a dose keep a row or two, however much there is to say of one.
    reserved = min(sum(1 for who in others if who.zones or who.rads), window.height // 3)
    lead = [meter(first), *islice(details(first), max(0, window.height - reserved - 1))]
    shown = window.span(len(lead) + len(others))
    return title, [lead[i] if i < len(lead) else meter(others[i - len(lead)]) for i in shown]


def _meter(table: Table, who: Anyone, lines: tuple[int, ...], names: int, width: int) -> Row:
    band = radiation.band(who.rads)
    style = _BAND_STYLES[band] if who.rads else DIM
    roomy = width >= 44
    rate = radiation.expected_rate(table, who) if who.zones else 0
    trend = f"+{_round(rate)}/h" if rate else "shielded" if who.zones and not who.dead else ""
    row = [(short_name(who.name, names) + " ", name_style(who))]
    row += _scale(
        float(who.rads), lines, max(4, min(42, width - names - (25 if roomy else 13))), style
    )
    unit = " rad" if roomy else ""
    row.append((f" {_round(who.rads):>4}{unit} ", PLAIN if who.rads else DIM))
    word = band if who.rads else ""
    if roomy:
        return [*row, (f"{word:<8}", style), (trend, WARN)]
    return [*row, (trend, WARN) if trend else (word, style)]


def _round(rads: Fraction | int) -> str:
    """Down, so that it never claims a line early, and to a tenth while it is small."""
    whole, tenths = divmod(rads.numerator * 10 // rads.denominator, 10)
    return f"{whole}.{tenths}" if tenths and whole < 100 else str(whole)


@lru_cache(maxsize=256)
def _scale(rads: float, lines: tuple[int, ...], width: int, style: str) -> Row:
    """The lines are evenly spaced, so a small dose shows as clearly as a large one."""
    if not lines:
        return [("·" * width, DIM)]
    marks = [(index + 1) * width // len(lines) - 1 for index in range(len(lines))]
    passed = bisect_right(lines, rads) if rads else 0
    filled = width if passed == len(lines) else 0
    if rads and passed < len(lines):
        low, start = (lines[passed - 1], marks[passed - 1] + 1) if passed else (0, 0)
        part = (rads - low) / (lines[passed] - low)
        filled = max(1, start + int(part * (marks[passed] - start + 1)))
    empty = "".join("|" if cell in marks else "·" for cell in range(filled, width))
    return [("▆" * filled, style), (empty, DIM)]


def _facts(table: Table, who: Anyone, width: int) -> Iterator[Row]:
    rate, line = radiation.expected_rate(table, who), radiation.next_line(table, who)
    if rate and line is not None:
        about = (
            "about "
            if any(table.encounter.zone(z).rate.dose.units.pools for z in who.zones)
            else ""
        )
        eta = table.calendar.span(radiation.seconds_to(line, who, rate))
        yield [(f"{line} rad in {about}{eta}", PLAIN)]
    elif line is not None and who.rads and not who.dead:
        yield [(f"{figure(line - who.rads)} rad short of {line}", DIM)]
    for note in table.game.dosimetry.notes(table, who):
        yield [(table.spell(note), PLAIN)]
    fields = [f"in {name} {table.encounter.zone(name).rate}" for name in who.zones]
    if causes := [*fields, *map(radiation.describe, radiation.shields(table, who))]:
        yield joined((cause, DIM) for cause in causes)
    if who.rads and who.dose_history and who.dose_history[0][0] < table.now:
        yield _history(table, who, width)


def _history(table: Table, who: Anyone, width: int) -> Row:
    corners = [(moment, float(rads)) for moment, rads in who.dose_history]
    corners.append((table.now, float(who.rads)))
    began, peak = corners[0][0], max(rads for _, rads in corners)
    caption = f" over {table.calendar.span(table.now - began)}"
    count = max(4, min(24, width - len(caption)))

    def dose_at(moment: float) -> float:
        for (t0, r0), (t1, r1) in pairwise(corners):
            if t0 <= moment < t1:
                return r0 + (r1 - r0) * (moment - t0) / (t1 - t0)
        return corners[-1][1]

    moments = (began + (table.now - began) * step / (count - 1) for step in range(1, count))
    doses = [corners[0][1], *map(dose_at, moments)]
    sparks = "".join(_SPARKS[round(dose / peak * (len(_SPARKS) - 1))] for dose in doses)
    return [(sparks, _BAND_STYLES[radiation.band(who.rads)]), (caption, DIM)]
