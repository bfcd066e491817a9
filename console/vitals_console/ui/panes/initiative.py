"""The turn order, with everyone's health and state."""

from rulesets.core import Gauge, Table, figure
from rulesets.core.model.character import Anyone
from rulesets.core.table.status import in_order
from rulesets.core.time.initiative import score_of

from ..rows import BOLD, DIM, KEY, PLAIN, SECRET, Row, Span, bar, health_style, joined, marked
from ..widgets.frames import Window
from .context import Context, name_style, name_width, short_name, status_style


def draw(context: Context, window: Window) -> tuple[str, list[Row]]:
    table, everyone = context.table, context.table.encounter.characters
    title = "Initiative" if table.round else "Characters"
    if not everyone:
        return title, [[("Nobody is here yet. Press ", DIM), ("a", KEY), (" to add.", DIM)]]
    focus = next((i for i, who in enumerate(everyone) if who is context.selected), 0)
    shown = [everyone[index] for index in window.span(len(everyone), focus)]
    gauges = [None if who.marker else table.game.gauge(table, who) for who in shown]
    digits = len(str(max(who.number for who in everyone)))
    names = name_width(everyone, window.width // 4 if window.width > 50 else 9)
    figures = max((len(reading(gauge)) for gauge in gauges if gauge), default=0)
    bar_width = max(4, min(20, (window.width - 8 - figures) // 5))
    rows = []
    for who, gauge in zip(shown, gauges, strict=True):
        style = marked(name_style(who), who is context.selected)
        row = [
            _turn_mark(table, who),
            (f"{who.number:>{digits}} {short_name(who.name, names)}", style),
        ]
        if table.round:
            row.append((f" {figure(score_of(table, who) or 0):>2}", DIM))
        row.append((" ", PLAIN))
        if gauge:
            row += [*gauge_bar(gauge, bar_width), (f" {reading(gauge):>{figures}} ", PLAIN)]
        rows.append(row + joined(_tags(table, who, roomy=window.width > 50), ", "))
    return title, rows


def _turn_mark(table: Table, who: Anyone) -> Span:
    fight = table.encounter.fight
    if who is table.acting:
        return "▶ ", KEY
    return ("· " if fight and who.id in fight.acted else "  "), DIM


def reading(gauge: Gauge) -> str:
    parts = (gauge.value, None if gauge.ceiling == gauge.full else gauge.ceiling, gauge.full)
    return "/".join(figure(part) for part in parts if part is not None)


def gauge_bar(gauge: Gauge, width: int) -> Row:
    upto = gauge._replace(value=gauge.ceiling).share if gauge.ceiling is not None else 0
    return bar(gauge.share, width, health_style(gauge.share), upto)


def _tags(table: Table, who: Anyone, roomy: bool) -> list[Span]:
    words = table.statuses(who)
    if words & {"dying", "coma"} and not roomy:
        words.discard("unconscious")
    tags = [(word, status_style(word)) for word in in_order(words)]
    if who.marker:
        tags.insert(0, ("marker", DIM))
    tags += [(e.label, BOLD) for e in who.effects if e.kind == "effect" and e.label not in words]
    if who.alias:
        tags.append((f"as {who.alias}", SECRET))
    if not (who.marker or who.dead):
        tags += [(tag, DIM) for tag in table.game.tags(table, who)]
    return tags
