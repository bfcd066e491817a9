"""Reading and writing files: within limits, whole or not at all, and private by default."""

import os
import re
import stat
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from rulesets.core import Refused

MOST_BYTES = 4_000_000
MOST_NESTING = 20
_LOCK_PATIENCE = 10  # seconds

# tomllib takes quadratic time over a long dotted key, so one is refused before it gets there.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{MOST_NESTING}}}", re.MULTILINE)


def digest_of(data: bytes) -> str:
    return blake2b(data, digest_size=12).hexdigest()


def read_bytes(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise Refused(f"{path} is not a file. Name a file.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise Refused(f"There is no file {path}. Check its name.") from None
    except OSError as error:
        raise Refused(f"{path} can't be read: {error.strerror}. Check who may read it.") from None
    if len(data) > MOST_BYTES:
        raise Refused(f"{path} is over {MOST_BYTES // 10**6} MB, the most that is read. Split it.")
    return data


def decode(data: bytes, path: Path) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(f"{path} is not UTF-8 text. Save it again, and choose UTF-8.") from None


def parse_toml(data: bytes, path: Path) -> dict[str, Any]:
    text = decode(data, path)
    too_deep = Refused(f"{path} is nested over {MOST_NESTING} deep. Flatten it.")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Refused(f"{path} is not valid TOML: {error}. Mend that line.") from None


def private_mode(path: Path) -> int:
    """For the owner alone, or for the group too in a setgid group folder."""
    return 0o660 if path.parent.stat().st_mode & stat.S_ISGID else 0o600


def beside(path: Path, role: str) -> Path:
    """A hidden working file that belongs to `path`."""
    return path.with_name(f".{path.name}.{role}")


def stage(path: Path, data: bytes, mode: int, *, durable: bool = True) -> Path:
    """Write the file that will replace `path`."""
    staged = beside(path, "new")
    staged.unlink(missing_ok=True)
    with open(os.open(staged, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        os.fchmod(file.fileno(), mode)  # whatever the umask is
        file.write(data)
        file.flush()
        if durable:
            os.fsync(file.fileno())
    return staged


def sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, on the file systems that allow it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Held only while files are compared and written: never while rules run or a screen paints."""
    from filelock import FileLock, Timeout

    lock = FileLock(beside(path, "lock"), mode=private_mode(path))
    try:
        lock.acquire(timeout=_LOCK_PATIENCE, poll_interval=0.005)
    except Timeout:
        raise Refused(f"Not saved: another program holds {path.name}. Try again.") from None
    try:
        yield
    finally:
        lock.release()
