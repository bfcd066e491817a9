"""Setting a character's stats from typed text."""

import re
from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from ..model.catalogue import look_up
from ..model.character import Anyone
from ..model.sheet import Sheet, StatField, stats_of
from ..table import radiation
from ..table.table import Table
from ..values.dice import Dice
from ..values.doses import Dose
from ..values.errors import Refused, quoted, suggestion
from ..values.text import figure, fold
from . import arguments
from .arguments import Kind, Pairs

DOSES = ("rads", "shield")  # on every sheet

_SIGNS = ("+", "-", "−")
_OPPOSITE_SIGNS = str.maketrans("+-−", "-++")


def find_stat(sheet: type[Sheet], typed: str) -> tuple[StatField, str] | None:
    """The stat that a key names, and what follows the dot in a keyed one."""
    key, dot, rest = typed.partition(".")
    for field in stats_of(sheet):
        keyed = field.type is dict
        if keyed == bool(dot and rest) and fold(key) in map(fold, field.spellings):
            return field, rest.strip().casefold()
    return None


def assign(
    table: Table, who: Anyone, typed: Mapping[str, str], *, signs_change: bool = False
) -> list[str]:
    """Set stats, and return each as `key value`. The game then outfits the character.

    With `signs_change`, `+5` and `-5` change a score that can't be negative.
    """
    given: dict[str, object] = {}
    attributes = set()
    for key, text in typed.items():
        is_change = signs_change and text.startswith(_SIGNS)
        if fold(key) in DOSES:
            given[fold(key)] = _assign_dose(table, who, fold(key), text, is_change)
            continue
        if not (found := find_stat(table.game.sheet, key)):
            known = [*_fields(table), "side", "alias", "init"]
            raise Refused(f"{table.game.name} has no stat {quoted(key)}. {suggestion(key, known)}")
        field, part = found
        if field.key + part in given:
            raise Refused(f"{field.key}{part} is given twice. Keep one.")
        try:
            given[field.key + part] = _assign_stat(table, who, field, part, text, is_change)
        except Refused as refusal:
            raise Refused(f"{key}: {refusal}") from None
        attributes.add(field.attribute)
    table.game.outfit(table, who, attributes)
    return [f"{key} {shown}" for key, shown in given.items()]


def _assign_stat(
    table: Table, who: Anyone, field: StatField, part: str, text: str, is_change: bool
) -> str:
    """Returns the new value as the log gives it."""
    value: object
    if is_change and field.type in (int, dict) and field.stat.low >= 0:
        old = _score(table, who, field, part)
        value = _changed(table, who, field, old, text)
        shown = f"{old} → {value}"
    else:
        value = _value(table, who, field, text)
        shown = ("on" if value else "off") if isinstance(value, bool) else str(value)
    if part:
        getattr(who.sheet, field.attribute)[part] = value
    else:
        setattr(who.sheet, field.attribute, value)
    return shown


def _assign_dose(table: Table, who: Anyone, key: str, text: str, is_change: bool) -> str:
    old = who.shield if key == "shield" else who.rads
    if key == "shield":
        text = re.sub("(?i)/h$", "", text)
    if is_change:
        sign, size = _sign_and_size(text)
        new = max(Fraction(0), old + sign * table.rads(Dose(size), key))
    else:
        new = table.rads(Dose(text), key)
    if key == "shield":
        who.shield = new
    else:
        radiation.change_dose(table, who, new - old)
    return f"{figure(old)} → {figure(new)}" if is_change else figure(new)


def _sign_and_size(text: str) -> tuple[int, str]:
    """`-1d6+2` is minus `1d6-2`, so that whoever rolls it answers with what the die shows."""
    if text.startswith("+"):
        return 1, text[1:]
    return -1, text[1:].translate(_OPPOSITE_SIGNS)


def _score(table: Table, who: Anyone, field: StatField, part: str) -> int:
    """The unhurt score. One that was never given is what the game gives a blank sheet."""
    score = getattr(who.sheet, field.attribute)
    if part:
        score = score.get(part)
    elif score is None:
        blank = replace(who, sheet=table.game.sheet(), effects=[])
        score = table.game.stats(table, blank).get(field.key)
    if not isinstance(score, int):
        raise Refused(f"{who} has none to change. Give a number without a sign.")
    return score


def _changed(table: Table, who: Anyone, field: StatField, old: int, text: str) -> object:
    """Dice stop at the end of the range, since a refusal would only meet the same roll again."""
    stat = field.stat
    sign, size = _sign_and_size(text)
    dice = Dice(size)
    new = old + sign * table.roll(dice, stat.key, who, secret=True)
    if dice.pools:
        new = min(stat.high, max(stat.low, new))
    elif not stat.low <= new <= stat.high:
        raise Refused(f"{text} would make it {figure(new)}. Keep it {stat.low} to {stat.high}.")
    return stat.read(str(new)) if stat.read else new


def _value(table: Table, who: Anyone, field: StatField, text: str) -> object:
    stat = field.stat
    if stat.read:
        return stat.read(text)
    if field.type is bool:
        return arguments.yes_or_no(text)
    if stat.choices:
        return look_up(dict.fromkeys(stat.choices), text, stat.key)
    if field.type is str:
        return arguments.short_text(text).casefold()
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
            found[field.key] = arguments.FLAG
        elif field.stat.choices:
            found[field.key] = arguments.among(field.stat.choices, field.key)
        elif field.type is not dict:
            found[field.key] = Kind(arguments.TEXT.read, hint)
    dose = arguments.BY_TYPE[Dose].read
    return found | {"rads": Kind(dose, "dose so far"), "shield": Kind(dose, "rad stopped an hour")}


STATS = Pairs("[stat=N ...]", _fields, flags=True)
