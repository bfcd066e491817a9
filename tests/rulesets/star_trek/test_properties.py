"""What must hold in any situation, tried on seeded ones.

Two futures are compared under the same steady dice, so that any difference is the rules' doing.
"""

import random
from contextlib import suppress
from itertools import product

import pytest

from rulesets.core import Refused
from rulesets.core.language.running import play
from rulesets.core.table.chance import Chance
from rulesets.core.values.errors import Fault
from rulesets.star_trek import GAME
from rulesets.star_trek.condition import is_well
from rulesets.testing import Scene

SEEDS = range(40)
SUPPLIES = ("cordrazine", "adrenaline", "antidote", "masiform-d", "hyronalin", "hemosclerex")


class SteadyDice(Chance):
    """Every d100 shows `percentile`. Other dice show their highest, or else their lowest."""

    def __init__(self, percentile, high):
        super().__init__()
        self.percentile = percentile
        self.high = high

    def answer(self, encounter, roll):
        shows = roll.dice.shows
        return str(self.percentile if len(shows) == 100 else shows[-1 if self.high else 0])


def any_dice(pick):
    return SteadyDice(pick.choice([1, 30, 100, 100]), high=pick.random() < 0.7)


def any_harm(pick, end):
    points = pick.randint(1, end)
    few = pick.randint(1, 6)
    return pick.choice(
        [
            f"damage Dax {points}",
            f"damage Dax {end + pick.randint(-8, end // 4)}",
            f"damage Dax {points} stun",
            f"damage Dax {end + pick.randint(-8, end // 2)} stun",
            f"damage Dax {few} bleed={pick.randint(1, 4)}",
            f"damage Dax {few - 1} crit=C penalty=10",
            f"damage Dax {few} type={pick.choice(['cold', 'fatigue', 'radiation'])}",
            f"damage Dax {few} dies_in={few}m",
            f"poison Dax {points} affects={pick.choice(['end', 'dex'])}",
            f"poison Dax 2d6 times={few} every={pick.choice(['1r', '5m', '1h'])}",
            f"expose Dax {10 * points}",
        ]
    )


def any_event(pick, end):
    if pick.random() < 0.6:
        return any_harm(pick, end)
    drug = pick.choice(["stimulant-heavy", "sedative-light", "cordrazine", "neural-paralyzer"])
    waits = ["wait 2r through", "wait 20m through"]
    return pick.choice([*waits, "stabilize Dax", "revive Dax", f"give Dax {drug}"])


def attempt(scene, command, dice):
    """Run a command, unless the rules refuse it."""
    with suppress(Refused):
        try:
            scene.encounter = play(GAME, scene.encounter, command, dice).encounter
        except Fault as fault:
            pytest.fail(str(fault))


def situation(seed):
    """Dax, alive after a few mishaps, with a doctor at hand. Also the source of further choices."""
    pick = random.Random(seed)
    end = pick.choice([5, 20, 40, 55, 60])
    scene = Scene(GAME, f"add Dax end={end}", "add Doc medicine=250 surgery=90 kit=medipouch")
    for supply in pick.sample(SUPPLIES, 3):
        scene.do(f"stock Doc {supply} 2")
    scene.do(f"care Dax {pick.choice(['rest', 'hospital', 'sickbay'])}")
    for _ in range(pick.randint(1, 5)):
        later = copy(scene)
        attempt(later, any_event(pick, end), any_dice(pick))
        if not dax(later).dead:
            scene = later
    return scene, pick


def copy(scene):
    twin = Scene(GAME)
    twin.encounter = GAME.codec.copy(scene.encounter)
    return twin


def dax(scene):
    return scene.encounter.characters[0]


def moment_of_death(scene, dice):
    """When Dax dies if left alone for a day, or else infinity."""
    scene = copy(scene)
    limit = scene.encounter.seconds + GAME.calendar.day
    while not dax(scene).dead and scene.encounter.seconds < limit:
        scene.encounter = play(GAME, scene.encounter, "wait 1d", dice).encounter
    return scene.encounter.seconds if dax(scene).dead else float("inf")


@pytest.mark.parametrize("seed", SEEDS)
def test_more_harm_never_puts_death_off_or_leaves_anyone_healthier(seed):
    spared, pick = situation(seed)
    dice = any_dice(pick)
    end = dax(spared).sheet.endurance
    harmed = copy(spared)
    attempt(harmed, any_harm(pick, end), dice)
    for command in (any_harm(pick, end), "wait 3r through", any_harm(pick, end), "wait 4h through"):
        assert moment_of_death(harmed, dice) <= moment_of_death(spared, dice)
        if dax(harmed).dead:
            return
        for stat in ("max", "curr", "end", "dex"):
            assert harmed["Dax"][stat] <= spared["Dax"][stat]
        attempt(spared, command, dice)
        attempt(harmed, command, dice)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_first_choice_never_kills_one_who_would_have_lived(seed):
    untreated, pick = situation(seed)
    for _ in range(3):
        offers = [o for o in untreated.menu("Dax") if o.treatment.need and not o.refusal]
        if not offers:
            return
        treated = copy(untreated)
        attempt(treated, offers[0].command, SteadyDice(1, high=pick.random() < 0.5))
        for dice in (SteadyDice(100, high=True), any_dice(pick)):
            if moment_of_death(untreated, dice) == float("inf"):
                assert moment_of_death(treated, dice) == float("inf"), offers[0].command
        untreated = treated


@pytest.mark.parametrize("seed", SEEDS)
def test_anyone_left_in_care_ends_well_or_dead(seed):
    scene, pick = situation(seed)
    attempt(scene, "wait 30d through", any_dice(pick))
    if not dax(scene).dead:
        assert is_well(dax(scene))
        assert [scene["Dax"][key] for key in ("status", "effects", "penalty")] == [[], [], 0]


@pytest.mark.parametrize(("seed", "shift"), list(product(SEEDS[:10], [7, 86_000])))
def test_recovery_runs_the_same_on_another_encounters_clock(seed, shift):
    stayed, pick = situation(seed)
    for command in ("injure Dax tissue crit=A", "surgery Dax"):
        attempt(stayed, command, SteadyDice(1, high=True))
    moved = copy(stayed)
    moved.encounter.seconds += shift
    dax(moved).shift(shift)
    dice = any_dice(pick)
    for wait in ("2h", "22h", "1d", "1d"):
        attempt(stayed, f"wait {wait} through", dice)
        attempt(moved, f"wait {wait} through", dice)
        for key in ("stats", "status", "effects"):
            assert moved["Dax"][key] == stayed["Dax"][key]
