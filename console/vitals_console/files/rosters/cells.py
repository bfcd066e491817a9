"""One cell of a roster, as people fill it in, read into a character's fields."""

import re
from itertools import starmap

from rulesets.core import Dice, Refused, quoted
from rulesets.core.language.stats import DOSES

from ..character_fields import Vocabulary, items_of
from ..fields import Field
from .column import FIGURE
from .faults import Place
from .gear_and_skills import take_gear, take_skill
from .newcomers import Newcomer
from .titles import LAST_NAME

_WORDS = ("name", LAST_NAME, "alias", "side", "like", "note", "gear", "skills", "venom", "doses")

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}-[A-Z][a-z]{2}|[A-Z][a-z]{2}-[0-9]{2}")
_WITH_REMARK = re.compile(r"([-+−]?[0-9][^ (]*) ?\((?![0-9]+\))([^()]+)\)")  # `16 (combat)`
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]+)?[Ee][-+]?[0-9]{1,2}")
_WITH_UNIT = re.compile(r"([0-9][0-9/ ]*?) ?([A-Za-z]{2,})")
_IN_METRES = re.compile(r"([0-9]+) ?(?:m|metres|meters)")
_DICE_AND_WORDS = re.compile(r"([0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?) [A-Za-z ]+")  # `2d10 bite`
_SPAN = re.compile("[0-9]+ ?[-–] ?[0-9].*")  # `2-12`, which would be read as a subtraction
_WITH_TIMES = re.compile(r"(\S+) ?[x×] ?([0-9]+)")


def take(newcomer: Newcomer, field: Field[Place], vocabulary: Vocabulary) -> None:
    if field.key == "gear" or _is_worn(field, vocabulary):
        for item in items_of(field.text):
            take_gear(newcomer, field._replace(key="gear", text=item), vocabulary)
    elif field.key == "skills":
        for item in items_of(field.text):
            take_skill(newcomer, field._replace(text=item), vocabulary)
    elif field.key in _WORDS:
        newcomer.fields += vocabulary.split(*field)
    else:
        text = _unformatted(field.key, _without_remark(newcomer, field, vocabulary))
        newcomer.fields += vocabulary.split(field.key, text, field.place)


def take_if_understood(newcomer: Newcomer, field: Field[Place], vocabulary: Vocabulary) -> None:
    """A Move of `fly` is no reason to refuse a roster, so it goes in the note."""
    if _is_worn(field, vocabulary):
        take(newcomer, field, vocabulary)
        return
    text = _whole_number(_without_remark(newcomer, field, vocabulary))
    readings = _readings(field.key, text)
    is_span = field.key == "damage" and _SPAN.fullmatch(text)
    is_misleading = is_span or _DATE.fullmatch(text)
    is_understood = not is_misleading and all(starmap(vocabulary.accepts, readings.items()))
    if is_understood:
        newcomer.fields += [Field(key, part, field.place) for key, part in readings.items()]
    if not is_understood or _DICE_AND_WORDS.fullmatch(text):
        newcomer.unread.append(f"{field.place.title} {text}".strip())


def _readings(key: str, text: str) -> dict[str, str]:
    """The stats in a cell. `+3 x2` and `+3/+3` are two attacks."""
    repeated = _WITH_TIMES.fullmatch(text)
    if key == "attack" and repeated:
        return {"attack": repeated[1], "attacks": repeated[2]}
    first, *others = [part.strip() for part in text.split("/")]
    if key == "attack" and set(others) == {first}:
        return {"attack": first, "attacks": str(1 + len(others))}
    described = _DICE_AND_WORDS.fullmatch(text)
    if key == "damage" and described:
        return {"damage": described[1]}
    return {key: text}


def _is_worn(field: Field[Place], vocabulary: Vocabulary) -> bool:
    return field.key == vocabulary.armour and not FIGURE.match(field.text)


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
    unclear = re.fullmatch(r"([1-9][0-9]{0,2})[.,]([0-9]{3})", text)
    if unclear:
        raise Refused(
            f"{quoted(text)} may hold thousands or decimals. "
            f"Write {unclear[1]}{unclear[2]}, or give at most two decimals."
        )
    return re.sub(r"^([0-9]+),([0-9]{1,2})(?![0-9])", r"\1.\2", text)
