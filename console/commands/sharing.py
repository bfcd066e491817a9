"""Publishing the players' view."""

import os
from typing import Annotated

from rulesets.core import Kind, Refused, Table, action

from ..draft import Draft
from ..storage import shared_view

_FOLDER = Kind(lambda table, typed: typed, "a folder, or off", lambda table, who: ["off"], True)


@action(group="Secrets", example="share")
def share(draft: Draft, folder: Annotated[str, _FOLDER] = shared_view.BESIDE) -> None:
    """Publish the players' view as a file that anyone may read, for vitals watch.

    It goes beside the save unless a folder is named, and follows every command until `share off`.
    """
    if folder.casefold() == "off":
        folder, said = "", "The players' view is no longer shared"
    else:
        if folder != shared_view.BESIDE:
            folder = os.path.realpath(os.path.expanduser(folder))  # noqa: PTH111
        path = shared_view.path_of(draft.save.path, folder)
        if not (os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)):  # noqa: PTH112
            raise Refused(f"{path.parent} is not a folder that you can write in. Name another.")
        said = f"Players can now run: vitals watch {path}"

    def set_folder(table: Table) -> None:
        table.encounter.share = folder
        table.log(said, secret=True)

    draft.perform(set_folder)
