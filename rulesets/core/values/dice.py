"""Dice notation: `d100`, `d%`, `2d10+5`, `50+4d10`, `3d6kh2`."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from hashlib import blake2b
from itertools import product
from typing import NamedTuple

from . import limits
from .errors import Refused, quoted
from .notation import Notation

_TERM = re.compile(r"([+-]?)(?:(\d{0,9})d(\d{1,9}|%)(?:k([hl]?)(\d{1,9}))?|(\d{1,9}))", re.ASCII)


class Pool(NamedTuple):
    sign: int
    dice: int
    sides: int
    keep: int
    keep_high: bool

    def total(self, faces: list[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=self.keep_high)[: self.keep])


class Dice(Notation):
    """Pools of dice and a flat modifier. A plain number is dice with no pools."""

    def __init__(self, text: str | int) -> None:
        super().__init__(re.sub(r"\s*([+-])\s*", r"\1", str(text).replace("−", "-")).lower())
        self.pools: list[Pool] = []
        self.flat = 0
        for term in re.split(r"(?<=.)(?=[+-])", self.text):
            if not (match := _TERM.fullmatch(term)):
                raise Refused(f"{quoted(str(text))} is not a number or dice. Try 12 or 2d10+5.")
            self._add(*match.groups())
        if sum(pool.dice for pool in self.pools) > limits.DICE:
            raise Refused(f"One roll takes at most {limits.DICE:,} dice. Roll fewer.")
        if max(-self.low, self.high) > limits.NUMBER:
            raise Refused(f"{quoted(self.text)} is too large. The most is {limits.NUMBER:,}.")

    def _add(self, minus: str, count: str, die: str, end: str, kept: str, flat: str) -> None:
        sign = -1 if minus == "-" else 1
        if flat:
            self.flat += sign * int(flat)
            return
        dice, sides = int(count or 1), 100 if die == "%" else int(die)
        keep = int(kept or dice)
        if not (sides and 0 < keep <= dice):
            raise Refused(f"{quoted(self.text)} can't be rolled. Try 2d10, or 3d6kh2 to keep two.")
        self.pools.append(Pool(sign, dice, sides, keep, end != "l"))

    @cached_property
    def shows(self) -> range:
        """The sums that the dice can show, before the flat modifier."""
        ends = [sorted((p.sign * p.keep, p.sign * p.keep * p.sides)) for p in self.pools]
        return range(sum(low for low, _ in ends), sum(high for _, high in ends) + 1)

    @property
    def low(self) -> int:
        return self.shows[0] + self.flat

    @property
    def high(self) -> int:
        return self.shows[-1] + self.flat

    @property
    def bare(self) -> str:
        """The dice to pick up, without the flat modifier."""
        return re.sub(r"(^|[+-])\d+(?=[+-]|$)", "", self.text).lstrip("+")

    def plus(self, points: int) -> "Dice":
        return Dice(f"{self.text}{points:+}") if points else self

    @cached_property
    def odds(self) -> dict[int, Fraction]:
        """The chance of each sum. Meant for the few dice of a check."""
        ways = Counter({0: 1})
        for faces in self._independent_parts():
            after: Counter[int] = Counter()
            for (total, count), face in product(ways.items(), faces):
                after[total + face] += count
            ways = after
        every = ways.total()
        return {total: Fraction(count, every) for total, count in sorted(ways.items())}

    def _independent_parts(self) -> Iterator[list[int]]:
        for pool in self.pools:
            die = range(1, pool.sides + 1)
            if pool.keep == pool.dice:
                yield from [[pool.sign * face for face in die]] * pool.dice
            else:
                yield [pool.total(list(faces)) for faces in product(die, repeat=pool.dice)]

    def throw(self, entropy: str) -> int:
        """The sum that the dice show. The same entropy always gives the same sum."""

        def face(pool: int, die: int, sides: int) -> int:
            digest = blake2b(f"{entropy} {pool} {die}".encode(), digest_size=8).digest()
            return int.from_bytes(digest) % sides + 1

        return sum(
            pool.total([face(index, die, pool.sides) for die in range(pool.dice)])
            for index, pool in enumerate(self.pools)
        )

    def read(self, answer: str) -> int:
        """The sum that a person says the dice show."""
        if answer == "00" and self.shows == range(1, 101):
            return 100
        if not re.fullmatch(r"-?[0-9]{1,9}", answer) or int(answer) not in self.shows:
            raise Refused(
                f"{self.bare} can't show {quoted(answer)}. "
                f"Give the sum of the dice, from {self.shows[0]} to {self.shows[-1]}."
            )
        return int(answer)


D100 = Dice("d100")
