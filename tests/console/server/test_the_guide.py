"""The steps of docs/server.md that need no root, typed as they are written."""

import re
import shlex
import subprocess
from pathlib import Path

from tests.console.saving.desk import Game
from tests.console.server.conftest import free_port
from tests.console.web.serving import Serving, ask, eventually, is_listening
from tests.terminal import VITALS

GUIDE = (Path(__file__).parents[3] / "docs" / "server.md").read_text(encoding="utf-8")


def test_a_player_who_comes_early_waits_and_then_sees_the_encounter(server, tmp_path):
    def step(pattern):
        words = re.search(pattern, GUIDE, re.MULTILINE)[1]
        return words.replace("/srv/vitals", str(tmp_path))

    def as_a_gm(pattern):
        return f"VITALS_SAVES={step(r'VITALS_SAVES=([^ ]+)')} {VITALS} {step(pattern)}"

    for folder in ("saves", "public"):
        (tmp_path / folder).mkdir()
    server.admit("ann")
    server.admit("player", VITALS, *shlex.split(step(r'command="/usr/local/bin/vitals (.+)"')))

    with server.connect("player", size=(40, 30)) as phone:
        phone.wait_for("Waiting for the GM")
        with server.connect("ann", as_a_gm(r"^ssh ann@server vitals (.+)")) as ann:
            assert ann.exit_status() == 0
        with server.connect("ann", as_a_gm(r"^ssh -t ann@server vitals (.+)")) as ann:
            ann.wait_for("? help")
            ann.send("aDax\r" + step(r"type `(:share .+?)`") + "\r")
            ann.wait_for("Players can")
            subprocess.run(shlex.split(step(r"^(ln -sfn .+)")), check=True)
            phone.wait_for(lambda text: "Dax" in text and "Waiting" not in text)
            ann.send("qq")
            assert ann.exit_status() == 0


def test_a_tunnel_carries_the_page(server, tmp_path):
    server.admit("ann")
    far_port = free_port()
    with Serving(Game(tmp_path / "deck.toml").path) as served:
        options = re.search(r"^ssh (-N -R .+) ann@server", GUIDE, re.MULTILINE)[1]
        options = options.replace(" 8470:", f" {far_port}:").replace(":8470", f":{served.port}")
        far_url = served.url.replace(f":{served.port}/", f":{far_port}/")
        with subprocess.Popen([*server.ssh("ann"), *options.split(), "127.0.0.1"]) as tunnel:
            try:
                eventually(lambda: is_listening(far_url))
                assert ask(f"{far_url}.json") == ask(f"{served.url}.json")
            finally:
                tunnel.terminate()
