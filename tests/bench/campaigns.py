"""The benchmark's saves for changing the past, and for a campaign of many scenes."""

import rulesets
from vitals_console.session.session import Session

from . import encounters

# The last four commands of `encounters.fight` follow a routine of four, so this is a `heal`.
AMENDMENT = "amend 201 heal Rum 2"

SCENE = """\
rules = "star-frontiers"
title = "Boarders"
characters = [{ name = "Pirate", count = 8 }]
setup = ["zone core 60/h", "init"]
"""


def to_amend(path, earlier_commands=500):
    """A fight of twelve, in which `AMENDMENT` plays 200 later commands again."""
    return encounters.fight(path, 12, earlier_commands)


def campaign(path, scenes_behind):
    """A shared fight of twelve, after so many scenes in which pirates came, fell and went."""
    scene = path.with_name("boarders.toml")
    scene.write_text(SCENE)
    session = Session.create(path, path.parent, rulesets.load("star-frontiers"), seed=1)
    session.do(["add Dax sta=90", "add Doc medical=3", "add Thallera", "add Rum", "share"])
    for _ in range(scenes_behind):
        session.do([f"scene {scene.name}", "next", "damage @foes 5", "remove pirate1", "round"])
    session.do([f"scene {scene.name}", "damage Dax 12", "damage @party 1"])
    return path
