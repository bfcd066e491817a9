"""The address of the players' page, with its QR code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...web.address import qr_code
from ...web.background import BackgroundServer
from ..frame import Frame
from ..keys import CANCEL
from ..rows import BOLD, DIM, QR_CODE, Row, paragraph
from .mode import Mode

if TYPE_CHECKING:
    from ..screens.gm_screen import GMScreen


class Invitation(Mode):
    """It fills the screen and shows no secrets, so that players can scan it."""

    shows_secrets = False

    def __init__(self, gm: GMScreen, server: BackgroundServer) -> None:
        super().__init__(gm)
        self._server = server
        self._code = [] if gm.host.is_ascii else qr_code(server.address)

    def press(self, key: str) -> None:
        if key in ("enter", *CANCEL):
            self.leave()

    def whole_frame(self, width: int) -> Frame:
        if self._server.is_on_the_network:
            reach = "Anyone on this network can use this address. serve off stops it."
        else:
            reach = "Only this machine can open it. For phones, type: serve lan"
        rows = paragraph(self._server.address, width - 2, BOLD) + paragraph(reach, width - 2, DIM)
        return Frame(rows + self._drawn_code(len(rows)), hints=[("Enter", "back to the GM's view")])

    def _drawn_code(self, rows_above: int) -> list[Row]:
        width, height = self.gm.host.stage.app.size
        is_too_wide = any(len(row) + 2 > width for row in self._code)
        if is_too_wide or rows_above + len(self._code) >= height:
            return paragraph("Enlarge the window to see the QR code.", width - 2, DIM)
        return [[(row, QR_CODE)] for row in self._code]
