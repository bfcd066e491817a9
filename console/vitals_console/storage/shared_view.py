"""The players' view as a file of its own, which is all that `vitals watch` needs."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from rulesets.core import Refused
from rulesets.core.views.players import PlayersView

from . import disk, folders, roll_notice

SUFFIX = ".players.json"
BESIDE = "."


def path_of(save: Path, folder: str = BESIDE) -> Path:
    """The name always ends in `SUFFIX`, so no save can direct a write at another kind of file."""
    return save.parent / folder / f"{folders.name_of(save)}{SUFFIX}"


def publish(path: Path, view: PlayersView) -> None:
    """An unchanged view is left alone, so not even its date tells of a secret command."""
    data = msgspec.json.encode(view)
    if not path.is_file() or path.read_bytes() != data:
        disk.stage(path, data, 0o644, durable=False).replace(path)


def read(path: Path) -> PlayersView:
    try:
        view = msgspec.json.decode(disk.read_bytes(path), type=PlayersView)
    except (ValueError, msgspec.MsgspecError, RecursionError):
        raise Refused(f"{path} is not a players' view. Ask the GM to run share.") from None
    return replace(view, wanted=None) if roll_notice.has_lapsed(view.wanted) else view
