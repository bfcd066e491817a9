"""Reading and writing files: within limits, whole or not at all, and private by default."""

import glob
import os
import re
import stat
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any, BinaryIO

from rulesets.core import Refused

MOST_BYTES = 4_000_000
MOST_TYPED_BYTES = 500_000  # in a file that a person writes, unlike a save
MOST_NESTING = 20
MOST_WORD = 2_000  # characters in a key or number
MOST_VALUES = 200_000
MOST_TYPED_VALUES = 30_000
MOST_TABLES = 60_000
_LOCK_PATIENCE = 2  # seconds
_TOKEN = 8  # characters that make a staged file's name its own

# A string that is never closed matches too, or the search would start over at each of its quotes.
_STRING_OR_COMMENT = re.compile(
    r"""
      "{3} (?: [^"\\]++ | \\.? | "(?!"") )*+ "{0,5}
    | '{3} (?: [^']++ | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n]++ | \\.? )*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
# tomllib takes quadratic time over a long dotted key, so one is refused before it gets there.
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:[ \t]*+[\w$-]++[ \t]*+\.){{{MOST_NESTING}}}", re.M)
# It also takes over 100 bytes of memory for each digit of a number.
_LONG_WORD = re.compile(rf"\b\w{{{MOST_WORD + 1}}}", re.ASCII)
_ADVICE = {
    "Cannot overwrite": 'Give each key once. Beside skill = 60, quote a part: "skill.part" = 40',
    "Cannot declare": "Give each [table] once, and start each character with [[characters]].",
    "Invalid value": 'Put words and dice in straight "quotes", and true or false in lower case.',
    "Expected newline": 'Put one key on a line, and words and dice in "quotes".',
    "Unclosed array": "Put a comma after each item of a list, and ] at its end.",
    "Unescaped": "Write paths with / in place of \\.",
}


def digest_of(data: bytes) -> str:
    return blake2b(data, digest_size=12).hexdigest()


def stamp(path: Path) -> object:
    """Changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise Refused(f"{path} is not a file. Name a file.")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise Refused(f"There is no file {path}. Check its name.") from None
    except OSError as error:
        raise Refused(f"{path} can't be read: {error.strerror}. Check who may read it.") from None
    require_within(data, most, path)
    return data


def require_within(data: bytes, most: int, source: Path | str) -> None:
    if len(data) > most:
        raise Refused(f"{source} is over {most / 10**6:g} MB, the most that is read. Split it.")


def decode(data: bytes, source: Path | str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(
            f"{source} is not UTF-8 text. Save it again, and choose UTF-8 "
            "(in a spreadsheet, CSV UTF-8)."
        ) from None


def fits(toml: bytes, values: int = MOST_VALUES) -> bool:
    """Whether it is cheap enough to parse, judged by the marks that open values and tables."""
    return (
        len(toml) <= MOST_BYTES
        and sum(map(toml.count, b"=,#\\")) <= values
        and sum(map(toml.count, b"[{.")) <= min(values, MOST_TABLES)
    )


def parse_toml(data: bytes, path: Path, values: int = MOST_VALUES) -> dict[str, Any]:
    text = decode(data, path)
    if not fits(data, values):
        raise Refused(f"{path} holds too many values or tables. Split it.")
    structure = _STRING_OR_COMMENT.sub("$", text)  # what people wrote may look like anything
    if _LONG_WORD.search(structure):
        raise Refused(f"{path} has a word or number of over {MOST_WORD:,} characters. Shorten it.")
    if _DEEP_KEY.search(structure):
        raise _too_deep(path)
    try:
        parsed = tomllib.loads(text)
    except RecursionError:
        raise _too_deep(path) from None
    except ValueError as error:
        said = str(error)
        advice = next((_ADVICE[start] for start in _ADVICE if said.startswith(start)), "")
        said = said if len(said) < 200 else f"{said[:100]}…{said[-60:]}"
        raise Refused(f"{path} is not valid TOML: {said}. {advice or 'Mend that line.'}") from None
    _require_storable(parsed, path)
    return parsed


def _too_deep(path: Path) -> Refused:
    return Refused(f"{path} is nested over {MOST_NESTING} deep. Flatten it.")


def _require_storable(parsed: dict[str, Any], path: Path) -> None:
    """tomllib takes any depth and any size of number, which nothing after it does."""
    level: list[Any] = [parsed]
    for _ in range(MOST_NESTING + 1):
        if any(type(value) is int and value.bit_length() > 63 for value in level):
            raise Refused(f"{path} has a number of over 18 digits. Use a smaller one.")
        nests = [value for value in level if type(value) in (dict, list)]
        level = [v for nest in nests for v in (nest.values() if type(nest) is dict else nest)]
    if level:
        raise _too_deep(path)


def private_mode(path: Path) -> int:
    """For the owner alone, or for the group too in a setgid group folder."""
    return 0o660 if path.parent.stat().st_mode & stat.S_ISGID else 0o600


def set_access(descriptor: int, mode: int, folder: Path) -> None:
    """Whatever the umask is, and whichever group the file had before it was moved here.

    Another GM's file refuses, and so does a disk that has no modes. Neither is a reason not to
    save: a file is made with `mode` at the most.
    """
    with suppress(OSError):
        if mode & stat.S_IWGRP:
            os.fchown(descriptor, -1, folder.stat().st_gid)
        os.fchmod(descriptor, mode)


@contextmanager
def _new_file(path: Path, mode: int) -> Iterator[BinaryIO]:
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        set_access(file.fileno(), mode, path.parent)
        yield file


def staged_for(path: Path) -> list[Path]:
    """The files that are waiting to replace `path`, or that a killed program left."""
    return list(path.parent.glob(f".{glob.escape(path.name)}.{'?' * _TOKEN}.new"))


def stage(path: Path, data: bytes, mode: int, *, durable: bool = True) -> Path:
    """Write the file that will replace `path`, and then remove any rival's.

    So of two programs that stage at once, at most one can rename without having seen the other's.
    """
    staged = path.with_name(f".{path.name}.{os.urandom(_TOKEN // 2).hex()}.new")
    try:
        with _new_file(staged, mode) as file:
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        for rival in set(staged_for(path)) - {staged}:
            rival.unlink(missing_ok=True)
    except OSError:
        with suppress(OSError):
            staged.unlink()
        raise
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
    """Take turns at writing. It is held for a moment, so one who keeps it has frozen, and loses it.

    That is safe because of `stage`: when they wake, the file that they would rename is gone.
    """
    from filelock import FileLock, Timeout

    name = path.with_name(f".{path.name}.lock")
    mode = private_mode(path)
    # filelock sets the mode of a file that it makes, and gives up on some disks that have none.
    with suppress(FileExistsError), _new_file(name, mode):
        pass
    lock = FileLock(name, mode=mode)
    try:
        lock.acquire(timeout=_LOCK_PATIENCE, poll_interval=0.005)
    except Timeout:
        name.unlink(missing_ok=True)
    try:
        yield
    finally:
        lock.release()
