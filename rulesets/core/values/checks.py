"""Pass-or-fail rolls: how a game makes them, and what came of one."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from .dice import D100, Dice
from .text import figure


@dataclass(frozen=True)
class Check:
    """One kind of roll. A roll equal to the target succeeds.

    The roll must be at or under the target, unless `over`. `always` and `never` hold the
    natural rolls that pass and fail regardless. A roll in `adds` or `subtracts` is open-ended:
    the dice are rolled once more, and added or subtracted.
    """

    dice: Dice = D100
    over: bool = False
    always: Container[int] = ()
    never: Container[int] = ()
    adds: Container[int] = ()
    subtracts: Container[int] = ()

    def target(self, terms: Mapping[str, int]) -> int:
        """The first term is the base. The rest are modifiers, and a positive one always helps."""
        if not self.over:
            return sum(terms.values())
        base, *modifiers = terms.values()
        return base - sum(modifiers)

    def explain(self, terms: Mapping[str, int]) -> str:
        (label, base), *modifiers = terms.items()
        words = [f"{figure(base)} {label}"]
        for label, value in modifiers:
            if value:
                raises_target = value < 0 if self.over else value > 0
                words.append(f"{'+' if raises_target else '−'} {abs(value)} {label}")
        return " ".join(words)

    def needing(self, terms: Mapping[str, int]) -> str:
        """The target and its sum: `35 (45 STA − 10 sickness)`."""
        return _needing(self.over, *terms.items())

    @cached_property
    def is_open_ended(self) -> bool:
        return bool(self.adds or self.subtracts)

    def again(self, natural: int) -> int:
        """1 if the dice are rolled again and added, −1 if subtracted, and otherwise 0."""
        return (natural in self.adds) - (natural in self.subtracts)

    def passes(self, natural: int, total: int, target: int) -> bool:
        if natural in self.always or natural in self.never:
            return natural in self.always
        return total >= target if self.over else total <= target

    def chance(self, target: int) -> Fraction:
        return _chance(self, target)

    def totals(self, target: int, passed: bool) -> dict[int, Fraction]:
        """The chance of each total that passes, or of each that fails."""
        found: dict[int, Fraction] = {}
        for natural, odds in self.dice.odds.items():
            sign = self.again(natural)
            further_odds = self.dice.odds if sign else {0: Fraction(1)}
            for extra, share in further_odds.items():
                total = self.dice.total(natural) + sign * extra
                if self.passes(natural, total, target) == passed:
                    found[total] = found.get(total, 0) + odds * share
        return found


@lru_cache(maxsize=1024)
def _needing(over: bool, *labelled: tuple[str, int]) -> str:
    """Cached, since a long wait may make the same check thousands of times."""
    check = Check(over=over)
    terms = dict(labelled)
    return f"{figure(check.target(terms))}{'+' if over else ''} ({check.explain(terms)})"


@lru_cache(maxsize=1024)
def _chance(check: Check, target: int) -> Fraction:
    return sum(check.totals(target, passed=True).values(), Fraction(0))


class Outcome:
    """True if the check passed."""

    called = False  # someone gave the result and no die, so `roll` is only the target

    def __init__(self, passed: bool, target: int, roll: int) -> None:
        self.passed = passed
        self.target = target
        self.roll = roll

    @classmethod
    def as_called(cls, passed: bool, target: int) -> "Outcome":
        outcome = Outcome(passed, target, target)
        outcome.called = True
        return outcome

    def __bool__(self) -> bool:
        return self.passed


class Foregone(Outcome):
    """A check that is certain to pass or to fail. It is rolled only if a rule reads its `roll`."""

    def __init__(self, passed: bool, target: int, make: Callable[[], Outcome]) -> None:
        self.passed = passed
        self.target = target
        self._make = make

    @cached_property
    def roll(self) -> int:  # type: ignore[override]
        return self._make().roll
