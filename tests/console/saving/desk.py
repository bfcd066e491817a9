"""Driving the `vitals` command without starting an interpreter each time."""

import io
import json
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from vitals_console.session.session import Session
from vitals_console.shell import cli
from vitals_console.storage.draft import author

FORK = multiprocessing.get_context("fork")


class Result(NamedTuple):
    status: int
    out: str
    err: str


def vitals(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            status = cli.main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return Result(status, out.getvalue(), err.getvalue())


def done(*arguments):
    result = vitals(*arguments)
    assert (result.status, result.err) == (0, ""), result
    return result.out


def refused(*arguments):
    """The message of a command that must fail plainly, and not by a crash."""
    result = vitals(*arguments)
    assert (result.status, result.out) == (1, ""), result
    assert result.err.strip()
    assert "faults.log" not in result.err, result
    return result.err


class Game:
    """A save with Ann, Bo and Cy in a fight, in that order. Each call opens it afresh."""

    def __init__(self, path):
        self.path, self.journal = path, path.with_name(f"{path.name}.journal")
        done("new", path, "--rules", "star-frontiers", "--seed", 1)
        self.do("option initiative=individual reroll=off", "add Ann sta=60", "add Bo", "add Cy")
        self.do("init Ann=20 Bo=15 Cy=10")

    def do(self, *commands):
        return done("do", self.path, *commands)

    def refusal(self, *commands):
        return refused("do", self.path, *commands)

    @property
    def state(self):
        return json.loads(done("show", self.path, "--json"))

    def __getitem__(self, name):
        who = next(who for who in self.state["characters"] if who["name"] == name)
        return who | who["stats"]

    def open(self):
        return Session.open(self.path, self.path.parent)

    def edit(self, old, new):
        text = self.path.read_text(encoding="utf-8")
        assert old in text
        self.path.write_text(text.replace(old, new, 1), encoding="utf-8")

    def files(self):
        return self.path.read_bytes(), self.journal.read_bytes()


def in_child(prepare, *arguments):
    """Run `vitals` in a forked process, after `prepare` has changed its user or its limits."""
    with ProcessPoolExecutor(1, FORK, prepare) as pool:
        return pool.submit(vitals, *arguments).result()


def become(user, group):
    """Bare ids need no account. The child can't count on importing anything afterwards."""
    os.setgroups([group])
    os.setgid(user)
    os.setuid(user)
    os.environ["LOGNAME"] = f"gm{user}"
    author.cache_clear()
