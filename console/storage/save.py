"""A save and its journal, kept in step among any number of programs.

A commit stages the new save, appends to the journal, and renames the staged file into place. The
rename is the moment at which it happens. Reading takes no lock.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from rulesets.core import Game, Refused
from rulesets.core.log import Line
from rulesets.core.state import Encounter

from . import disk, savefile
from .journal import Entry, Journal
from .savefile import Broken, UnknownGame


class NotSaved(Refused):
    """The disk refused. The last good save is as it was."""


class Version(NamedTuple):
    """A save as it was read at one moment."""

    game: Game
    encounter: Encounter
    revision: int = 0
    digest: str = ""  # of the file; empty if there is none yet
    tip: Entry | None = None  # the journal's last confirmed entry
    end: int = 0  # of that entry

    @property
    def edited(self) -> bool:
        """The file is not what the journal last saw."""
        return bool(self.digest) and (self.tip is None or self.tip.digest != self.digest)


class Save:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.journal = Journal(self.path)

    def stamp(self) -> object:
        """Changes whenever the file does, and costs one system call."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size

    def read(self, known: Version | None = None) -> Version:
        """The present version, which is `known` itself if the file has not changed."""
        while True:
            data = disk.read_bytes(self.path)
            digest = disk.digest_of(data)
            if known and known.digest == digest and known.end <= self.journal.size():
                return known
            tip, end = self.confirmed(digest)
            if (tip and tip.digest == digest) or data == disk.read_bytes(self.path):
                break
        try:
            parsed = disk.parse_toml(data, self.path)
        except Refused as refusal:
            raise Broken(str(refusal)) from None
        try:
            return Version(*savefile.load(parsed, self.path), digest, tip, end)
        except UnknownGame as refusal:
            if tip and tip.rules != parsed["rules"]:  # an edit changed the name
                raise Broken(str(refusal)) from None
            raise

    def confirmed(self, digest: str = "") -> tuple[Entry | None, int]:
        """The journal's last entry, leaving out a commit that has not reached its rename."""
        entries = self.journal.backwards()
        last, end = next(entries, (None, 0))
        if last and last.digest != digest and disk.staged_for(self.path):
            for entry, entry_end in entries:
                if entry.revision != last.revision:
                    return (entry, entry_end) if entry.digest == digest else (last, end)
        return last, end

    def commit(
        self, base: Version, data: bytes, entries: Sequence[Entry], then: Callable[[], None]
    ) -> bool:
        """Write, unless the file is no longer `base`. `then` runs before the next writer's turn."""
        if not disk.fits(data):
            raise NotSaved("Not saved: the encounter is too large. Remove something from it.")
        try:
            with disk.locked(self.path):
                if not self._write(base, data, entries):
                    return False
                then()
        except OSError as error:
            raise NotSaved(
                f"Not saved, so nothing changed: {error.strerror} in {self.path.parent}. "
                "Free some space or make it writable, and try again."
            ) from None
        return True

    def _is_still(self, base: Version) -> bool:
        found = disk.digest_of(disk.read_bytes(self.path)) if self.path.exists() else ""
        return found == base.digest and self.journal.size() >= base.end

    def _write(self, base: Version, data: bytes, entries: Sequence[Entry]) -> bool:
        stamp, mode = self.stamp(), disk.private_mode(self.path)
        if not self._is_still(base):
            return False
        staged = disk.stage(self.path, data, mode)
        unconfirmed_tail = self.journal.size() > base.end
        if self.stamp() != stamp:
            staged.unlink(missing_ok=True)
            return False
        try:
            if unconfirmed_tail:
                self.journal.cut(base.end)
            self.journal.append(entries, mode)
            staged.replace(self.path)
        except OSError:
            if not staged.exists():  # this program froze, and another went ahead
                return False
            # The staged file is what marks the journal's tail as unconfirmed, so it goes last.
            with suppress(OSError):
                if self.journal.size() > base.end:
                    self.journal.cut(base.end)
                staged.unlink()
            raise
        disk.sync_folder(self.path.parent)
        return True

    def history(self, version: Version) -> Iterator[Entry]:
        """Everything that was done, undone or redone, newest first."""
        for entry, _ in self.journal.backwards(version.end):
            yield entry
            if entry.kind == "start":
                return

    def since(self, earlier: Version, version: Version) -> list[Entry]:
        return list(takewhile(lambda entry: entry.at >= earlier.end, self.history(version)))[::-1]

    def story(self, version: Version) -> Iterator[Entry]:
        """The steps that still stand, newest first."""
        step = self.journal.entry(version.tip.step) if version.tip else None
        while step:
            yield step
            earlier = self.journal.entry(step.follows)
            step = earlier if earlier and earlier.at < step.at else None

    def public_lines(self, version: Version) -> Iterator[Line]:
        return (line for step in self.story(version) for line in reversed(step.public))
