"""Dose over time: one row of sparks, or with room a chart that also looks ahead."""

from itertools import groupby, pairwise

from rulesets.core import HOUR, Table
from rulesets.core.model.character import Anyone
from rulesets.core.table import radiation

from ..rows import AMBER, DIM, FRAME, GOOD, PLAIN, RED, Row, Span, spread

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_BAND_STYLES = dict(zip(radiation.BANDS.values(), (GOOD, AMBER, RED, RED), strict=True))
_AXIS = 7  # cells


def dose_style(who: Anyone) -> str:
    return _BAND_STYLES[radiation.band(who.rads)] if who.rads else DIM


def has_past(table: Table, who: Anyone) -> bool:
    return bool(who.rads and who.dose_history and who.dose_history[0][0] < table.now)


def _past(table: Table, who: Anyone, count: int) -> list[float]:
    """The dose at evenly spaced moments, from the first dose until now."""
    corners = [(moment, float(rads)) for moment, rads in who.dose_history]
    corners.append((table.now, float(who.rads)))
    began = corners[0][0]

    def dose_at(moment: float) -> float:
        for (start, low), (end, high) in pairwise(corners):
            if start <= moment < end:
                return low + (high - low) * (moment - start) / (end - start)
        return corners[-1][1]

    moments = (began + (table.now - began) * step / (count - 1) for step in range(1, count))
    return [corners[0][1], *map(dose_at, moments)]


def sparks(table: Table, who: Anyone, width: int) -> Row:
    caption = f" over {table.calendar.span(table.now - who.dose_history[0][0])}"
    doses = _past(table, who, max(4, min(24, width - len(caption))))
    line = "".join(_EIGHTHS[1 + round(dose / max(doses) * 6)] for dose in doses)
    return [(line, dose_style(who)), (caption, DIM)]


def chart(table: Table, who: Anyone, width: int, height: int) -> list[Row]:
    """The past in colour, and in grey what the present rate would bring up to the next line."""
    columns = max(8, width - _AXIS)
    rate = radiation.expected_rate(table, who)
    line = radiation.next_line(table, who)
    behind = table.now - who.dose_history[0][0] if has_past(table, who) else 0
    ahead = radiation.seconds_to(line, who, rate) if rate and line is not None else 0
    if behind:  # a distant line would squeeze the past out of the picture
        ahead = min(ahead, 3 * behind)
    elif not ahead:
        return []
    now = min(columns, max(2, round(columns * behind / (behind + ahead)))) if behind else 0
    doses = _past(table, who, now) if now else []
    gain = float(rate) * ahead / HOUR
    doses += [
        float(who.rads) + gain * step / (columns - now) for step in range(1, columns - now + 1)
    ]
    top = max(doses) or 1
    levels = [round(dose / top * 8 * (height - 1)) for dose in doses]
    rows = [
        [_axis(top, level, height - 1), *_cells(levels, level, now, dose_style(who))]
        for level in reversed(range(height - 1))
    ]
    span = table.calendar.short_span
    start = [(" " * _AXIS, PLAIN), (f"{span(behind)} ago" if behind else "now", DIM)]
    return [
        *rows,
        spread(start, [(f"in {span(ahead)} at this rate" if ahead else "now", DIM)], width),
    ]


def _axis(top: float, level: int, levels: int) -> Span:
    dose = top * (level + 1) / levels
    if (levels - level) % 2 == 0:
        return "│".rjust(_AXIS), DIM
    return f"{dose:.{0 if top >= 10 else 1}f} ┤".rjust(_AXIS), DIM


def _cells(levels: list[int], level: int, now: int, style: str) -> Row:
    cells = [
        (_EIGHTHS[max(0, min(8, eighths - 8 * level))], style if column < now else FRAME)
        for column, eighths in enumerate(levels)
    ]
    return [
        ("".join(text for text, _ in run), style)
        for style, run in groupby(cells, lambda cell: cell[1])
    ]
