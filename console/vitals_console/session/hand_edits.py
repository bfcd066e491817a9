"""Taking in a save that is not what its journal last saw, as one step of the history."""

from contextlib import suppress

from rulesets.core import Refused, Table
from rulesets.core.integrity import reconcile
from rulesets.core.language.running import perform

from ..storage import folders
from ..storage.draft import Draft
from ..storage.journal import Journal, Kind


def take_in(draft: Draft) -> None:
    """An edit can be undone. A gap can't, since that would take back every command in it."""
    earlier = None
    step = draft.last_step()
    if step:
        with suppress(Refused):
            earlier = step.encounter(draft.game)

    def settle_all(table: Table) -> None:
        table.log(_what_happened(draft), secret=True)
        reconcile(table, earlier)

    played = perform(draft.game, draft.encounter, settle_all)
    links = {"before": None} if draft.base.gap else {}
    kind: Kind = "edit" if draft.tip else "start"
    command = "a gap in the journal" if draft.base.gap else "a hand edit"
    draft.add_step(played, kind, command=command, author="", **links)


def _what_happened(draft: Draft) -> str:
    if draft.base.gap:
        return "The end of the history was lost. The encounter is whole"
    if draft.tip:
        return "The file was edited by hand"
    if draft.save.journal.size():
        kept = Journal(folders.unused(draft.save.path, "old")).path
        return f"The history starts here. A journal that doesn't fit this save is kept as {kept}"
    return "The history starts here"
