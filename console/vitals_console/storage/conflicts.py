"""When a sync tool puts another machine's save in the place of one that a console has open."""

from rulesets.core import quote

from . import folders, savefile
from .journal import Journal
from .save import Save
from .version import Version


def is_displaced(save: Save, confirmed: Version, found: Version, *, to_write: bool) -> bool:
    """Whether `found` may lack commands that `confirmed` had, with no way to get them back.

    A save that is ahead of its journal is in doubt only until the journal arrives too, so that
    counts only when a command is about to be written on top of it.
    """
    if not confirmed.tip or found.digest == confirmed.digest:
        return False
    if found.tip and save.journal.holds(confirmed.tip):
        return found.gap and to_write
    started_afresh = folders.kept_beside(save.path, "old")
    return not any(Journal(old).holds(confirmed.tip) for old in started_afresh)


def keep(save: Save, confirmed: Version) -> str:
    """Write the displaced version as a save of its own. Returns what to tell the GM."""
    data = savefile.dump(confirmed.encounter, confirmed.revision, confirmed.ties)
    kept = save.keep("conflict", data)
    return (
        "Another version of this save took its place, and may lack your last commands. "
        f"Yours is kept. To play on from it, type :open {quote(str(kept))}"
    )
