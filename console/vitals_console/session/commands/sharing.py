"""Publishing the players' view."""

import os
from typing import Annotated

from rulesets.core import Kind, Refused, Table, action
from rulesets.core.language.running import perform

from ...storage import shared_view
from ...storage.draft import Draft

_FOLDER = Kind(lambda table, typed: typed, "a folder, or off", lambda table, who: ["off"], True)


@action(group="Secrets", example="share")
def share(draft: Draft, folder: Annotated[str, _FOLDER] = shared_view.BESIDE) -> None:
    """Publish the players' view as a file that anyone may read, for vitals watch.

    It goes beside the save unless a folder is named, and follows every command until `share off`.
    """
    if folder.casefold() == "off":
        share_to(draft, "")
        return
    if folder != shared_view.BESIDE:
        folder = os.path.realpath(os.path.expanduser(folder))  # noqa: PTH111
    place = shared_view.path_of(draft.save.path, folder).parent
    if not (os.path.isdir(place) and os.access(place, os.W_OK)):  # noqa: PTH112
        raise Refused(f"{place} is not a folder that you can write in. Name another.")
    share_to(draft, folder)


def share_to(draft: Draft, folder: str) -> None:
    """Publish in that folder from this step on, or nowhere if it is empty."""
    if folder:
        said = f"Players can now run: vitals watch {shared_view.path_of(draft.save.path, folder)}"
    else:
        said = "The players' view is no longer shared"

    def set_folder(table: Table) -> None:
        table.encounter.share = folder
        table.log(said, secret=True)

    draft.ties = draft.ties.sharing_to(folder)
    draft.add_step(perform(draft.game, draft.encounter, set_folder, draft.chance), dice=b"")
