"""The console's `serve`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ...web import address
from ...web.background import BackgroundServer
from ...web.key import key_of
from .invitation import Invitation

if TYPE_CHECKING:
    from ..host import Host
    from ..screens.gm_screen import GMScreen


def start(gm: GMScreen, *, lan: bool, port: int | None) -> None:
    """What is not said stays as it is, so `serve` alone shows the address again."""
    save = gm.session.save.path
    server = gm.host.server
    if port is None:
        port = server.port if server else address.USUAL_PORT
    key = key_of(save)
    if server and server.key == key:
        lan = lan or server.is_on_the_network
        if server.is_running and (server.port, server.is_on_the_network) == (port, lan):
            gm.mode = Invitation(gm, server)
            return
    gm.mode = Invitation(gm, _new_server(gm.host, save, port, lan=lan))


def _new_server(host: Host, save: Path, port: int, *, lan: bool) -> BackgroundServer:
    """If the new port is refused, the server on the old one goes on."""
    if host.server and host.server.port == port:
        host.stop_serving()
    port_option = "serve lan port=" if lan else "serve port="
    listener = address.listen(port, lan=lan, port_option=port_option)
    host.stop_serving()
    host.server = BackgroundServer(save, listener)
    return host.server
