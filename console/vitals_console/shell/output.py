"""Standard output and standard error, for when a disk is full or a reader has gone."""

import codecs
import errno
import io
import os
from contextlib import suppress
from typing import TextIO

_ASCII_SIGNS = {"−": "-", "→": "->", "×": "x", "·": "-", "…": "..."}


class Output(io.TextIOBase):
    """A stream that notes a failure and carries on, so printing never cuts a command short."""

    def __init__(self, stream: TextIO | None) -> None:
        """Python gives None for a stream that was closed before the program began."""
        self._stream = stream
        self.failure: OSError | None = None

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return (self._stream and self._stream.encoding) or "utf-8"

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def write(self, text: str) -> int:
        if self._stream is None:
            self.failure = self.failure or OSError(errno.EBADF, os.strerror(errno.EBADF))
            return len(text)
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            self.failure = error
            with suppress(OSError):
                self._stream.close()  # or Python would try again as it exits, and fail loudly
            self._stream = None
        return len(text)


def spell_signs_in_ascii(stream: TextIO | None) -> None:
    """Where the locale lacks a minus sign, a question mark would change a number's meaning."""
    if isinstance(stream, io.TextIOWrapper):
        codecs.register_error("plain", _in_ascii)
        stream.reconfigure(errors="plain")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _ASCII_SIGNS.get(error.object[error.start], "?"), error.start + 1
