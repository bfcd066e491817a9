"""The turn card: who acts, with what, and their chance against each target."""

from rulesets.core import plural
from rulesets.core.model.character import Anyone
from rulesets.core.table.status import in_order
from rulesets.core.views.aims import Readiness, readiness

from ..frame import Page, Room
from ..rows import BAD, BOLD, DIM, KEY, PLAIN, SECRET, Row, cells, flow, joined, wrap
from .context import Context
from .people import status_style
from .targets import targets

_LEAST_ROWS = 3
_TITLE_GAPS = 2  # cells


def draw(context: Context, room: Room) -> Page:
    table, who = context.table, context.table.acting
    if not who:
        starts = f"No fight: {context.keys.label('initiative')} starts one"
        return Page("Nobody can act" if table.round else starts)
    ready = readiness(table, who)
    state = [(word, status_style(word)) for word in in_order(table.statuses(who))]
    rows = wrap(joined(state), room.width, 2) if state and context.is_tall else []
    note = _note(who, room.width)
    usual = _usual_rows(context, room.width)
    if ready:
        rows += _weapon(ready, room.width)
        spare = None if context.enlarged else usual - len(rows) - len(note)
        if ready.jammed or ready.is_empty:
            rows.append([(context.keys.label("reload"), KEY), (" reloads it.", DIM)])
        else:
            rows += targets(table, who, room.width, spare)
    rows += note
    if not rows:
        rows = [[(context.keys.label("next"), KEY), (" passes the turn.", DIM)]]
    return Page(_title(who, ready, room.width), rows, wants=max(usual, len(rows)))


def _usual_rows(context: Context, width: int) -> int:
    """A change of height repaints the screen, so a tall one keeps room for anyone's note."""
    if not context.is_tall:
        return _LEAST_ROWS
    notes = (len(_note(who, width)) for who in context.table.encounter.characters if who.note)
    return _LEAST_ROWS + min(max(notes, default=1), _LEAST_ROWS)


def _note(who: Anyone, width: int) -> list[Row]:
    return wrap([("Note: ", DIM), (who.note, SECRET)], width, 2) if who.note else []


def _title(who: Anyone, ready: Readiness | None, width: int) -> str:
    """The fullest wording that fits."""
    turn = f"{who.name}'s turn"
    if not ready or ready.attacks_left == ready.rate == 1:
        return turn
    count = plural(ready.attacks_left, "attack") if ready.attacks_left else "attacked"
    in_full = f"{count} left" if ready.attacks_left else count
    titles = [f"{turn} · {in_full}", f"{turn} · {count}", f"{who.name} · {count}"]
    return next((title for title in titles if cells(title) + _TITLE_GAPS <= width), titles[-1])


def _weapon(ready: Readiness, width: int) -> list[Row]:
    has_no_unit = ready.ammo[-1:].isdigit()
    facts = [
        (ready.weapon, BOLD),
        ("jammed" if ready.jammed else "", BAD),
        (ready.deals, PLAIN),
        (f"{ready.ammo} ammo" if has_no_unit else ready.ammo, BAD if ready.is_empty else PLAIN),
    ]
    unbroken = flow(([fact] for fact in facts if fact[0]), width, (" · ", DIM))
    return min(unbroken, wrap(joined(facts), width, 2), key=len)
