"""Brings the GM's screen up to date with the save, whoever changed it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rulesets.core import Refused

from ...storage.journal import Entry
from ...storage.version import Version
from ..logbook import Logbook
from ..rows import BAD, PLAIN, SECRET, WARN

if TYPE_CHECKING:
    from .gm_screen import GMScreen


def reload(gm: GMScreen) -> bool:
    """Read the save again. True if there is something new to show."""
    session = gm.session
    before = session.version
    earlier_trouble = gm.trouble
    try:
        session.catch_up()
        gm.trouble = ""
    except Refused as refusal:
        gm.trouble = how_to_recover(refusal)
    if session.version is before:
        return gm.trouble != earlier_trouble
    if gm.notice[1] != BAD:  # a refusal stays until it has been read
        gm.notice = ("", PLAIN)
    take_in(gm, before)
    if session.version.edited and session.warning:
        gm.notice = (session.warning, WARN)
    return True


def take_in(gm: GMScreen, before: Version, own: Sequence[Entry] = ()) -> bool:
    """Show all that has happened since `before`. True if someone else did any of it."""
    session = gm.session
    gm.conflict = session.conflict or gm.conflict
    session.conflict = ""
    if session.version is before:
        return False
    is_all_own = bool(own) and own[0].at == before.end
    entries = _extend_the_log(gm, before, own, is_all_own)
    news = [line for entry in entries if not entry.replayed for line in entry.lines]
    gm.alerts += [line.text for line in news if line.tone == "alert"]
    gm.follow_the_turn(before)
    if not own and not gm.notice[0]:
        gm.notice = (session.last_change(), SECRET)
    with gm.surviving():
        gm.mode.moved()
    return not is_all_own


def _extend_the_log(
    gm: GMScreen, before: Version, own: Sequence[Entry], is_all_own: bool
) -> Sequence[Entry]:
    """Returns the new entries. A story that was amended or replaced is read afresh."""
    version = gm.session.version
    save = gm.session.save
    continues = before.tip and version.tip and save.journal.holds(before.tip)
    entries = save.since(before, version) if continues and not is_all_own else own
    if continues and not any(entry.retells for entry in entries):
        gm.logbook.add(entries)
    else:
        gm.logbook = Logbook(gm.session)
    return entries


def how_to_recover(refusal: Refused) -> str:
    return f"{refusal} This is the last good state. To put it back, type :recover"
