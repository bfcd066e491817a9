"""One cell of a roster, as people fill it in, read into a character's fields."""

import re
from contextlib import suppress

from rulesets.core import Dice, Refused, quoted
from rulesets.core.language.stats import DOSES
from rulesets.core.values import limits

from ..character_fields import Field, Vocabulary, items_of
from ..recruiting import refusal_of
from .column import FIGURE
from .faults import Place
from .newcomers import Newcomer

_WORDS = ("name", "alias", "side", "like", "note", "gear", "skills", "venom", "doses")
_OFTEN_PROSE = ("attack", "damage", "attacks")  # as in `bite`, or `by weapon`

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}-[A-Z][a-z]{2}|[A-Z][a-z]{2}-[0-9]{2}")
_WITH_REMARK = re.compile(r"([-+−]?[0-9][^ (]*) ?\((?![0-9]+\))([^()]+)\)")  # `16 (combat)`
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]+)?[Ee][-+]?[0-9]{1,2}")
_WITH_UNIT = re.compile(r"([0-9][0-9/ ]*?) ?([A-Za-z]{2,})")
_IN_METRES = re.compile(r"([0-9]+) ?(?:m|metres|meters)")
_WITH_TIMES = re.compile(r"(\S+) ?[x×] ?([0-9]+)")
_AND = re.compile(r" and | [&+] | ?/ ?")
_COUNTED_ITEM = (
    re.compile(r"(?P<count>[1-9][0-9]?) ?[x×]? (?P<name>.+)"),
    re.compile(r"(?P<name>.+?) (?:[x×] ?|\([x×]?)(?P<count>[1-9][0-9]?)\)?"),
)


def take(newcomer: Newcomer, field: Field[Place], vocabulary: Vocabulary) -> None:
    is_worn = field.key == vocabulary.armour and not FIGURE.match(field.text)
    if field.key == "gear" or is_worn:
        for item in items_of(field.text):
            _take_gear(newcomer, field._replace(key="gear", text=item), vocabulary)
    elif field.key == "skills":
        for item in items_of(field.text):
            _take_skill(newcomer, field._replace(text=item), vocabulary)
    elif field.key in _WORDS:
        newcomer.fields += vocabulary.split(*field)
    elif field.key in _OFTEN_PROSE:
        _take_if_understood(newcomer, field, vocabulary)
    else:
        text = _unformatted(field.key, _without_remark(newcomer, field, vocabulary))
        newcomer.fields += vocabulary.split(field.key, text, field.place)


def _take_gear(newcomer: Newcomer, field: Field[Place], vocabulary: Vocabulary) -> None:
    """People list rope and rations beside their weapons, so an unknown item is no fault."""
    items = _gear_in(field.text, vocabulary)
    if not items:
        parts = [_gear_in(part, vocabulary) for part in _AND.split(field.text)]
        items = [item for part in parts for item in part] if all(parts) else []
    newcomer.fields += [field._replace(text=item) for item in items]
    if not items and field.text.casefold() != "none":
        newcomer.unread.append(field.text)


def _gear_in(text: str, vocabulary: Vocabulary) -> list[str]:
    """The item named, once for each if it is a grenade or the like."""
    if len(text) > limits.NAME * 2:
        return []
    counted = next(filter(None, (form.fullmatch(text) for form in _COUNTED_ITEM)), None)
    name = re.sub(r" ?\(.*\)", "", counted["name"] if counted else text)
    known = (
        vocabulary.gear(text) or vocabulary.gear(name) or vocabulary.gear(name.removesuffix("s"))
    )
    if not known:
        return []
    weapon = vocabulary.table.weapons.get(known)
    return [known] * (int(counted["count"]) if counted and weapon and weapon.used_up else 1)


def _take_skill(newcomer: Newcomer, field: Field[Place], vocabulary: Vocabulary) -> None:
    key = vocabulary.key(field.text)
    is_flag = any(stat.key == key and stat.type is bool for stat in vocabulary.stats)
    if key and is_flag and not newcomer.text_of(key):
        newcomer.give(key, "on")
        return
    with suppress(Refused):
        (skill,) = vocabulary.split(*field)
        if not newcomer.text_of(skill.key) and not refusal_of(vocabulary.table, [skill]):
            newcomer.fields.append(skill)
            return
    newcomer.unread.append(field.text)


def _take_if_understood(newcomer: Newcomer, field: Field[Place], vocabulary: Vocabulary) -> None:
    text = _without_remark(newcomer, field, vocabulary)
    fields = [field._replace(text=_whole_number(text))]
    repeated = _WITH_TIMES.fullmatch(text)
    if field.key == "attack" and repeated:
        fields = [field._replace(text=repeated[1]), Field("attacks", repeated[2], field.place)]
    is_span = field.key == "damage" and re.fullmatch("[0-9]+ ?[-–] ?[0-9].*", text)
    if is_span or refusal_of(vocabulary.table, fields):
        newcomer.unread.append(f"{field.place.title} {text}".strip())
    else:
        newcomer.fields += fields


def _without_remark(newcomer: Newcomer, field: Field[Place], vocabulary: Vocabulary) -> str:
    """`9 HP`, `9 m` and `9 (2d8)` are 9. Words in brackets are kept for the note."""
    with_unit = _WITH_UNIT.fullmatch(field.text)
    if with_unit and field.key not in DOSES and vocabulary.key(with_unit[2]) == field.key:
        return with_unit[1]
    in_metres = _IN_METRES.fullmatch(field.text)
    if in_metres and field.key not in DOSES:
        return in_metres[1]
    remarked = _WITH_REMARK.fullmatch(field.text)
    if not remarked or field.key in DOSES:
        return field.text
    try:
        Dice(remarked[2])  # a modifier, or the dice that the figure came from
    except Refused:
        newcomer.fields.append(Field("note", f"{field.place.title} {field.text}", field.place))
    return remarked[1]


def _whole_number(text: str) -> str:
    """Without a spreadsheet's formatting: `45.00`, `45,0`, `4.5E+01` and `45%` are 45."""
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text.replace(',', '.')):.15g}"
    whole = re.fullmatch(r"([-+−]?[0-9]+)(?:[.,]00?)? ?%?", text)
    return whole[1] if whole else text


def _unformatted(key: str, text: str) -> str:
    if _DATE.fullmatch(text):
        raise Refused(
            f"{quoted(text)} is a date, which a spreadsheet makes of 12/20 and the like. "
            "Format the column as text, and type it again."
        )
    text = _whole_number(text)
    if key not in DOSES:
        return text
    if unclear := re.fullmatch(r"([1-9][0-9]{0,2})[.,]([0-9]{3})", text):
        raise Refused(
            f"{quoted(text)} may hold thousands or decimals. "
            f"Write {unclear[1]}{unclear[2]}, or give at most two decimals."
        )
    return re.sub(r"^([0-9]+),([0-9]{1,2})(?![0-9])", r"\1.\2", text)
