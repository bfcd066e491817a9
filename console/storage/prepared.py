"""Prepared encounters: TOML that a GM writes by hand, and that is never rewritten."""

from pathlib import Path
from typing import Any, NamedTuple

import rulesets
from rulesets.core import Game, Table, quote

from .. import commands
from ..draft import Draft
from . import disk


class Plan(NamedTuple):
    game: Game
    seed: int | None
    digest: str
    data: dict[str, Any]

    def apply(self, draft: Draft) -> None:
        def begin(table: Table) -> None:
            table.encounter.title = self.data.get("title", "")
            table.encounter.prepared = self.digest

        draft.perform(begin)
        for character in self.data.get("characters", []):
            keys = [f"{k}={quote(str(v))}" for k, v in character.items() if k != "name"]
            commands.run(draft, " ".join(["add", quote(character["name"]), *keys]))
        for line in self.data.get("setup", []):
            commands.run(draft, line)


def digest(path: Path) -> str:
    return disk.digest_of(disk.read_bytes(path))


def read(path: Path) -> Plan:
    data = disk.parse_toml(disk.read_bytes(path), path)
    return Plan(rulesets.load(data["rules"]), data.get("seed"), digest(path), data)
