"""From a file's name to a session: a save opens, and a prepared file starts or resumes one."""

import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rulesets.core import Refused

from .session import Session, Taken
from .storage import disk, folders
from .storage.journal import Journal
from .storage.savefile import Broken


class Opened(NamedTuple):
    session: Session
    outdated: bool = False  # its prepared file has changed since play began
    kept: Path | None = None  # where starting afresh put the old save


class Recoverable(Broken):
    """A broken save whose journal holds the last good state."""

    def __init__(self, path: Path, fault: Broken) -> None:
        self.path, self.fault = path, str(fault)
        super().__init__(
            f"{fault} It is left as it is. Mend it, or go back to the last good state with: "
            f"vitals recover {shlex.quote(str(path))}"
        )


def is_prepared(path: Path, data: dict[str, Any]) -> bool:
    """A save that an edit has emptied, or robbed of its `format`, is still a save."""
    return not ({"format", "revision"} & data.keys() or (not data and Journal(path).size()))


def open_encounter(path: Path, folder: Path, *, fresh: bool = False) -> Opened:
    if not names_a_prepared_file(path):
        if fresh:
            raise Refused(f"{path} is a save. To start afresh, name its prepared file.")
        return Opened(open_save(path, folder))
    from .preparing import prepared

    save = folders.save_for(path, folder)
    if fresh or not save.exists():
        plan = prepared.read(path)
        kept = None
        if fresh and save.exists():
            plan.rehearse(folder)  # a faulty file must leave the old save where it is
            kept = _set_aside(save)
        with suppress(Taken):  # someone else started it at the same moment
            session = Session.create(save, folder, plan.game, plan.seed, plan.apply)
            return Opened(session, kept=kept)
    session = open_save(save, folder)
    outdated = session.version.encounter.prepared != prepared.digest(path)
    return Opened(session, outdated=outdated)


def names_a_prepared_file(path: Path) -> bool:
    data = disk.read_bytes(path)
    if data.startswith(b"format = "):  # spares a save from being parsed twice
        return False
    if not (b"format" in data or b"revision" in data or Journal(path.resolve()).size()):
        return True
    try:
        return is_prepared(path, disk.parse_toml(data, path))
    except Refused:
        return not Journal(path.resolve()).size()


def open_save(path: Path, folder: Path) -> Session:
    try:
        return Session.open(path, folder)
    except Broken as fault:
        if Journal(path.resolve()).size():
            raise Recoverable(path, fault) from None
        raise


def _set_aside(save: Path) -> Path:
    with disk.locked(save):
        kept = folders.unused(save, "old")
        save.rename(kept)
        with suppress(FileNotFoundError):
            Journal(save).path.rename(Journal(kept).path)
    return kept
