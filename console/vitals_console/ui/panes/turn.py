"""The turn card: who acts, with what, and their chance against each target."""

from fractions import Fraction

from rulesets.core import Table, percent, plural
from rulesets.core.model.character import Anyone
from rulesets.core.table.status import in_order
from rulesets.core.views.aims import Prospect, Readiness, enemies_of, prospect, readiness

from ..frame import Page, Room
from ..rows import (
    BAD,
    BOLD,
    DIM,
    GOOD,
    KEY,
    PLAIN,
    SECRET,
    WARN,
    Row,
    flow,
    joined,
    paragraph,
    wrap,
)
from .context import Context
from .people import name_style, status_style

_LEAST_CELLS_A_TARGET = 8
_ALL = 9999


def draw(context: Context, room: Room) -> Page:
    table, who = context.table, context.table.acting
    if not who:
        starts = f"No fight: {context.keys.label('initiative')} starts one"
        return Page("Nobody can act" if table.round else starts)
    ready = readiness(table, who)
    state = [(word, status_style(word)) for word in in_order(table.statuses(who))]
    rows = wrap(joined(state), room.width, 2) if state and context.is_tall else []
    if ready:
        rows += flow(_weapon(ready), room.width, (" · ", DIM))
    note = wrap([("Note: ", DIM), (who.note, SECRET)], room.width, 2) if who.note else []
    if ready:
        spare = room.height - len(rows) - len(note)
        if context.enlarged:
            rows += targets(table, who, room.width, _ALL, _ALL)
        else:
            rows += targets(table, who, room.width, max(1, spare))
    rows += note
    title = f"{who.name}'s turn"
    if ready and (ready.rate > 1 or not ready.attacks_left):
        count = plural(ready.attacks_left, "attack") if room.width > 40 else ready.attacks_left
        title += f" · {count} left"
    return Page(title, rows or _what_next(context), wants=4 if context.is_tall else 3)


def _what_next(context: Context) -> list[Row]:
    return [[(context.keys.label("next"), KEY), (" passes the turn.", DIM)]]


def _weapon(ready: Readiness) -> list[Row]:
    is_empty = ready.ammo.startswith("0/")
    facts = [
        (ready.weapon, BOLD),
        ("jammed" if ready.jammed else "", BAD),
        (ready.deals, PLAIN),
        (ready.ammo, BAD if is_empty else PLAIN),
    ]
    return [[fact] for fact in facts if fact[0]]


def targets(
    table: Table, who: Anyone, width: int, most_rows: int, most_targets: int = 12
) -> list[Row]:
    """Each enemy with the chance to hit them. The last target comes first, after an arrow."""
    enemies = sorted(enemies_of(table, who), key=lambda enemy: enemy.id not in who.targets)
    enemies = [enemy for enemy in enemies if not enemy.fled]
    if not enemies:
        return [[("No enemy is standing.", DIM)]]
    in_view = enemies[: min(most_rows * max(1, width // _LEAST_CELLS_A_TARGET), most_targets)]
    found = [prospect(table, who, enemy) for enemy in in_view]
    if all(each.refusal for each in found):
        return paragraph(found[0].refusal, width, WARN, 2)
    rows = flow((_target(who, each, is_named=True) for each in found), width)
    if len(rows) <= most_rows and len(found) == len(enemies):
        return rows
    items = [_target(who, each, is_named=False) for each in found]
    while True:
        more = [[(f"+{len(enemies) - len(items)}", DIM)]] if len(items) < len(enemies) else []
        rows = flow([*items, *more], width)
        if len(rows) <= most_rows or len(items) == 1:
            return rows
        items.pop()


def _target(attacker: Anyone, found: Prospect, is_named: bool) -> Row:
    target = found.target
    arrow = "→ " if target.id in attacker.targets[:1] else ""
    odds = ("–", DIM) if found.refusal else (percent(found.chance), chance_style(found.chance))
    if not is_named:
        return [(f"{arrow}#{target.number} ", KEY), odds]
    stances = "".join(f" {stance}" for stance in target.stances)
    name = (f"{target.name} ", name_style(target))
    return [(f"{arrow}{target.number} ", KEY), name, odds, (stances, DIM)]


def chance_style(chance: Fraction) -> str:
    return f"{BOLD} {GOOD}" if chance >= 0.5 else BOLD
