"""The players' view, as rows. It reads nothing but a `PlayersView`."""

from collections.abc import Iterator

from rulesets.core.views.players import PlayersView, SeenCharacter

from ..rows import (
    BOLD,
    DIM,
    KEY,
    OURS,
    PLAIN,
    TITLE,
    WARN,
    Row,
    cells,
    indented,
    joined,
    key_hints,
    padded,
    width_of,
    wrap,
)
from ..widgets.frames import Window, rule
from .context import short_name, status_style
from .initiative import gauge_bar, reading


def draw_view(
    view: PlayersView,
    width: int,
    height: int,
    hints: list[tuple[str, str]],
    scroll: int | None = None,
) -> tuple[list[Row], Window]:
    top = heading(view, width)
    order, acting = roster(view, width)
    room = max(1, height - len(top) - 2)
    window = Window(width, min(len(order), max(1, room - 3)), scroll)
    rows = [*top, *window.view(order, acting), rule("", width, note=window.more)]
    left = max(0, height - 1 - len(rows))
    told = log(view, width)[-left:] if left else []
    return [*rows, *padded(told, left), key_hints(hints, width)], window


def heading(view: PlayersView, width: int) -> list[Row]:
    clock = joined([(f"Round {view.round}" if view.round else "", BOLD), (view.clock, PLAIN)])
    title = [(view.title or view.game, TITLE)]
    if width_of(title + clock) + 5 <= width:
        return [*indented([[*title, (" · ", DIM), *clock]]), rule("", width)]
    return [*indented([title, clock]), rule("", width)]


def roster(view: PlayersView, width: int) -> tuple[list[Row], int]:
    """The rows of the turn order, and which of them is the acting character's."""
    names = min(max(8, width // 3), max((cells(who.name) for who in view.characters), default=0))
    rows: list[Row] = []
    acting = 0
    for who in view.characters:
        acting = len(rows) if who.acting else acting
        rows += _character(who, names, width)
    for zone in view.zones:
        rows += wrap([("   Radiation: ", WARN), (zone, PLAIN)], width, 5)
    return rows, acting


def log(view: PlayersView, width: int) -> list[Row]:
    return indented(row for line in view.log for row in wrap([(line, PLAIN)], width - 2, 2))


def _character(who: SeenCharacter, names: int, width: int) -> Iterator[Row]:
    row = [(" ▶ " if who.acting else "   ", KEY)]
    row += [(short_name(who.name, names) + " ", OURS if who.ours else PLAIN)]
    if who.gauge:
        row += [*gauge_bar(who.gauge, min(20, width // 5)), (f" {reading(who.gauge)}", PLAIN)]
    else:
        row.append((who.health, PLAIN))
    timers = [(e.label, f"{e.label} ({e.left})" if e.left else e.label) for e in who.effects]
    facts = [
        (said, status_style(word))
        for word in who.status
        for said in [said for label, said in timers if label == word] or [word]
    ]
    facts += [(said, WARN) for label, said in timers if label not in who.status]
    facts += [(symptom, PLAIN) for symptom in who.symptoms]
    more = joined([*facts, (who.dose, WARN)])
    if width_of(row + more) + 2 <= width:
        yield [*row, ("  " if who.gauge or who.health else "", PLAIN), *more]
    else:
        yield row
        yield from indented(wrap(more, width - 6), 5) if more else ()
