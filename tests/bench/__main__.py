"""`make bench`: the real program in a real terminal, beside a one-widget Textual app.

Each figure is a median. Programs take turns, so a busy moment slows all of them alike. The exit
status is 1 if a target is missed, other than the one that docs/performance.md explains.
"""

import compileall
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import rulesets
import vitals_console
from tests.terminal import VITALS, Terminal
from vitals_console.storage import disk, folders

from . import encounters

STARTS = 11
KEYS = 120
ATTACKS = 30
REPEATS = 3
FULL_COLOUR = {"COLORTERM": "truecolor"}
SIXTEEN = {"TERM": "xterm"}
KNOWN_MISS = "wait 1mo, star-trek, all at 5/h"
ONE_WIDGET = (sys.executable, Path(__file__).with_name("one_widget.py"))
PAINTED = {True: b"ready", False: b"help"}  # the last words that each program draws


def until(terminal, marker):
    """Milliseconds from the start, or the last key, until these bytes arrive."""
    seen = b""
    while marker not in seen:
        data = terminal.read(30)
        assert data, f"never saw {marker}:\n{terminal.text}"
        seen += data
    return (time.perf_counter() - terminal.began) * 1000


def press(terminal, key):
    """Milliseconds from a key to the last byte that it causes, and how many bytes that is."""
    before = len(terminal.output)
    terminal.send(key)
    assert terminal.read(10), f"nothing was painted:\n{terminal.text}"
    last = time.perf_counter()
    while terminal.read(0.04):
        last = time.perf_counter()
    return (last - terminal.began) * 1000, len(terminal.output) - before


def megabytes(terminal):
    command = ["ps", "-o", "rss=", "-p", str(terminal.process.pid)]
    return int(subprocess.check_output(command)) / 1024


def start_times(programs):
    times = defaultdict(list)
    for _ in range(STARTS):
        for name, argv in programs.items():
            with Terminal(*argv) as terminal:
                times[name].append(until(terminal, PAINTED[argv is ONE_WIDGET]))
    return {name: median(found) for name, found in times.items()}


def turn_figures(programs):
    """For each program: key to paint, its most bytes, bytes when idle, and memory."""
    presses, figures = defaultdict(list), {}
    with ExitStack() as stack:
        terminals = {name: stack.enter_context(Terminal(*argv)) for name, argv in programs.items()}
        for name, terminal in terminals.items():
            until(terminal, PAINTED[programs[name] is ONE_WIDGET])
            terminal.drain(0.5)
        for _ in range(KEYS):
            for name, terminal in terminals.items():
                presses[name].append(press(terminal, "n"))
        for name, terminal in terminals.items():
            times, sizes = zip(*presses[name], strict=True)
            figures[name] = median(times), max(sizes), terminal.drain(2), megabytes(terminal)
    return figures


def attack_time(path):
    """From the Enter of `f5⏎` to the paint, with the save. Undo keeps the target standing."""
    with Terminal(VITALS, path) as terminal:
        until(terminal, PAINTED[False])
        terminal.drain(0.5)
        times = []
        for _ in range(ATTACKS):
            press(terminal, "f5")
            times.append(press(terminal, "\r")[0])
            assert "with the" in terminal.text, terminal.text
            press(terminal, "u")
    return median(times)


def turn_bytes(path, colours):
    """The most that a next turn sends, over three rounds."""
    with Terminal(VITALS, path, env=colours) as terminal:
        until(terminal, PAINTED[False])
        terminal.drain(0.5)
        return max(press(terminal, "n")[1] for _ in range(36))


def month_time(path):
    with Terminal(VITALS, path) as terminal:
        until(terminal, PAINTED[False])
        times = []
        for _ in range(REPEATS):
            terminal.send("w1mo through")
            terminal.drain(0.3)
            terminal.send("\r")
            times.append(until(terminal, b"Day 31"))
            terminal.send("u")
            terminal.wait_for("Undid")
    return median(times)


