"""Poisons and every other running timer, soonest first."""

from rulesets.core import Effect, Table
from rulesets.core.model.character import Anyone
from rulesets.core.time.clock import safe_label, wakes_at

from ..frame import LazyRows, Page, Room
from ..rows import AMBER, BOLD, DIM, PLAIN, SECRET, Row, bar, cells, spread, width_of, wrap
from .context import Context
from .people import name_style, name_width, short_name

TITLE = "Poisons and timers"
_MOST_IN_DETAIL = 12  # no terminal has room for more beside the other panes

Timer = tuple[Anyone, Effect]


def draw(context: Context, room: Room) -> Page:
    table = context.table
    running = [(who, e) for who in table.encounter.characters for e in who.effects if e.listed]
    if not running:
        return Page(f"{TITLE}: none running")
    running.sort(key=lambda pair: wakes_at(pair[1]))
    names = name_width((who for who, _ in running), room.width // 4 + 2)
    if len(running) > _MOST_IN_DETAIL and not context.enlarged:
        return _crowd(context, running, names, room.width)
    heads = [_head(table, who, effect, names, room.width) for who, effect in running]
    explained = [_explanation(table, who, effect, room.width) for who, effect in running]
    wants = sum(map(len, heads + explained))
    # Every timer is listed. Spare rows explain the selected character's first, then the others.
    spare = wants if context.enlarged else room.height - sum(map(len, heads))
    soonest_first = range(len(running))
    selected_first = sorted(soonest_first, key=lambda at: running[at][0] is not context.selected)
    order = soonest_first if spare >= 0 else selected_first
    for at in selected_first:
        if len(explained[at]) > spare:
            explained[at] = []
        spare -= len(explained[at])
    return Page(TITLE, [row for at in order for row in heads[at] + explained[at]], wants=wants)


def _crowd(context: Context, running: list[Timer], names: int, width: int) -> Page:
    """The selected character's come first. Those far down have one row each, made when in view."""
    running = sorted(running, key=lambda timer: timer[0] is not context.selected)
    first = [
        row
        for timer in running[:_MOST_IN_DETAIL]
        for row in _head(context.table, *timer, names, width)
    ]
    later = running[_MOST_IN_DETAIL:]

    def row(index: int) -> Row:
        if index < len(first):
            return first[index]
        return _on_one_row(context.table, *later[index - len(first)], names, width)

    count = len(first) + len(later)
    return Page(TITLE, LazyRows(count, row), wants=count)


def time_left(table: Table, effect: Effect) -> str:
    ends = effect.ends_in(table.now)
    due = effect.due_in(table.now)
    if effect.paused is not None:
        return "paused"
    if ends is not None:
        return table.calendar.short_span(ends)
    return f"in {table.calendar.short_span(due)}" if due is not None and not effect.every else ""


def _head(table: Table, who: Anyone, effect: Effect, names: int, width: int) -> list[Row]:
    """A long label takes the names' padding, and then another row."""
    label = safe_label(effect)
    left = time_left(table, effect)
    if names + cells(f" {label} {left}") <= width:
        return [_on_one_row(table, who, effect, names, width)]
    *rows, last = wrap([(f"{who.name} ", name_style(who)), (label, BOLD)], width, 2)
    if not left:
        return [*rows, last]
    if width_of(last) + cells(left) >= width:
        return [*rows, last, spread([], [(left, PLAIN)], width)]
    return [*rows, spread(last, [(left, PLAIN)], width)]


def _on_one_row(table: Table, who: Anyone, effect: Effect, names: int, width: int) -> Row:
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
