"""The toy game with weapons: roll d100 at or under `aim`. A vest stops 2 points of each hit."""

from dataclasses import replace

from rulesets.core import Absorbed, Aim, Attack, Check, Checks, Combat, Dice, Hit, Hits, action
from rulesets.core.table.table import Table
from rulesets.testing import Scene
from tests.core.toy import TOY, Pawn, harm

DATA = """
[weapons.fists]
damage = "1"
[weapons.ray-gun]
damage = "1d6"
range = 50
clip = 2
[weapons.bomb]
damage = "2d6"
range = 20
used_up = true
[armour.vest]
slot = "body"
[circumstances.cover]
ranged = -10
stance = true
group = "cover"
[circumstances.hard-cover]
ranged = -20
stance = true
group = "cover"
[circumstances.running]
own_ranged = -5
stance = true
[circumstances.giant]
ranged = 10
[foes.guard]
stats = "hp=8 speed=3 gear=vest,ray-gun"
"""


class Shot(Attack):
    def aim(self, target):
        return Aim(Check(), {**self.skill({"aim": 50}), **self.modifiers(target)})

    @property
    def takes_several(self):
        return self.weapon.used_up


def absorb(table, who, hit):
    if vest := who.item("vest"):
        vest.wear += min(2, hit.amount)
        yield Absorbed("vest", min(2, hit.amount))


@action(group="Toy", example="poison Dax 2")
def poison(table: Table, who: Pawn, amount: Dice) -> None:
    """Take it all at once."""
    harm(table, who, table.roll(amount, "poison"), "poison")


def roll_check(table, who, what, mod, vs):
    score = what if isinstance(what, int) else who.skills.get(what, who.sheet.speed)
    return table.check(Check(), "a check", who, {str(what): score, "GM": mod})


ARMED = replace(
    TOY,
    id="armed",
    data=DATA,
    parts=(*TOY.parts, poison),
    statuses=lambda table, who: ["dying"] * (who.sheet.wounds >= who.sheet.hp),
    combat=Combat(Shot, unarmed="fists"),
    checks=Checks(lambda table: ["speed"], roll_check),
    hits=Hits(absorb, kinds=lambda table, who: {"any": Hit(0)} if who.item("vest") else {}),
)


def armed(*commands):
    """Ann has a ray gun, and Bo is her foe."""
    return Scene(ARMED, "add Ann gear=ray-gun", "add Bo side=foes", *commands)
