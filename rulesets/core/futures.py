"""The possible futures of one character, each with its weight.

A future is played with sampled luck. Then, heaviest first, a future is split at its next check:
the other result is played too, and the two share the weight by the check's exact odds. If every
check is split and no other dice came up, the weights are exact.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from .chance import Chance, Roll
from .checks import Check, Outcome
from .dice import Dice
from .state import Encounter

# Effort is counted in instants played, so a forecast is the same on every machine.
_EFFORT = 1000
_EFFORT_IF_ALL_AGREE = 450  # on whether the character dies
_FEWEST = 8  # futures, whatever they cost
_SPLITS_WITH_DICE = 3  # after these, fresh dice tell more than further splits would
_FEW_SUMS = 120  # dice that can show more are not worth a table of their odds
_FINE = Dice("d1000000")

Path = tuple[bool, ...]  # the results of the checks that could have gone either way


class Fate(NamedTuple):
    down_in: int | None
    dead_in: int | None
    effort: int


class Futures(NamedTuple):
    fates: list[tuple[Fraction, Fate]]
    exact: bool
    deaths: tuple[Fraction, ...]  # the chance of death in each sample


class _Verdict(Outcome):
    """A check's result, whose number is drawn only if a rule reads it."""

    def __init__(self, passed: bool, target: int, draw: Callable[[], int]) -> None:
        self.passed, self.target, self._draw = passed, target, draw

    @property
    def roll(self) -> int:
        return self._draw()


class _Luck(Chance):
    """Follows `path`, and samples the rest. Nothing in it comes from the encounter's seed.

    A roll depends on what it is for, so treatments are compared on the same luck.
    """

    def __init__(self, sample: int, path: Path) -> None:
        super().__init__()
        self._sample, self._path = sample, path
        self._made: Counter[str] = Counter()
        self.checks: list[tuple[bool, Fraction]] = []  # each result, and its chance
        self.used_dice = False

    def _entropy(self, roll: Roll) -> str:
        purpose = _purpose(roll)
        self._made[purpose] += 1
        return f"forecast {self._sample} {purpose} {self._made[purpose]}"

    def roll(self, encounter: Encounter, roll: Roll) -> int:
        self.used_dice = True
        dice, purpose = roll.dice, _purpose(roll)
        is_first, entropy = not self._made[purpose], self._entropy(roll)
        if not (is_first and _are_few(dice)):
            return dice.throw(entropy)
        # One roll often decides a life. So each batch of samples takes one result from each
        # equal slice of its odds, and a small sample can't be all luck or all misfortune.
        batch, place = divmod(self._sample, _FEWEST)
        point = (_slices(f"{batch} {purpose}")[place] + _share(entropy)) / _FEWEST
        return _total_at(_odds(dice.text), point)

    def check(self, encounter: Encounter, roll: Roll, check: Check, target: int) -> Outcome:
        chance, entropy = check.chance(target), self._entropy(roll)
        passed = bool(chance)
        if passed and chance != 1:
            if len(self.checks) < len(self._path):
                passed = self._path[len(self.checks)]
            else:
                passed = _share(f"{entropy} {self._path}") <= float(chance)
            self.checks.append((passed, chance if passed else 1 - chance))

        def draw() -> int:
            self.used_dice = True
            point = _share(entropy) * float(chance if passed else 1 - chance)
            return _total_at(check.totals(target, passed), point)

        return _Verdict(passed, target, draw)


def _purpose(roll: Roll) -> str:
    return roll.prompt.partition(",")[0]


def _are_few(dice: Dice) -> bool:
    return len(dice.shows) <= _FEW_SUMS and all(pool.keep == pool.dice for pool in dice.pools)


@lru_cache(maxsize=64)
def _odds(dice: str) -> dict[int, Fraction]:
    return Dice(dice).odds


@lru_cache(maxsize=256)
def _slices(entropy: str) -> list[int]:
    return sorted(range(_FEWEST), key=lambda index: _share(f"{entropy} {index}"))


def _total_at(odds: dict[int, Fraction], point: float) -> int:
    reached = zip(odds, accumulate(map(float, odds.values())), strict=True)
    return next((total for total, upto in reached if upto >= point), max(odds))


def _share(entropy: str) -> float:
    return _FINE.throw(entropy) / _FINE.high


class _Leaf(NamedTuple):
    weight: Fraction
    split: int  # how many of its checks are accounted for in its weight
    luck: _Luck
    fate: Fate


def explore(play: Callable[[Chance], Fate]) -> Futures:
    """`play` runs one future on the luck that it is given."""
    played = effort = 0
    endings: set[bool] = set()

    def leaf(sample: int, path: Path, weight: Fraction) -> _Leaf:
        nonlocal played, effort
        fate = play(luck := _Luck(sample, path))
        played, effort = played + 1, effort + fate.effort
        endings.add(fate.dead_in is None)
        return _Leaf(weight, len(path), luck, fate)

    def spent() -> bool:
        enough = _EFFORT if len(endings) > 1 else _EFFORT_IF_ALL_AGREE
        return played >= _FEWEST and effort >= enough

    fates: list[tuple[Fraction, Fate]] = []
    deaths: list[Fraction] = []
    for sample in count():
        leaves = [leaf(sample, (), Fraction(1))]
        while True:
            dice = any(each.luck.used_dice for each in leaves)
            whole = [each for each in leaves if each.split < len(each.luck.checks)]
            if not whole or (len(leaves) > _SPLITS_WITH_DICE if dice else spent()):
                break
            leaves.remove(heaviest := max(whole, key=lambda each: each.weight))
            *before, (passed, chance) = heaviest.luck.checks[: heaviest.split + 1]
            other = (*(result for result, _ in before), not passed)
            leaves.append(heaviest._replace(weight=heaviest.weight * chance, split=len(other)))
            leaves.append(leaf(sample, other, heaviest.weight * (1 - chance)))
        fates += [(each.weight, each.fate) for each in leaves]
        fatal = (each.weight for each in leaves if each.fate.dead_in is not None)
        deaths.append(sum(fatal, Fraction(0)))
        exact = not (sample or dice or whole)
        if exact or spent():
            break
    return Futures([(weight / (sample + 1), fate) for weight, fate in fates], exact, tuple(deaths))
