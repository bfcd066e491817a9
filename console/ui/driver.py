"""Textual's terminal driver, made fit for an SSH link."""

import codecs
import os
import re
import select
import signal
from collections.abc import Iterator

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Paste
from textual.message import Message

_ESCAPE_KEY = "\x1b[27u"
_BARE_ESCAPE = re.compile(r"\x1b(?=[^\[O])")
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PAUSE = 0.05  # seconds of silence after which an escape byte was the Escape key


class Keyboard:
    """A terminal's bytes as events, however the link has cut them up.

    Alt+key is Escape and then the key. Pastes are taken out here, since an escape byte in one
    makes Textual's parser miss its end, and so every key from then on.
    """

    def __init__(self) -> None:
        self._parser = XTermParser()
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
        self._held = ""  # a paste so far, or what may be the start of one

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self._held + self._decode(data)
        while True:
            keys, start, text = text.partition(_PASTE_START)
            pasted, end, text = text.partition(_PASTE_END)
            self._held = "" if end else start + pasted
            if not start and _PASTE_START.startswith(tail := keys[max(0, keys.rfind("\x1b")) :]):
                keys, self._held = keys.removesuffix(tail), tail
            yield from self._parse(keys)
            if not end:
                return
            yield Paste(pasted)

    def pause(self) -> Iterator[Message]:
        if self._held in ("\x1b", "\x1b["):
            keys, self._held = self._held, ""
            yield from self._parse(_ESCAPE_KEY + keys[1:])
        yield from self._parser.tick()

    def _parse(self, keys: str) -> Iterator[Message]:
        if keys.endswith("\x1b"):  # another escape byte follows it
            keys = keys[:-1] + _ESCAPE_KEY
        if keys:  # the parser takes an empty text for the end of all input
            yield from self._parser.feed(_BARE_ESCAPE.sub(_ESCAPE_KEY, keys))


class SturdyDriver(LinuxDriver):
    """Reads through a `Keyboard`, and exits on hang-up."""

    def run_input_thread(self) -> None:
        keyboard = Keyboard()
        while not self.exit_event.is_set():
            ready = select.select([self.fileno], [], [], _PAUSE)[0]
            for event in keyboard.feed(self._read()) if ready else keyboard.pause():
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 4096)
        except OSError:
            data = b""
        if not data:
            # The terminal is gone, so there is none to restore, and every command is saved.
            os._exit(128 + signal.SIGHUP)
        return data
