"""What has happened, by round and newest last. Each outcome comes before its working."""

import re
from collections.abc import Iterator, Sequence

from rulesets.core import Table
from rulesets.core.model.log import Line

from ..frame import Page, Room
from ..rows import BAD, DIM, PLAIN, SECRET, TITLE, Row, Span, clip, width_of, wrap
from .context import Context

_STYLES = {"": PLAIN, "quiet": DIM, "alert": BAD}
_SCROLLBACK = 2000  # lines; `vitals recap` has them all
_NEW_ROUND = re.compile(r"Round ([0-9]+)")
_STAMPS_FROM = 90  # columns
_WORKED_IN_FULL = 3  # of the newest lines, under the panes

Signed = tuple[str, Line]  # by its author, if that is someone else


def draw(context: Context, room: Room) -> Page:
    rows = list(_labelled(_rows(context.table, context.log(_SCROLLBACK), room.width, _SCROLLBACK)))
    return Page("Log", rows, focus=len(rows), wants=len(rows))


def newest(context: Context, room: Room) -> list[Row]:
    """As much as fits under the panes. There, an older line's working stops at the edge."""
    lines = context.log(room.height + 2)
    in_full = _WORKED_IN_FULL if room.height > 5 else 1
    rows = _rows(context.table, lines, room.width, in_full)[-room.height :]
    return list(_labelled(rows))


def _labelled(rows: Sequence[tuple[Span, Row]]) -> Iterator[Row]:
    """Only the first row of each round, or of each moment, keeps its label."""
    last = None
    for label, row in rows:
        yield [label if label != last else (" " * len(label[0]), PLAIN), *row]
        last = label


def _rows(
    table: Table, lines: Sequence[Signed], width: int, in_full: int
) -> list[tuple[Span, Row]]:
    grouped = list(_grouped(table, lines, has_stamps=width >= _STAMPS_FROM))
    widest = max((len(label[0]) for label, _ in grouped), default=0)
    margin = widest and max(widest, len("Round 10")) + 1
    return [
        ((label[0].ljust(margin), label[1]), row)
        for age, (label, signed) in enumerate(grouped, 1 - len(grouped))
        for row in (_line(*signed, width - margin, -age < in_full) if signed else [[]])
    ]


def _grouped(
    table: Table, lines: Sequence[Signed], has_stamps: bool
) -> Iterator[tuple[Span, Signed | None]]:
    """Each line with its label. The line that begins a round becomes the label of the rest."""
    rounds = [_NEW_ROUND.fullmatch(line.text) for _, line in lines]
    # A round's number is known at one moment. A long wait passes many rounds that have no line.
    known = next(
        ((int(found[1]), line.at) for found, (_, line) in zip(rounds, lines, strict=True) if found),
        None,
    )
    number, began = known or (table.round, table.now)
    is_before = known is not None
    for index, (signed, new_round) in enumerate(zip(lines, rounds, strict=True)):
        line = signed[1]
        if new_round:
            number = int(new_round[1])
            began = line.at
            is_before = False
            if index + 1 == len(lines):
                yield (line.text, TITLE), None
            continue
        if is_before or line.at < began:
            its_round = number - max(1, (began - line.at) // table.calendar.round)
        else:  # what happens as a round ends belongs to that round
            its_round = number + max(0, line.at - began - 1) // table.calendar.round
        if its_round > 0 and (table.round or is_before or its_round == number):
            yield (f"Round {its_round}", TITLE), signed
        else:
            yield (table.calendar.stamp(line.at) if has_stamps else "", DIM), signed


def _line(author: str, line: Line, width: int, in_full: bool) -> list[Row]:
    outcome = [(f"{author}: " if author else "", SECRET), (line.text, _STYLES[line.tone])]
    working = f" · {line.working}" if line.working else ""
    if in_full or not working:
        return wrap([*outcome, (working, DIM)], width, 2)
    *rows, last = wrap(outcome, width, 2)
    room = width - width_of(last)
    return [*rows, [*last, (clip(working, room) if room > 12 else "", DIM)]]
