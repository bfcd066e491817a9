"""The notice that a player's roll is wanted, in a small file beside the save.

A question is never saved, and its console may be killed at any moment. So a notice holds for only
a few seconds, and the console renews it for as long as the question is open.
"""

import time
from pathlib import Path

import msgspec

from rulesets.core import Refused
from rulesets.core.views.players import WantedRoll

from . import disk

HOLDS_FOR = 5  # seconds


def path_of(save: Path) -> Path:
    return save.with_name(f".{save.name}.wanted")


def has_lapsed(notice: WantedRoll | None) -> bool:
    return notice is not None and notice.until <= time.time()


def read(save: Path) -> WantedRoll | None:
    try:
        notice = msgspec.json.decode(disk.read_bytes(path_of(save)), type=WantedRoll)
    except (Refused, ValueError, msgspec.MsgspecError):
        return None
    return None if has_lapsed(notice) else notice


def write(save: Path, notice: WantedRoll | None) -> None:
    """None takes the notice down. The caller holds the lock."""
    path = path_of(save)
    if notice:
        data = msgspec.json.encode(notice)
        disk.stage(path, data, disk.private_mode(path), durable=False).replace(path)
    else:
        path.unlink(missing_ok=True)