def forecast_time(example, folder):
    """The whole `vitals forecast` process, for whoever in the example takes longest."""

    def vitals(*argv):
        began = time.perf_counter()
        output = subprocess.check_output([VITALS, *argv, "--json", "--saves", folder])
        return (time.perf_counter() - began) * 1000, output

    party = json.loads(vitals("show", example)[1])["characters"]
    return max(
        median(vitals("forecast", example, who["name"])[0] for _ in range(REPEATS))
        for who in party
        if who["side"] == "party"
    )


def sync_time(folder):
    """What the two syncs of a save add to writing it."""

    def write(durable):
        began = time.perf_counter()
        disk.stage(folder / "probe", bytes(4000), 0o600, durable=durable).replace(folder / "probe")
        if durable:
            disk.sync_folder(folder)
        return (time.perf_counter() - began) * 1000

    return median(write(True) for _ in range(50)) - median(write(False) for _ in range(50))


def rows(folder):
    """Each measure: its name, our figure, the unit, what it is compared with, and the most."""
    programs = {
        "floor": ONE_WIDGET,
        "fresh": (VITALS, encounters.fight(folder / "fresh.toml", 12)),
        "crowd": (VITALS, encounters.fight(folder / "crowd.toml", 200)),
        "long": (VITALS, encounters.fight(folder / "long.toml", 12, earlier_commands=20_000)),
    }
    start, turn = start_times(programs), turn_figures(programs)
    key = {name: figures[0] for name, figures in turn.items()}
    yield "Start to a painted encounter", start["fresh"], "ms", start["floor"], 1.6
    yield "Memory", turn["fresh"][3], "MB", turn["floor"][3], 1.5
    yield "Next turn, 12 characters", key["fresh"], "ms", key["floor"], 4
    yield "Next turn, 200 characters", key["crowd"], "ms", key["fresh"], 3
    yield "Next turn after 20,000 commands", key["long"], "ms", key["fresh"], 1.2
    yield "Start after 20,000 commands", start["long"], "ms", start["fresh"], 1.2
    yield (
        "An attack",
        attack_time(encounters.firefight(folder / "fire.toml")),
        "ms",
        key["floor"],
        5,
    )
    for name, colours, most in (("full colour", FULL_COLOUR, 12_000), ("sixteen", SIXTEEN, 8000)):
        path = encounters.fight(folder / f"{name}.toml", 12)
        yield f"Most bytes a turn, {name}", turn_bytes(path, colours), "B", None, most
    yield "Bytes in 2 idle seconds", turn["fresh"][2], "B", None, 0
    for game in encounters.AILING:
        path = encounters.month(folder / f"{game}.toml", game)
        yield f"wait 1mo, {game}", month_time(path), "ms", start["floor"], 1
    path = encounters.lingering(folder / "lingering.toml")
    yield KNOWN_MISS, month_time(path), "ms", start["floor"], 1
    for example in folders.examples():
        name = f"Forecast, {example.stem.removeprefix('example-')}"
        yield name, forecast_time(example, folder), "ms", start["floor"], 15


def main():
    for package in (vitals_console, rulesets):  # as installing does, and has done for Textual
        compileall.compile_dir(package.__path__[0], quiet=1)
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores,", end=" ")
    print(f"Python {platform.python_version()}, a 120x40 terminal\n")
    print(f"{'Measure':<34}{'Vitals':>11}{'Against':>11}{'Ratio':>7}{'Target':>8}")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder  # the default keys and theme
        for name, ours, unit, other, most in rows(Path(folder)):
            ratio = ours / other if other else ours
            against = f"{other:8.1f} {unit:<2}{ratio:7.2f}" if other else " " * 18
            print(f"{name:<34}{ours:8.1f} {unit:<2}{against}{most:8}{'  MISSED' * (ratio > most)}")
            missed |= ratio > most and name != KNOWN_MISS
        print(f"\nOf each save, {sync_time(Path(folder)):.1f} ms is the disk's sync time.")
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
