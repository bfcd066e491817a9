"""Textual's terminal driver, made fit for an SSH link."""

import codecs
import os
import re
import select
import signal

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_ESCAPE_KEY = "\x1b[27u"
_BARE_ESCAPE = re.compile(r"\x1b(?=[^\[O])")


class SturdyDriver(LinuxDriver):
    """Survives bytes that are not UTF-8, exits on hang-up, and reads Alt+key as Escape, key."""

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
        held_escape = False  # the parser is waiting to see what follows one
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.05)[0] and (text := decode(self._read())):
                text = _BARE_ESCAPE.sub(_ESCAPE_KEY, "\x1b" * held_escape + text)[held_escape:]
                held_escape = text.endswith("\x1b")
                for event in parser.feed(text):
                    self.process_message(event)
            for event in parser.tick():
                held_escape = False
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
