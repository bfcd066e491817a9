"""Bytes to keys, wherever a link cuts them."""

import pytest
from textual.events import Paste

from console.ui.driver import Keyboard


def read(*chunks):
    """None stands for a pause."""
    keyboard = Keyboard()
    events = [e for chunk in chunks for e in (keyboard.feed(chunk) if chunk else keyboard.pause())]
    return [f"pasted {e.text}" if isinstance(e, Paste) else e.key for e in events]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"d\x1bn", ["d", "escape", "n"]),
        (b"\x1b\r", ["escape", "enter"]),
        (b"\x1b\x1b\x1b[A\x1bOB\x1b[2~", ["escape", "escape", "up", "down", "insert"]),
        ("aë".encode() + b"\xffn", ["a", "ë", "n"]),
        (b"\x1b\x1b[200~n\x1bq\x1b[201~u", ["escape", "pasted n\x1bq", "u"]),
        (b"\x1b[200~a\x1b[201~\x1b[200~\x1b[2J\x1b[201~", ["pasted a", "pasted \x1b[2J"]),
    ],
)
def test_any_cut_gives_the_same_keys(data, keys):
    assert read(data) == keys
    for cut in range(1, len(data)):
        assert read(data[:cut], data[cut:]) == keys


def test_an_escape_byte_and_a_pause_is_the_escape_key():
    assert read(b"\x1b") == []
    assert read(b"\x1b", None, b"n") == ["escape", "n"]


def test_a_paste_outlasts_a_stall():
    assert read(b"\x1b[20", None, b"0~qq\x1b", None, b"[201~") == ["pasted qq"]
