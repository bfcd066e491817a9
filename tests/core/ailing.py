"""Seeded situations in each game, in which the patient A may live or die."""

import re
from random import Random

import rulesets
from rulesets.core.language.names import find_one
from rulesets.core.views.forecasts.playout import Case
from rulesets.core.views.forecasts.prognosis import prognoses
from rulesets.testing import Scene

# The cast, and then kinds of trouble. Each {low-high} stands for a number in that range.
GAMES = {
    "star-frontiers": (
        ["add A sta={35-50}", "add Doc medical={1-4}"],
        [
            "effect A burning {7-9}r damage=1d10",
            "sicken A S{10-15}/R20*",
            "damage A {52-62}",
            "poison A S{4-7}/T10 nosave",
            "damage A {15-25}; effect A acid 3r damage=2d10",
            "disease A -5/D{3-6}!",
        ],
    ),
    "star-trek": (
        ["add A end={50-60}", "add Doc medicine={60-90} surgery=60 kit=medipouch"],
        [
            "poison A 2d10 times=6 every=1m nosave",
            "damage A {40-50}; effect A fire 3r damage=1d10",
            "damage A {20-45} bleed={2-4}",
            "damage A 5 crit=D dies_in={4-12}r",
            "damage A {78-84}",
            "damage A {66-72} stun",
        ],
    ),
    "dark-heresy": (
        ["add A", "add Doc medicae={30-55}"],
        [
            "effect A fire {3-4}r damage=1d10",
            "damage A {8-12}; effect A acid 2r damage=2d5",
            "bleed A",
            "damage A 30 t",
            "bleed A; damage A 30 t",
        ],
    ),
    "swn": (
        ["add A hp={6-9}", "add Doc heal={0-2}"],
        [
            "poison A marsh-adder nosave",
            "effect A fire {2-3}r damage=1d6",
            "damage A 9; wait {1-3}r",
            "poison A bane lethal nosave",
            "damage A {1-3}; poison A venom damage=2d6 nosave",
        ],
    ),
}

TROUBLES = [(game, trouble) for game, (_, troubles) in GAMES.items() for trouble in troubles]


def situation(game, trouble, seed):
    random = Random(f"{trouble} {seed}")

    def fill(command):
        return re.sub(
            r"{(\d+)-(\d+)}", lambda m: str(random.randint(int(m[1]), int(m[2]))), command
        )

    commands = [*GAMES[game][0], *trouble.split("; ")]
    return Scene(rulesets.load(game), *map(fill, commands), seed=seed)


def prognosis(scene, plan=()):
    table = scene.table
    *_, last = prognoses(Case(table, find_one(table.encounter, "1"), lambda: None), plan)
    assert not last.fault
    return last
