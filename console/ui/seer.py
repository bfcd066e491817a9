"""Forecasts, worked out off the key path."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from rulesets.core.errors import Interruption

from .screen import Host

if TYPE_CHECKING:
    from rulesets.core.forecast import Checkpoint

_KEY_GRACE = 0.04  # seconds for which a key has the processor to itself


class _Superseded(Interruption):
    pass


class Seer:
    """Runs one job at a time on a thread. The job calls its checkpoint often."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._job: object = None
        self._resume_at = 0.0
        self.fault: Exception | None = None  # that ended the present job

    def start(self, job: Callable[[Checkpoint], None]) -> None:
        def checkpoint() -> None:
            while (pause := self._resume_at - time.monotonic()) > 0:
                time.sleep(pause)
            if self._job is not job:
                raise _Superseded

        def work() -> None:
            try:
                checkpoint()
                job(checkpoint)
            except _Superseded:
                return
            except Exception as error:  # a thread's traceback would be printed over the screen
                if self._job is job:
                    self.fault = error
            self._host.wake()

        self._job, self.fault = job, None
        self.give_way()
        # A key has to take the interpreter from the job before it can ask the job to pause.
        sys.setswitchinterval(0.0002)
        threading.Thread(target=work, name="forecast", daemon=True).start()

    def give_way(self) -> None:
        self._resume_at = time.monotonic() + _KEY_GRACE

    def stop(self) -> None:
        self._job = self.fault = None
