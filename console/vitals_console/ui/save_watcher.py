"""Noticing that another program has written to a save."""

from ..storage import disk
from ..storage.save import Save


class SaveWatcher:
    def __init__(self, save: Save) -> None:
        self._save = save
        self._stamp: object = None
        self._has_noticed = False

    def has_changed(self) -> bool:
        """True one call after it notices, so a key pressed along with the change finds it stale."""
        stamp = self._save.stamp(), disk.stamp(self._save.journal.path)
        if not self._has_noticed:
            self._has_noticed = stamp != self._stamp
            return False
        self._stamp = stamp
        self._has_noticed = False
        return True
