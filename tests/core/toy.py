"""A tiny game, so that the engine is tested apart from any real game's rules.

Everyone has 20 hit points. They are unconscious at 0 and dead at −10. A round is 6 seconds.
"""

from typing import Annotated

from rulesets.core import (
    Calendar,
    Character,
    Check,
    Dice,
    Effect,
    Game,
    Gauge,
    Initiative,
    Medicine,
    Sheet,
    Stat,
    Table,
    action,
)
from rulesets.testing import Scene


class Card(Sheet):
    hp: Annotated[int, Stat(low=1)] = 20
    speed: Annotated[int, Stat()] = 0
    medic: Annotated[int, Stat()] = 0
    wounds: int = 0


Pawn = Character[Card]


def left(who):
    return who.sheet.hp - who.sheet.wounds


def harm(table, who, amount, source):
    before = left(who)
    who.sheet.wounds += amount
    wording = "takes {}" + f" from {source}" * bool(source)
    table.tally(who, wording, amount, (before, left(who)), public="takes {}")


def mend(table, who, amount):
    who.sheet.wounds = max(0, who.sheet.wounds - amount)


def settle(table, who):
    if left(who) <= -10:
        table.kill(who, "wounds")


@action(group="Toy", example="dodge Dax")
def dodge(table: Table, who: Pawn, *, secret: bool = False) -> None:
    """Roll 50 or less, or take 1d6."""
    if not table.check(Check(), "a dodge", who, {"base": 40, "cover": 10}, secret=secret):
        harm(table, who, table.roll(Dice("1d6"), "the blow", who, secret=secret), "")


@action(group="Toy", example="dare Dax")
def dare(table: Table, who: Pawn) -> None:
    """Take 1d6, if the GM agrees."""
    if table.confirm(f"Does {who} jump?", default=False):
        harm(table, who, table.roll(Dice("1d6"), "the fall", who), "")


@action(group="Toy", example="patch Dax")
def patch(table: Table, who: Pawn, *, medic: Pawn | None = None) -> None:
    """Heal 5 with a bandage."""
    medic = table.medic(who, medic)
    table.spend(medic, "bandage")
    mend(table, who, 5)
    table.log(f"{medic} patches {who}")


class Gremlin(Effect):
    kind = "gremlin"

    def tick(self, table, who):
        raise KeyError("cog")


@action(group="Toy", example="jinx Dax")
def jinx(table: Table, who: Pawn, *, later: bool = False) -> None:
    """A faulty rule, which fails half way through or leaves a timer that will."""
    harm(table, who, 1, "")
    if not later:
        raise KeyError("cog")
    table.start(who, Gremlin(), after=6)


TOY = Game(
    id="toy",
    name="Toy",
    sheet=Card,
    calendar=Calendar(round=6),
    initiative=Initiative(
        Dice("1d20"),
        bonus=lambda table, who: who.sheet.speed,
        rank=lambda table, who: (who.sheet.speed,),
    ),
    gauge=lambda table, who: Gauge("HP", left(who), who.sheet.hp),
    harm=harm,
    mend=mend,
    settle=settle,
    stats=lambda table, who: {"hp": left(who)},
    statuses=lambda table, who: ["unconscious"] * (left(who) <= 0),
    medicine=Medicine(
        skill=lambda who: who.sheet.medic or None,
        recruit="medic=1",
        supplies=lambda table: {"bandage": None},
    ),
    parts=(dodge, dare, patch, jinx, Gremlin),
)


def toy(*commands, seed=1):
    return Scene(TOY, *commands, seed=seed)


def fight(*commands):
    """Ann, Bo and Cy in that order, on Ann's first turn."""
    return toy("add Ann", "add Bo", "add Cy", "init Ann=20 Bo=15 Cy=10", *commands)


def order(scene):
    return [who["name"] for who in scene.state["characters"]]


def turn(scene):
    return scene.state["round"], scene.state["turn"]


def next_turns(scene, count):
    """The round and the actor after each of so many `next` commands."""
    found = []
    for _ in range(count):
        scene.do("next")
        found.append(turn(scene))
    return found
