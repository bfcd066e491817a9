"""A character as a prepared file or a roster describes one, and adding them to an encounter."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from rulesets.core import Refused, Table, look_up, quoted
from rulesets.core.commands.gear import supplies
from rulesets.core.commands.roster import add
from rulesets.core.language import arguments
from rulesets.core.language.outfits import common_stats
from rulesets.core.language.running import call
from rulesets.core.language.stats import DOSES, find_stat
from rulesets.core.model.sheet import stats_of
from rulesets.core.values import limits
from rulesets.core.values.errors import Fault
from rulesets.core.values.text import fold

P = TypeVar("P")

MOST_FIELDS = 200
SUPPLY = "doses."  # starts the key of something in a kit

_OWN = ("name", "count", "side", "alias", "init", "hidden", "marker", "care", "gear", "doses")
_SYNONYMS = {
    "character": "name",
    "charactername": "name",
    "qty": "count",
    "quantity": "count",
    "initiative": "init",
    "dose": "rads",
    "rad": "rads",
    "radiation": "rads",
    "shielding": "shield",
    "kit": "doses",
    "stock": "doses",
    "notes": "note",
}
_SUPPLY_FIRST = re.compile(r"(.+?)[\s=:]+[x×]?([0-9]+)")
_DOSES_FIRST = re.compile(r"([0-9]+)\s*[x×]?\s+(.+)")


class Field(NamedTuple, Generic[P]):
    key: str  # as `Vocabulary` spells it
    text: str
    place: P  # in its file, for a fault to name


class Vocabulary:
    """The keys that describe a character in one encounter."""

    def __init__(self, table: Table) -> None:
        self._sheet = table.game.sheet
        self._supplies = list(supplies(table))
        self._common = ["like", *common_stats(table)]

    @cached_property
    def _keys(self) -> dict[str, str]:
        stats = [field for field in stats_of(self._sheet) if field.type is not dict]
        return (
            {fold(name): SUPPLY + name for name in self._supplies}
            | _SYNONYMS
            | {key: key for key in self._common}
            | {fold(word): field.key for field in stats for word in field.spellings}
            | {key: key for key in (*_OWN, *DOSES)}
        )

    def key(self, typed: str) -> str | None:
        head, _, part = typed.strip().partition(".")
        if part and (found := find_stat(self._sheet, typed.strip())):
            return found[0].key + found[1]
        if part and fold(head) in ("skill", "skills"):
            return f"skill.{part.casefold()}"
        if part and (fold(head) in ("kit", "doses", "dose", "stock")):
            return SUPPLY + part
        return self._keys.get(fold(typed))

    @cached_property
    def words(self) -> list[str]:
        """The keys to offer for a misspelt one."""
        stats = [word for field in stats_of(self._sheet) for word in field.spellings]
        return list(dict.fromkeys([*stats, *self._common, *_OWN, *DOSES, *self._supplies]))


def split(key: str, text: str, place: P) -> list[Field[P]]:
    """The fields in one value: `antitox 3, stimdose 2` is two, and so is a list of gear."""
    is_stock = key == "doses" or (key == "kit" and re.search("[0-9]", text))
    if not (is_stock or key == "gear"):
        return [Field(key, text, place)]
    parts = [part.strip() for part in re.split("[,;]", text) if part.strip()]
    if key == "gear":
        return [Field(key, part, place) for part in parts]
    fields = []
    for part in parts:
        if match := _DOSES_FIRST.fullmatch(part):
            fields.append(Field(SUPPLY + match[2], match[1], place))
        elif match := _SUPPLY_FIRST.fullmatch(part):
            fields.append(Field(SUPPLY + match[1], match[2], place))
        else:
            raise Refused(
                f"{quoted(part)} is not a supply and its doses. Give both, as in: NAME 3. "
                "A dose of radiation goes under rads."
            )
    return fields


def headcount(fields: Sequence[Field[P]]) -> int:
    """How many characters these fields add. A bad count is left for `recruit` to report."""
    try:
        return _count({field.key: field.text for field in fields})
    except Refused:
        return 1


def _count(typed: Mapping[str, str]) -> int:
    return arguments.whole_number(typed.get("count", "1").lstrip("xX×"), 1, limits.CHARACTERS)


def require_room(table: Table, newcomers: int) -> None:
    """Refuse too many at once, before any time is spent on them."""
    if len(table.encounter.characters) + newcomers > limits.CHARACTERS:
        raise Refused(f"An encounter holds at most {limits.CHARACTERS:,} characters. Give fewer.")


def recruit(
    table: Table, fields: Sequence[Field[P]], fault: Callable[[P, str], None], side: str = ""
) -> None:
    """Add a character, or several alike. Each faulty field is reported, and left out."""
    if len(fields) > MOST_FIELDS:
        raise Refused(f"A character takes at most {MOST_FIELDS} stats and items. Give fewer.")
    sound: list[Field[P]] = []
    for field in fields:
        if field.key != "gear" and any(field.key == other.key for other in sound):
            fault(field.place, f"{field.key} is given twice. Keep one.")
        else:
            sound.append(field)
    if _refusal(table, sound):
        for field in list(sound):
            if field.key != "marker" and (refusal := _refusal(table, [field])):
                fault(field.place, refusal.removeprefix(f"{field.key}: "))
                sound.remove(field)
    if not any(field.key == "name" for field in fields):
        raise Refused("This character has no name. Give one.")
    if any(field.key == "name" for field in sound):
        try:
            _add(table, sound, side)
        except Refused as refusal:
            refusal.args = (table.spell(str(refusal)),)
            raise


def _refusal(table: Table, fields: Sequence[Field[P]]) -> str:
    """Why these fields would be refused, found on an empty table with the same rules."""
    scratch = Table(table.game, table.game.new(seed=0), silent=True)
    scratch.encounter.options = table.encounter.options
    scratch.use_house_rules(table.encounter.house)
    if any(field.key == "like" for field in fields):  # which may name someone who is here
        scratch.encounter.characters = list(table.encounter.characters)
        fields = [field for field in fields if field.key != "name"]
    try:
        _add(scratch, fields, "", most=1)
    except Fault:
        raise
    except Refused as refusal:
        return scratch.spell(str(refusal))
    return ""


def _add(
    table: Table, fields: Sequence[Field[P]], side: str, most: int = limits.CHARACTERS
) -> None:
    typed = {"name": "This character", "side": side} | {f.key: f.text for f in fields}
    given: dict[str, Any] = {
        parameter.name: parameter.kind.read(table, typed[parameter.key])
        for parameter in add.parameters
        if typed.get(parameter.key)
    }
    count = _count(typed)
    stats = {k: text for k, text in typed.items() if k not in _OWN and not k.startswith(SUPPLY)}
    if gear := [field.text for field in fields if field.key == "gear"]:
        stats["gear"] = ",".join(gear)
    known = set(table.by_id)
    add(table, xn=min(count, most) if count > 1 else None, stats=stats, **given)
    for number in sorted(table.by_id[new].number for new in table.by_id.keys() - known):
        for field in fields:
            _outfit(table, number, field)


def _outfit(table: Table, number: int, field: Field[P]) -> None:
    """By command, since a game may have its own way to care or stock."""
    if field.key == "care":
        level = look_up(dict.fromkeys(table.game.care), field.text, "level of care")
        call(table, f'care {number} "{level}"')
    elif field.key.startswith(SUPPLY):
        supply = look_up(supplies(table), field.key.removeprefix(SUPPLY), "supply")
        call(table, f'stock {number} "{supply}" {arguments.whole_number(field.text, 0)}')
