"""The bad cells of a roster, which are all named at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulesets.core import Refused
from rulesets.core.values.errors import Fault

from ..document import MOST_FAULTS, Faulty
from .sheets import letters


class Place(NamedTuple):
    number: int
    column: int = -1  # the whole row
    title: str = ""
    noun: str = "row"

    def __str__(self) -> str:
        if self.column < 0:
            return f"{self.noun} {self.number}"
        cell = f"{self.noun} {self.number}, column {letters(self.column)}"
        return f"{cell} ({self.title})" if self.title else cell


class Faults:
    def __init__(self, source: str) -> None:
        self._source = source
        self._found: list[tuple[Place, str]] = []

    def add(self, place: Place, message: str) -> None:
        self._found.append((place, message))
        if len(self._found) >= MOST_FAULTS:
            self.require_none()

    @contextmanager
    def noting(self, place: Place) -> Iterator[None]:
        """A refusal inside becomes a fault of `place`, and reading goes on."""
        try:
            yield
        except (Fault, Faulty):
            raise
        except Refused as refusal:
            self.add(place, str(refusal))

    def require_none(self) -> None:
        if self._found:
            faults = [f"{self._source}, {place}: {said}" for place, said in sorted(self._found)]
            raise Faulty(faults, "Nothing was imported.")
