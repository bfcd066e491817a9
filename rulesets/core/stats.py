"""Setting a character's stats from typed text."""

import re
from collections.abc import Mapping
from fractions import Fraction

from . import kinds, radiation
from .catalogue import look_up
from .dice import Dice
from .doses import Dose
from .errors import Refused, quoted, suggestion
from .kinds import Kind, Pairs
from .sheet import Sheet, StatField, stats_of
from .state import Anyone
from .table import Table
from .text import figure, fold

DOSES = ("rads", "shield")  # on every sheet


def find_stat(sheet: type[Sheet], typed: str) -> tuple[StatField, str] | None:
    """The stat that a key names, and what follows the dot in a keyed one."""
    key, dot, rest = typed.partition(".")
    for field in stats_of(sheet):
        keyed = field.type is dict
        if keyed == bool(dot and rest) and fold(key) in map(fold, field.spellings):
            return field, rest.strip().casefold()
    return None


def assign(table: Table, who: Anyone, typed: Mapping[str, str]) -> list[str]:
    """Set stats, and return each as `key value`. The game then outfits the character."""
    given: dict[str, object] = {}
    attributes = set()
    for key, text in typed.items():
        if fold(key) in DOSES:
            given[fold(key)] = figure(_assign_dose(table, who, fold(key), text))
            continue
        if not (found := find_stat(table.game.sheet, key)):
            known = [*_fields(table), "side", "alias", "init"]
            raise Refused(f"{table.game.name} has no stat {quoted(key)}. {suggestion(key, known)}")
        field, part = found
        if field.key + part in given:
            raise Refused(f"{field.key}{part} is given twice. Keep one.")
        try:
            value = given[field.key + part] = _value(table, who, field, text)
        except Refused as refusal:
            raise Refused(f"{key}: {refusal}") from None
        if part:
            getattr(who.sheet, field.attribute)[part] = value
        else:
            setattr(who.sheet, field.attribute, value)
        attributes.add(field.attribute)
    table.game.outfit(table, who, attributes)
    return [f"{key} {_shown(value)}" for key, value in given.items()]


def _shown(value: object) -> object:
    return ("on" if value else "off") if isinstance(value, bool) else value


def _assign_dose(table: Table, who: Anyone, key: str, text: str) -> Fraction:
    rads = table.rads(Dose(re.sub("(?i)/h$", "", text) if key == "shield" else text), key)
    if key == "shield":
        who.shield = rads
    else:
        radiation.change_dose(table, who, rads - who.rads)
    return rads


def _value(table: Table, who: Anyone, field: StatField, text: str) -> object:
    stat = field.stat
    if stat.read:
        return stat.read(text)
    if field.type is bool:
        return kinds.yes_or_no(text)
    if stat.choices:
        return look_up(dict.fromkeys(stat.choices), text, stat.key)
    if field.type is str:
        return kinds.short_text(text).casefold()
    dice = Dice(text)
    if dice.low < stat.low or dice.high > stat.high:
        raise Refused(f"{dice} is out of range. Use {stat.low} to {stat.high}.")
    return table.roll(dice, stat.key, who, secret=True)


def current(table: Table, who: Anyone) -> dict[str, object]:
    """Every stat as it stands now, then what the game works out, then the doses in the kit."""
    if who.marker:
        return {}
    found: dict[str, object] = {}
    for field in stats_of(table.game.sheet):
        value = getattr(who.sheet, field.attribute)
        if isinstance(value, dict):
            found |= {field.key + part: number for part, number in value.items()}
        elif value is not None:
            found[field.key] = value if isinstance(value, int) else str(value)
    return found | dict(table.game.stats(table, who)) | who.kit


def _fields(table: Table) -> dict[str, Kind]:
    blank = table.game.sheet()
    found = {}
    for field in stats_of(table.game.sheet):
        default = getattr(blank, field.attribute)
        about = field.stat.help or field.attribute.replace("_", " ")
        hint = f"{about}; {default} unless given" if default else about
        if field.type is bool:
            found[field.key] = kinds.FLAG
        elif field.stat.choices:
            found[field.key] = kinds.among(field.stat.choices, field.key)
        elif field.type is not dict:
            found[field.key] = Kind(kinds.TEXT.read, hint)
    dose = kinds.BY_TYPE[Dose].read
    return found | {"rads": Kind(dose, "dose so far"), "shield": Kind(dose, "rad stopped an hour")}


STATS = Pairs("[stat=N ...]", _fields, flags=True)
