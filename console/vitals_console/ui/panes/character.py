"""The selected character's sheet, with each number explained."""

from collections.abc import Iterator

from rulesets.core import Table
from rulesets.core.model.character import Anyone
from rulesets.core.table.status import in_order
from rulesets.core.time.clock import safe_label

from ..rows import DIM, PLAIN, SECRET, TITLE, Row, joined, wrap
from ..widgets.frames import Window
from .context import Context, status_style
from .initiative import reading
from .timers import time_left


def draw(context: Context, window: Window) -> tuple[str, list[Row]]:
    table, who = context.table, context.selected
    facts = list(facts_about(table, who)) if who else []
    if context.enlarged and table.encounter.notes:
        facts += [[], [("Notes", TITLE)], *([(note, PLAIN)] for note in table.encounter.notes)]
    rows = [row for fact in facts for row in wrap(fact, window.width)]
    return f"{who.name} · {who.side}" if who else "Character", window.view(rows)


def facts_about(table: Table, who: Anyone) -> Iterator[Row]:
    state = [(word, status_style(word)) for word in in_order(table.statuses(who))]
    if who.care != "active":
        state.append((f"care: {who.care}", PLAIN))
    if who.alias:
        state.append((f"players see {who.alias}", SECRET))
    if state:
        yield joined(state)
    if who.marker:
        yield [("A marker has a place in the order, and no sheet.", DIM)]
        return
    gauge = table.game.gauge(table, who)
    for line in list(table.game.details(table, who)) or [f"{gauge.label} {reading(gauge)}"]:
        yield [(table.spell(str(line)), PLAIN)]
    signs = dict.fromkeys(sign for effect in who.effects for sign in effect.symptoms(table, who))
    kit = [f"{item} {doses}" for item, doses in who.kit.items()]
    for heading, items in (("Shows", signs), ("Gear", who.gear), ("Kit", kit)):
        if items:
            yield [
                (f"{heading}: ", DIM),
                ((", " if heading == "Shows" else "  ").join(items), PLAIN),
            ]
    for effect in who.effects:
        if not effect.listed and (said := effect.describe(table, who)):
            facts = [f"{safe_label(effect)}: {table.spell(said)}", time_left(table, effect)]
            yield joined((fact, DIM) for fact in facts)
