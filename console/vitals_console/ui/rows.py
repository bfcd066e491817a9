"""Rows of styled text. Nothing here is markup, so users' text can only ever be text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

from rulesets.core.values.text import printable

Span = tuple[str, str]  # text, and a Rich style
Row = list[Span]

# The terminal's own sixteen colours, on its own background, so any theme stays readable.
PLAIN = ""
BOLD = "bold"
DIM = "dim"
FRAME = "blue"
TITLE = "bold cyan"
KEY = "bold yellow"
OURS = "bold cyan"
GOOD = "green"
WARN = "yellow"
BAD = "bold red"
SECRET = "magenta"
PICKED = "reverse"
ALERT = "bold reverse red"


@lru_cache(maxsize=8192)
def _measured(text: str) -> tuple[str, int]:
    text = printable(text)
    return text, cell_len(text)


def cells(text: str) -> int:
    return _measured(text)[1]


def width_of(row: Iterable[Span]) -> int:
    return sum(_measured(text)[1] for text, _ in row)


def clip(text: str, width: int) -> str:
    """The text in exactly `width` cells."""
    text, size = _measured(text)
    if size <= width:
        return text + " " * (width - size)
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fit(row: Iterable[Span], width: int, fill: Span = (" ", PLAIN)) -> Row:
    """The row in exactly `width` cells, made safe for a terminal."""
    fitted: Row = []
    spans = [span for span in row if span[0]]
    for index, (raw, style) in enumerate(spans, 1):
        text, size = _measured(raw)
        if size > width or (size == width and index < len(spans)):
            return [*fitted, (clip(f"{text}…", width), style)]
        fitted.append((text, style))
        width -= size
    return [*fitted, (fill[0] * width, fill[1])] if width > 0 else fitted


def spread(left: Row, right: Row, width: int, fill: Span = (" ", PLAIN)) -> Row:
    """One row at each end. The left one gives way."""
    room = min(width, width_of(right))
    return fit(left, width - room, fill) + fit(right, room)


def wrap(row: Iterable[Span], width: int, indent: int = 0) -> list[Row]:
    """Break a row at spaces. Rows after the first start `indent` cells in."""
    row, width = list(row), max(width, indent + 4)
    if width_of(row) <= width:
        return [row]
    rows: list[Row] = [[]]
    used = 0
    for text, style in row:
        for token in _tokens(printable(text), width - indent):
            for word in [token] if token[0] == " " else chop_cells(token, width - indent):
                if used + cells(word) > width:
                    if word[0] == " ":
                        used = width
                        continue
                    rows.append([(" " * indent, PLAIN)])
                    used = indent
                if rows[-1] and rows[-1][-1][1] == style:
                    rows[-1][-1] = (rows[-1][-1][0] + word, style)
                else:
                    rows[-1].append((word, style))
                used += cells(word)
    return rows


def _tokens(text: str, width: int) -> list[str]:
    """Where double spaces part short items, as in `STR 45  STA 60`, each item stays whole."""
    items = [item for item in re.split("(  +)", text) if item]
    if all(cells(item) <= width // 2 for item in items):
        return [part for item in items for part in re.findall("^ +|[^ ].*", item)]
    return re.findall(" +|[^ ]+", text)


def paragraph(text: str, width: int, style: str = PLAIN, indent: int = 0) -> list[Row]:
    return [row for line in text.split("\n") for row in wrap([(line, style)], width, indent)]


def joined(spans: Iterable[Span], separator: str = " · ") -> Row:
    row: Row = []
    for span in spans:
        if span[0]:
            row += [(separator, DIM), span] if row else [span]
    return row


def key_hints(hints: Sequence[tuple[str, str]], width: int) -> Row:
    """As many hints as fit. The last is always kept."""
    shown = list(hints)
    while len(shown) > 1 and sum(cells(key) + cells(does) + 3 for key, does in shown) > width + 1:
        del shown[-2]
    row: Row = []
    for key, does in shown:
        row += [("  " if row else " ", PLAIN), (key, KEY), (f" {does}", PLAIN)]
    return row


def bar(share: float, width: int, style: str, upto: float = 0) -> Row:
    """Only a full value fills the bar, and only none empties it. `upto` adds a lower part."""

    def filled(part: float) -> int:
        cells = round(part * width)
        return min(width - 1, max(1, cells)) if 0 < part < 1 else cells

    solid = filled(share)
    light = max(0, filled(upto) - solid)
    return [("▆" * solid, style), ("▃" * light, style), ("▁" * (width - solid - light), DIM)]


def health_style(share: float) -> str:
    return GOOD if share > 0.5 else WARN if share > 0.25 else "red"


def marked(style: str, picked: bool) -> str:
    return f"{style} {PICKED}" if picked else style


def padded(rows: Sequence[Row], height: int) -> list[Row]:
    return [*rows[:height], *([] for _ in range(height - len(rows)))]


def indented(rows: Iterable[Row], by: int = 1) -> list[Row]:
    return [[(" " * by, PLAIN), *row] for row in rows]


def plain_text(rows: Iterable[Row]) -> str:
    return "\n".join(printable("".join(text for text, _ in row)).rstrip() for row in rows)
