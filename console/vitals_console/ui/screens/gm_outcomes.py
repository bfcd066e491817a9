"""What the GM's screen does when a command ends: saved, refused, cancelled or asking for more."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulesets.core import Refused
from rulesets.core.language.parser import Incomplete, verb_of
from rulesets.core.table.chance import Ask
from rulesets.core.values.errors import Fault

from ... import faults
from ...session.session import Stale
from ...storage.journal import Entry
from ...storage.save import NotSaved
from ...storage.savefile import Broken
from ..command_worker import Cancelled, Request, Run
from ..panes.initiative import fallen
from ..rows import BAD, BOLD, DIM, PLAIN, WARN
from .gm_news import how_to_recover, take_in

if TYPE_CHECKING:
    from .gm_screen import GMScreen


def conclude(gm: GMScreen, run: Run) -> None:
    if run.sequel:
        run.sequel(run.request)
        return
    saved = _saved_by(gm, run)
    others_moved = take_in(gm, run.before, saved)
    if not saved:
        return
    if others_moved:
        gm.allow_time_to_read()
    _remark(gm, verb_of(run.request.line), saved[-1])


def _saved_by(gm: GMScreen, run: Run) -> Sequence[Entry]:
    """If the command saved nothing, the screen is left saying why."""
    try:
        saved = run.outcome.result()
    except Cancelled:
        gm.mode.leave()
        gm.notice = ("Cancelled. Nothing changed.", DIM)
    except Ask as ask:
        from ..modes.questions import Asking

        gm.mode = Asking(gm, run.request, ask)
    except Incomplete as incomplete:
        from ..modes.form import Form

        gm.mode = Form.of(gm, incomplete.command)
    except Refused as refusal:
        _refuse(gm, run.request, refusal)
    else:
        gm.mode.leave()
        gm.last_save_failed = False
        gm.trouble = gm.conflict = ""
        gm.forget_scrolling()
        return saved
    return []


def _refuse(gm: GMScreen, request: Request, refusal: Refused) -> None:
    said = str(refusal)
    verb = verb_of(request.line)
    if isinstance(refusal, Fault):
        said += f" {faults.record(refusal)}"
    elif isinstance(refusal, Broken):
        gm.trouble = said = how_to_recover(refusal)
    elif isinstance(refusal, NotSaved):
        gm.last_save_failed = True
    elif verb not in gm.actions:
        from ..other_games import pointer

        said = pointer(gm.session.game, verb) or said
    gm.notice = (said, WARN if isinstance(refusal, Stale) else BAD)
    gm.mode.refused(request, refusal)


def _remark(gm: GMScreen, verb: str, entry: Entry) -> None:
    """What the log doesn't show, or else the one key that the GM is likely to want next."""
    table = gm.session.table
    is_log_in_view = gm.enlarged in (None, "log")
    still_to_wait = table.encounter.wait_ends - table.now
    if gm.session.warning:
        gm.notice = (gm.session.warning, WARN)
    elif entry.kind == "listing":
        gm.notice = ("\n".join(line.in_full for line in entry.lines), PLAIN)
    elif entry.kind in ("undo", "redo") and not is_log_in_view:
        gm.notice = (entry.lines[0].text, BOLD)
    elif verb == "end" and fallen(table):
        key = gm.keys.label("bury")
        gm.notice = (f"Press {key} to clear away the {len(fallen(table))} fallen.", WARN)
    elif verb == "wait" and still_to_wait > 0:
        # The wait's own alert would say the same, with the command in place of the key.
        gm.alerts = [alert for alert in gm.alerts if not alert.endswith("wait on")]
        key = gm.keys.label("go-on")
        left = table.calendar.span(still_to_wait)
        gm.notice = (f"The wait stopped. Press {key} to go on with the other {left}.", WARN)
