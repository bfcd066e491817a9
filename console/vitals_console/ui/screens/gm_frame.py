"""What the GM's screen looks like: its header, its messages, and whatever its mode adds."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..command_worker import Run
from ..frame import Frame
from ..panes import PANES, log
from ..panes.context import Context
from ..rows import (
    ALERT,
    BAD,
    BOLD,
    DIM,
    GOOD,
    PLAIN,
    TITLE,
    WARN,
    Row,
    bar,
    joined,
    paragraph,
    spread,
    width_of,
)

if TYPE_CHECKING:
    from .gm_screen import GMScreen

_TALL = 30  # rows


def frame_of(gm: GMScreen, width: int, height: int) -> Frame:
    mode = gm.mode
    if not mode.shows_secrets:
        return mode.whole_frame(width)
    context = Context(
        gm.session.table,
        gm.selected,
        gm.logbook.newest,
        gm.keys,
        enlarged=gm.enlarged is not None,
        is_tall=height >= _TALL,
        shows_fallen=gm.shows_fallen,
        memo=gm.memo,
    )
    own = mode.body()
    enlarged = partial(PANES[gm.enlarged], context) if gm.enlarged else None
    shows_log = mode.shows_log if own else not enlarged
    notes = _progress(gm.running, width - 2) if gm.running else mode.notes(width - 2)
    return Frame(
        [_header(gm, width - 2)],
        own or enlarged or context,
        partial(log.newest, context) if shows_log else None,
        [*_messages(gm, width - 2, max(2, height // 3)), *notes],
        mode.prompt,
        [("Esc", "cancels, and nothing changes")] if gm.running else mode.hints(),
        subject=(gm.scroll_epoch, gm.enlarged, mode if own else None),
    )


def _header(gm: GMScreen, width: int) -> Row:
    table = gm.session.table
    dice = table.option("dice")
    metres = table.encounter.range
    state = (
        ("NOT SAVED", BAD)
        if not gm.is_saved
        else ("REPLACED", BAD)
        if gm.conflict
        else ("saved", GOOD)
    )
    right = joined(
        [
            (f"dice: {dice}" if dice != "auto" and width >= 98 else "", DIM),
            ("shared" if width >= 98 and gm.session.is_shared else "", DIM),
            ("" if metres is None else f"{metres} m apart", PLAIN),
            (f"Round {table.round}" if table.round else "", BOLD),
            (table.calendar.stamp(table.now) if width >= 54 else "", PLAIN),
            state,
        ]
    )
    title = [(gm.session.title, TITLE)]
    with_game = joined([*title, (table.game.name, DIM)])
    return spread(
        with_game if width_of(with_game + right) < width else title, [(" ", PLAIN), *right], width
    )


def _messages(gm: GMScreen, width: int, most: int) -> list[Row]:
    said, style = gm.notice
    trouble = gm.trouble if gm.trouble != said else ""
    messages = [(gm.conflict, BAD), (said, style), (trouble, BAD)]
    rows = [row for text, style in messages if text for row in paragraph(text, width, style)]
    alerts = paragraph(f" {' · '.join(gm.alerts)} ", width, ALERT) if gm.alerts else []
    if len(alerts) > most:
        alerts[most - 1 :] = [[(f" and more: {gm.keys.label('page-up')} shows the log ", ALERT)]]
    return alerts + rows[:most]


def _progress(run: Run, width: int) -> list[Row]:
    if run.is_cancelled:
        return [[("Cancelling…", WARN)]]
    share = min(1.0, run.progress)
    done = [*bar(share, min(40, width // 3), TITLE), (f" {share:4.0%} ", BOLD)]
    return [[("Working ", WARN), *done, (run.request.line, PLAIN)]]
