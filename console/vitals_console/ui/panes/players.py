"""The players' view. It reads nothing but a `PlayersView`."""

from collections.abc import Iterator, Sequence

from rulesets.core.views.players import PlayersView, SeenCharacter

from ..frame import Frame, Page, Room
from ..rows import (
    BOLD,
    KEY,
    OURS,
    PLAIN,
    TITLE,
    TURN,
    WARN,
    Hint,
    Row,
    cells,
    fit,
    indented,
    joined,
    spread,
    width_of,
    wrap,
)
from .people import gauge_bar, reading, short_name, status_style


def frame_of(view: PlayersView, width: int, hints: Sequence[Hint]) -> Frame:
    def order(room: Room) -> Page:
        rows, acting = roster(view, room.width)
        return Page("Turn order" if view.round else "Characters", rows, acting, len(rows))

    return Frame(
        heading(view, width - 2),
        order,
        lambda room: log(view, room.width),
        hints=hints,
        subject=view,
    )


def heading(view: PlayersView, width: int) -> list[Row]:
    clock = joined([(f"Round {view.round}" if view.round else "", BOLD), (view.clock, PLAIN)])
    title = [(view.title or view.game, TITLE)]
    return [spread(title, clock, width)] if width_of(title + clock) + 2 <= width else [title, clock]


def roster(view: PlayersView, width: int) -> tuple[list[Row], int]:
    """The rows of the turn order, and which of them is the acting character's."""
    names = min(max(8, width // 3), max((cells(who.name) for who in view.characters), default=0))
    rows: list[Row] = []
    acting = 0
    for who in view.characters:
        acting = len(rows) if who.acting else acting
        for row in _character(who, names, width):
            rows.append(
                [(text, f"{TURN} {style}") for text, style in fit(row, width)]
                if who.acting
                else row
            )
    for zone in view.zones:
        rows += wrap([("  Radiation: ", WARN), (zone, PLAIN)], width, 4)
    return rows, acting


def log(view: PlayersView, width: int) -> list[Row]:
    return [row for line in view.log for row in wrap([(line, PLAIN)], width, 2)]


def _character(who: SeenCharacter, names: int, width: int) -> Iterator[Row]:
    row = [("▶ " if who.acting else "  ", KEY)]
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
        yield from indented(wrap(more, width - 4), 4) if more else ()
