"""Reading pasted stat blocks as foes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from rulesets.core import Dice, Refused, StatBlock, Table, look_up

from ..sheet import Record
from .block_fields import Field, fields_in

_ATTRIBUTES = frozenset({"str", "end", "int", "dex", "cha", "luc", "psi"})
_FEWEST_ATTRIBUTES = 3  # with fewer, it is prose that happens to mention a score
_AT_LEAST_ONE = ("str", "end", "int", "dex")
_LONGEST_NAME = 60
_HIGHEST = 999

_HEADING = re.compile(
    r"(?i)(?:(?:attributes|combat statistics|to.hit(?: numbers?)?|(?:significant )?skills|ratings?)"
    r"[ :-]{0,3}){1,3}"
)
_SKILL = re.compile(r"([A-Za-z][A-Za-z ,/()'-]{2,38}?)[ .:-]{1,80}([0-9]{1,3})")
_MEDICINE = re.compile("(?:general-medicine|medicine-general)-(.+)")
_NOT_SKILLS = frozenset({*Record.__struct_fields__, "kit", "race", "inact", "unc"})


def read_blocks(table: Table, text: str) -> Iterator[StatBlock]:
    for fields in _blocks_of(fields_in(text)):
        reading = _Reading(table)
        for each in fields:
            reading.take(each)
        if len(reading.stats.keys() & _ATTRIBUTES) >= _FEWEST_ATTRIBUTES:
            yield reading.block()


def _blocks_of(fields: Iterable[Field]) -> Iterator[list[Field]]:
    """A block begins at a name or, if it has none, at an attribute that the last one had."""
    block: list[Field] = []
    seen: set[str] = set()
    for each in fields:
        if each.stat == "name" and seen & {"name", *_ATTRIBUTES}:
            yield block
            block = []
            seen = set()
        elif each.stat in _ATTRIBUTES and each.stat in seen:
            opening = _take_opening(block, each.stat)
            yield block
            block = opening
            seen = {taken.stat for taken in opening}
        block.append(each)
        seen.add(each.stat)
    yield block


def _take_opening(block: list[Field], repeated: str) -> list[Field]:
    """Remove what belongs to the next block: its title, and all from there to the repeat."""
    opening = list(takewhile(lambda each: each.stat in _ATTRIBUTES, reversed(block)))
    if any(each.stat == repeated for each in opening):
        return []
    del block[len(block) - len(opening) :]
    while block and (block[-1].stat == "species" or _HEADING.fullmatch(block[-1].value)):
        opening.append(block.pop())
    if block and not block[-1].stat and not _SKILL.fullmatch(block[-1].value):
        opening.append(block.pop())
    return opening[::-1]


@dataclass
class _Reading:
    """One block, as far as it has been read."""

    table: Table
    name: str = ""
    stats: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    levels: list[Field] = field(default_factory=list)  # of MAX and CURR OP END
    in_skills: bool = False

    def take(self, each: Field) -> None:
        if not (self.name or self.stats) and self.unread and each.stat not in ("", "name"):
            self._take_title()
        if not self._understands(each):
            self.unread.append(each.printed)

    def block(self) -> StatBlock:
        """A foe starts unhurt, so a MAX or CURR that differs from END is left for the GM."""
        if self.levels and "end" not in self.stats:
            self._takes_figure("end", self.levels[0].value)
        end = self.stats.get("end")
        hurt = [level.printed for level in self.levels if level.value.lstrip("0") != end]
        return StatBlock(self.name or "NPC", self.stats, [*self.unread, *hurt])

    def _take_title(self) -> None:
        """With no `Name:`, the line before the figures is the name."""
        if self._takes_name(self.unread[-1]):
            self.unread.pop()

    def _understands(self, each: Field) -> bool:
        match each.stat:
            case "":
                return self._takes_line(each.value)
            case "name":
                return self._takes_name(each.value)
            case "species":
                return len(each.value) <= _LONGEST_NAME and self._sets("species", each.value)
            case "gear":
                self._take_gear(each.value)
                return True
            case "max" | "curr":
                self.levels.append(each)
                return True
        return self._takes_figure(each.stat, each.value)

    def _takes_name(self, name: str) -> bool:
        if len(name) > _LONGEST_NAME or not any(map(str.isalpha, name)):
            return False
        self.name = name
        return True

    def _takes_line(self, line: str) -> bool:
        if _HEADING.fullmatch(line):
            self.in_skills = self.in_skills or "skills" in line.lower()
            return True
        skill = _SKILL.fullmatch(line)
        if not (self.in_skills and skill):
            return False
        name = "-".join(re.findall("[a-z]+", skill[1].lower()))
        medicine = _MEDICINE.fullmatch(name)
        if medicine:
            return self._takes_figure(f"medicine.{medicine[1]}", skill[2])
        return name not in _NOT_SKILLS and self._takes_figure(f"skill.{name}", skill[2])

    def _take_gear(self, listed: str) -> None:
        gear = self.table.all_gear
        for printed in filter(None, map(str.strip, re.split("[,;]| and ", listed))):
            try:
                name = look_up(gear, printed, "piece of gear")
            except Refused:
                self.unread.append(printed)
            else:
                held = self.stats.get("gear", "").split(",")
                # The weapon equipped last is the ready one, and that should be the first printed.
                self.stats["gear"] = ",".join(filter(None, dict.fromkeys([name, *held])))

    def _takes_figure(self, stat: str, figure: str) -> bool:
        try:
            dice = Dice(figure)
        except Refused:
            return False
        is_damage = stat == "bare_hands"
        lowest = 1 if stat in _AT_LEAST_ONE else 0
        if not is_damage and (dice.low < lowest or dice.high > _HIGHEST):
            return False
        return self._sets(stat, figure if dice.pools else str(dice.flat))

    def _sets(self, stat: str, value: str) -> bool:
        """A second figure for one stat is not understood."""
        return bool(value.strip()) and self.stats.setdefault(stat, value) == value
