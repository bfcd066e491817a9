"""Poisons and every other running timer, soonest first."""

from rulesets.core import Effect, Table
from rulesets.core.model.character import Anyone
from rulesets.core.time.clock import safe_label, wakes_at

from ..rows import BOLD, DIM, PLAIN, SECRET, WARN, Row, bar, spread, width_of, wrap
from ..widgets.frames import Window
from .context import Context, name_style, name_width, short_name

TITLE = "Poisons and timers"


def draw(context: Context, window: Window) -> tuple[str, list[Row]]:
    table = context.table
    running = [(who, e) for who in table.encounter.characters for e in who.effects if e.listed]
    if not running:
        return TITLE, [[("Nothing is running.", DIM)]]
    running.sort(key=lambda pair: wakes_at(pair[1]))
    names = name_width([who for who, _ in running], window.width // 4 + 2)
    focus = next((i for i, (who, _) in enumerate(running) if who is context.selected), 0)

    def entry(who: Anyone, effect: Effect, explained: bool) -> list[Row]:
        head = _head(table, who, effect, names, window.width)
        return [head, *(_explanation(table, who, effect, window.width) if explained else [])]

    if context.enlarged:
        return TITLE, window.view([row for who, e in running for row in entry(who, e, True)])
    # Every timer gets a row. Spare rows explain the selected character's first, then the others.
    shown = [running[index] for index in window.span(len(running), focus)]
    entries = [entry(who, effect, False) for who, effect in shown]
    spare = window.height - len(shown)
    for index in sorted(range(len(shown)), key=lambda i: shown[i][0] is not context.selected):
        if spare:
            entries[index] = entry(*shown[index], True)
            if len(entries[index]) - 1 > spare:
                said = table.spell(shown[index][1].describe(table, shown[index][0]))
                entries[index][1:] = [[(f"  {said}", DIM)]]  # cut at the edge, not wrapped
            spare -= len(entries[index]) - 1
    return TITLE, [row for rows in entries for row in rows]


def time_left(table: Table, effect: Effect) -> str:
    ends, due = effect.ends_in(table.now), effect.due_in(table.now)
    if effect.paused is not None:
        return "paused"
    if ends is not None:
        return table.calendar.short_span(ends)
    return f"in {table.calendar.short_span(due)}" if due is not None and not effect.every else ""


def _head(table: Table, who: Anyone, effect: Effect, names: int, width: int) -> Row:
    left = [(short_name(who.name, names) + " ", name_style(who)), (safe_label(effect), BOLD)]
    right = [(f" {time_left(table, effect)}", PLAIN)]
    ends = effect.ends_in(table.now)
    if effect.secret and who.is_player and width_of(left + right) + 7 <= width:
        left.append((" secret", SECRET))
    if ends is not None and width >= 44 and width_of(left) + 19 <= width:
        share = ends / max(1, ends + effect.age(table.now))
        right = [(" ", PLAIN), *bar(share, 8, WARN), (f"{right[0][0]:>10}", PLAIN)]
    return spread(left, right, width)


def _explanation(table: Table, who: Anyone, effect: Effect, width: int) -> list[Row]:
    said = table.spell(effect.describe(table, who))
    return wrap([("  ", PLAIN), (said, DIM)], width, 2) if said else []
