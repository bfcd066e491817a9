"""The journal beside a save: its log and undo history, one JSON line for each command.

An entry holds the whole encounter as the command left it, and points to others by their place in
the file. So undo never replays a rule, and nothing reads more than the journal's tail.
"""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from time import localtime, strftime
from typing import Literal

import msgspec

from rulesets.core import Game, Refused
from rulesets.core.codec import pack
from rulesets.core.log import Line
from rulesets.core.state import Encounter

from .savefile import FORMAT

Kind = Literal["start", "do", "edit", "undo", "redo"]

_CHUNK = 1 << 15


class Entry(msgspec.Struct, omit_defaults=True, kw_only=True):
    """A step is an entry of the first three kinds. Undo and redo only move between steps."""

    at: int  # its own place, which proves that it is whole and where it belongs
    format: int
    kind: Kind
    command: str
    author: str
    time: int
    rules: str
    revision: int
    digest: str = ""  # of the save, on the last entry that was written with it
    step: int  # the step that now stands
    before: int | None = None  # the step that undo returns to
    follows: int | None = None  # the step before this in the story; a reroll drops one
    redo: list[int] = []
    lines: list[Line] = []
    public: list[Line] = []
    state: bytes = b""

    @property
    def when(self) -> str:
        return strftime("%Y-%m-%d %H:%M", localtime(self.time))

    def encode(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"

    def encounter(self, game: Game) -> Encounter:
        try:
            if (self.format, self.rules) == (FORMAT, game.id):
                return game.codec.unpack(zlib.decompress(self.state))
        except (zlib.error, msgspec.MsgspecError):
            pass
        raise Refused("The history before this point can't be read, so it can't be restored.")


def snapshot(encounter: Encounter) -> bytes:
    return zlib.compress(pack(encounter), 1)


def _decode(line: bytes, at: int) -> Entry | None:
    with suppress(ValueError, msgspec.MsgspecError, RecursionError):
        entry = msgspec.json.decode(line, type=Entry)
        if entry.at == at and line.endswith(b"\n"):
            return entry
    return None


class Journal:
    """Damage costs history and nothing else: what can't be read is treated as absent."""

    def __init__(self, save: Path) -> None:
        self.path = save.with_name(f"{save.name}.journal")

    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0

    def entry(self, at: int | None) -> Entry | None:
        if at is None:
            return None
        try:
            with self.path.open("rb") as file:
                file.seek(at)
                return _decode(file.readline(), at)
        except OSError:
            return None

    def backwards(self, end: int | None = None) -> Iterator[tuple[Entry, int]]:
        """Each sound entry with the place where it ends, newest first."""
        with suppress(OSError), self.path.open("rb") as file:
            start, unread = self.size() if end is None else end, b""
            while start:
                size = min(start, max(_CHUNK, len(unread)))
                start = file.seek(start - size)
                lines = (file.read(size) + unread).splitlines(keepends=True)
                at = start + sum(map(len, lines))
                unread = lines.pop(0) if start and lines else b""
                for line in reversed(lines):
                    at -= len(line)
                    if entry := _decode(line, at):
                        yield entry, at + len(line)

    def cut(self, end: int) -> None:
        os.truncate(self.path, end)

    def append(self, entries: Sequence[Entry], mode: int) -> None:
        with open(os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, mode), "wb") as file:
            with suppress(PermissionError):  # it is another GM's, who set its mode
                os.fchmod(file.fileno(), mode)
            file.write(b"".join(entry.encode() for entry in entries))
