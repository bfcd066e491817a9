"""Poisons and every other running timer, soonest first."""

from rulesets.core import Effect, Table
from rulesets.core.model.character import Anyone
from rulesets.core.time.clock import safe_label, wakes_at

from ..frame import LazyRows, Page, Room
from ..rows import AMBER, BOLD, DIM, PLAIN, SECRET, Row, bar, spread, width_of, wrap
from .context import Context
from .people import name_style, name_width, short_name

TITLE = "Poisons and timers"
_MOST_EXPLAINED = 12  # no terminal has room for more beside the other panes


def draw(context: Context, room: Room) -> Page:
    table = context.table
    running = [(who, e) for who in table.encounter.characters for e in who.effects if e.listed]
    if not running:
        return Page(f"{TITLE}: none running")
    running.sort(key=lambda pair: wakes_at(pair[1]))
    names = name_width((who for who, _ in running), room.width // 4 + 2)
    selected = [index for index, (who, _) in enumerate(running) if who is context.selected]

    def head(index: int) -> Row:
        return _head(table, *running[index], names, room.width)

    if len(running) > _MOST_EXPLAINED and not context.enlarged:
        return Page(TITLE, LazyRows(len(running), head), min(selected, default=0), len(running))
    explained = [_explanation(table, who, effect, room.width) for who, effect in running]
    wants = len(running) + sum(map(len, explained))
    # Every timer gets a row. Spare rows explain the selected character's first, then the others.
    spare = wants if context.enlarged else room.height - len(running)
    for index in sorted(range(len(running)), key=lambda index: index not in selected):
        if len(explained[index]) > spare:
            explained[index] = explained[index][: max(0, spare)] if index in selected else []
        spare -= len(explained[index])
    rows = [row for index, more in enumerate(explained) for row in (head(index), *more)]
    return Page(TITLE, rows, 0 if context.enlarged else min(selected, default=0), wants)


def time_left(table: Table, effect: Effect) -> str:
    ends = effect.ends_in(table.now)
    due = effect.due_in(table.now)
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
        right = [(" ", PLAIN), *bar(share, 8, AMBER), (f"{right[0][0]:>10}", PLAIN)]
    return spread(left, right, width)


def _explanation(table: Table, who: Anyone, effect: Effect, width: int) -> list[Row]:
    said = table.spell(effect.describe(table, who))
    return wrap([(f"  {said}", DIM)], width, 2) if said else []
