"""`make screenshot`: plays the first rounds of the example, and saves the screen as SVG."""

import asyncio
import io
import re
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import TerminalTheme

from vitals_console.files import prepared
from vitals_console.session.session import Session
from vitals_console.storage import folders
from vitals_console.ui.app import VitalsApp
from vitals_console.ui.host import Host
from vitals_console.ui.screens.gm_screen import GMScreen

SIZE = (120, 36)
KEYS = [*"nnnnnnn", *"4d31", "enter", *":round", "enter", *"1r25", "enter", *"3"]

# The console uses its terminal's colours, so the picture has to choose some.
COLOURS = ["282c34", "e06c75", "98c379", "e5c07b", "5082c8", "c678dd", "56b6c2", "d7dce4"]
THEME = TerminalTheme((22, 25, 33), (215, 220, 228), [tuple(bytes.fromhex(c)) for c in COLOURS])


async def picture(folder):
    plan = prepared.read(folders.BUNDLED / "example-star-frontiers.toml")
    session = Session.create(folder / "example.toml", folder, plan.game, 1, plan.apply)
    host = Host()
    host.show(GMScreen(host, session))
    app = VitalsApp(host)
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press(*KEYS)
        strips = app.canvas.render_lines(app.canvas.region)
    console = Console(width=SIZE[0], record=True, file=io.StringIO(), color_system="truecolor")
    for strip in strips:
        console.print(Segments([*strip, Segment.line()]), end="")
    svg = console.export_svg(title="vitals", theme=THEME).replace(
        "<text ", '<text xml:space="preserve" '
    )
    return re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)  # no fonts from the web


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Path(sys.argv[1]).write_text(asyncio.run(picture(Path(scratch))), encoding="utf-8")
