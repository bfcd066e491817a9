"""The odds of a fight for a program with a screen, worked out in a process of its own.

A fork from the console would copy its threads' locks and its hold on the save. So a fresh, low
priority process runs the pool, and ends as soon as its connection closes, for whatever reason.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from rulesets.core import Refused
from rulesets.core.views.odds.tally import Tally

from .. import tuning
from .odds import LOOK_UP_EVERY, Matchup, tallies


def background_tallies(
    matchup: Matchup, fights: int, checkpoint: Callable[[], None]
) -> Generator[Tally, None, None]:
    """As `tallies`. `checkpoint` is called often, and may interrupt it."""
    ours, theirs = Pipe()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "vitals_console.session.background_odds"],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    with process, ours:
        try:
            ours.send((matchup, fights))
            while (tally := _receive(ours, checkpoint)).fights < fights:
                yield tally
        except (EOFError, ConnectionError):
            raise Refused("The trial fights stopped short. To see why, run: vitals odds") from None
    yield tally


def _receive(connection: Connection, checkpoint: Callable[[], None]) -> Tally:
    while not connection.poll(LOOK_UP_EVERY):
        checkpoint()
    report: Tally | Refused = connection.recv()
    if isinstance(report, Refused):
        raise report
    return report


def _serve(console: Connection) -> None:
    def require_console() -> None:
        if console.poll():  # it sends nothing more, so this is its end
            raise EOFError

    matchup, fights = console.recv()
    try:
        with closing(tallies(matchup, fights, checkpoint=require_console)) as series:
            for tally in series:
                console.send(tally)
    except Refused as refusal:
        console.send(refusal)


if __name__ == "__main__":
    tuning.give_way_to_other_processes()
    with suppress(EOFError, ConnectionError):
        # Not descriptor 0 itself, which each worker of the pool closes and opens anew.
        _serve(Connection(os.dup(sys.stdin.fileno())))
