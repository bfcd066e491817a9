"""One item of a roster's list of gear or of skills."""

import re
from contextlib import suppress

from rulesets.core import Refused
from rulesets.core.values import limits

from ..character_fields import Vocabulary
from ..fields import Field
from .faults import Place
from .newcomers import Newcomer

_AND = re.compile(r" and | [&+] | ?/ ?")
_COUNTED_ITEM = (
    re.compile(r"(?P<count>[1-9][0-9]?) ?[x×]? (?P<name>.+)"),
    re.compile(r"(?P<name>.+?) (?:[x×] ?|\([x×]?)(?P<count>[1-9][0-9]?)\)?"),
)


def take_gear(newcomer: Newcomer, field: Field[Place], vocabulary: Vocabulary) -> None:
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


def take_skill(newcomer: Newcomer, field: Field[Place], vocabulary: Vocabulary) -> None:
    key = vocabulary.key(field.text)
    is_flag = any(stat.key == key and stat.type is bool for stat in vocabulary.stats)
    if key and is_flag and not newcomer.text_of(key):
        newcomer.give(key, "on")
        return
    with suppress(Refused):
        (skill,) = vocabulary.split(*field)
        if not newcomer.text_of(skill.key) and vocabulary.accepts(skill.key, skill.text):
            newcomer.fields.append(skill)
            return
    newcomer.unread.append(field.text)
