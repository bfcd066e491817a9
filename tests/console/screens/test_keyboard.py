"""Bytes to keys, wherever a link cuts them."""

import pytest
from textual.events import Paste

from vitals_console.ui.keyboard import Keyboard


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


@pytest.mark.parametrize(
    "sequence",
    [
        b"\x1b[48;30;100;0;0t",  # the window's size
        b"\x1b[?62;4c",  # the terminal's make
        b"\x1b[?2048;2$y",
        b"\x1b[?1u",
        b"\x1b[99999999u",
        b"\x1b[97:65;2u",
        b"\x1b[M nu",
        b"\x1b[<35;1\x1b[I",  # a report that was broken off, and then the window's focus
        b"\x1b[<0;-3;5M",
        b"\x1b[" + b"1;" * 40 + b"n",
    ],
)
def test_a_sequence_that_is_no_key_never_runs_as_hotkeys(sequence):
    assert read(sequence + b"j") == ["j"]


def test_a_mouse_report_outlasts_a_stall():
    assert read(b"\x1b[<35;0", None, b";0m", b"j") == ["j"]


@pytest.mark.parametrize(
    ("sequence", "key"),
    [
        (b"\x1b[5~", "pageup"),
        (b"\x1b[Z", "shift+tab"),
        (b"\x1b[H", "home"),
        (b"\x1b[1;5D", "ctrl+left"),
        (b"\x1b[[A", "f1"),
        (b"\x1b[3$", "shift+delete"),
        (b"\x1b[27u", "escape"),
        (b"\x1b[112;5u", "ctrl+p"),
    ],
)
def test_the_keys_of_various_terminals(sequence, key):
    assert read(sequence) == [key]
