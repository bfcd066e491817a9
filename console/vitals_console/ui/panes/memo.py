"""Costly parts of panes, kept for as long as what they were made from stays the same."""

from collections.abc import Callable
from typing import Any, TypeVar

from rulesets.core import Table

T = TypeVar("T")
_MOST_KEPT = 256


class Memo:
    def __init__(self) -> None:
        self._kept: dict[object, tuple[object, Any]] = {}

    def get(self, table: Table, name: object, made_from: object, make: Callable[[], T]) -> T:
        """The clock, the round, the zones and the rules in force always count as sources."""
        encounter = table.encounter
        sources = (
            made_from,
            table.now,
            table.round,
            encounter.zones,
            encounter.options,
            encounter.house,
        )
        if name not in self._kept or self._kept[name][0] != sources:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            self._kept[name] = sources, make()
        found: T = self._kept[name][1]
        return found
