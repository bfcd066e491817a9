"""Commands run on a thread, so that a slow one can show its progress and be cancelled."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace

from rulesets.core.table.chance import Dialogue, Question
from rulesets.core.values.errors import Interruption

from .. import tuning
from ..session import commands
from ..session.session import Session
from ..storage.draft import Draft

PATIENCE = 0.1  # seconds for which the screen waits for a command before it shows progress
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="command")


@dataclass(frozen=True)
class Request:
    """A command on its way through any questions that it raises."""

    line: str
    seen: str | None = None  # the digest of the save that it must still find
    replies: Sequence[tuple[Question, str]] = ()
    work: Callable[[Draft], None] | None = None  # in place of the line, for what can't be typed

    def answered(self, question: Question, reply: str) -> Request:
        return replace(self, replies=[*self.replies, (question, reply)])


class Cancelled(Interruption):
    pass


class Run:
    """One request, from its start until its `outcome` is ready."""

    def __init__(self, session: Session, request: Request, wake: Callable[[], object]) -> None:
        self.request = request
        self.before = session.version
        self.progress = 0.0
        self.is_cancelled = False
        self.slow_since: float | None = None
        work = request.work or (lambda draft: commands.run(draft, request.line))
        self.outcome = _THREAD.submit(session.change, work, lambda: _Watched(self), request.seen)
        if wait([self.outcome], PATIENCE).not_done:
            self.slow_since = time.monotonic()
            tuning.before_background_work()
            self.outcome.add_done_callback(lambda outcome: wake())


class _Watched(Dialogue):
    def __init__(self, run: Run) -> None:
        super().__init__(run.request.replies)
        self._run = run

    def checkpoint(self, done: float) -> None:
        self._run.progress = done
        if self._run.is_cancelled:
            raise Cancelled

    def finish(self) -> None:
        """The last moment before the save, so even a command with no checkpoint can be stopped."""
        self.checkpoint(1)
        super().finish()
