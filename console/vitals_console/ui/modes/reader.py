"""A page to read and scroll."""

from collections.abc import Sequence

from ..frame import Draw, Page, Room
from ..keys import CANCEL
from ..rows import Hint
from .mode import Mode


class Reader(Mode):
    shows_log = False
    opened_by = ""  # the name of the key that closes it too

    def draw(self, room: Room) -> Page:
        raise NotImplementedError

    def body(self) -> Draw:
        return self.draw

    def press(self, key: str) -> None:
        pane = self.gm.host.stage.page
        screenful = max(1, pane.room.height - 1)
        whole = len(pane.page.rows)
        steps = {"down": 1, "j": 1, "up": -1, "k": -1, "home": -whole, "end": whole}
        steps |= {"pagedown": screenful, " ": screenful, "pageup": -screenful}
        if key in steps:
            pane.scroll_by(steps[key])
        elif key in (*CANCEL, "q") or self.gm.keys.means(key, self.opened_by):
            self.leave()

    def hints(self) -> Sequence[Hint]:
        return [("↑ ↓ PgUp PgDn", "scroll"), ("Esc", "closes")]
