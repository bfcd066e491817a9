"""A weapon's printed profile, such as `30m; S/-/6; 1d10+2 I; Pen 0; Clip 18; Reload Full`."""

import re
from collections.abc import Callable
from typing import Any, get_args

from rulesets.core import Dice, Refused, Table, listing, quoted

from ..combat.arms import WEAPONS, Armament, Quality
from ..combat.damage import with_bonus
from ..sheet import Acolyte

Figures = dict[str, Any]  # the keys of an entry of [weapons]

_DASHES = str.maketrans("–—−\u2011", "----")
_DICE = "([1-9][0-9]?)?d([1-9][0-9]?)( ?[+-] ?[0-9]{1,3})?"
_TYPES = "energy|impact|rending|explosive|[eirx]"
_QUALITIES = "|".join(quality.replace("-", "[ -]") for quality in get_args(Quality))
# The mark before a quality is often left out.
_SEPARATOR = re.compile(rf"[;,]| (?=(?:{_QUALITIES})\b)", re.IGNORECASE)


def _damage(match: re.Match[str]) -> Figures:
    dice = Dice(f"{match[1] or 1}d{match[2]}{(match[3] or '').replace(' ', '')}")
    kind = (match[4] or "").replace("explosive", "x")[:1].upper()
    return {"damage": with_bonus(dice, 0)} | ({"type": kind} if kind else {})


def _rate_of_fire(match: re.Match[str]) -> Figures:
    semi, full = (int(shots) if shots.isdigit() else 0 for shots in (match[2], match[3]))
    return {"single": match[1] == "s" or not (semi or full), "semi": semi, "full": full}


_PARTS: dict[str, Callable[[re.Match[str]], Figures]] = {
    rf"(?:dam(?:age)? )?{_DICE}†? ?({_TYPES})?": _damage,
    r"(?:rof )?(s|-+) ?/ ?([0-9]{1,2}|-+) ?/ ?([0-9]{1,2}|-+)": _rate_of_fire,
    r"(?:range )?([0-9]{1,4}) ?m": lambda match: {"range": int(match[1]), "thrown": False},
    r"(?:range )?sb ?[x×] ?([1-9]) ?m?": lambda match: {"range": int(match[1]), "thrown": True},
    r"pen(?:etration)? ?([0-9]{1,2})": lambda match: {"pen": int(match[1])},
    r"(?:clip|shots) ?([0-9]{1,3})": lambda match: {"clip": int(match[1])},
    r"(?:reload|rld) ?half": lambda match: {"reload": "½"},
    r"(?:reload|rld) ?([0-9]{0,2}) ?(?:full)?": lambda match: {"reload": match[1] or "1"},
    r"blast ?[(\[]?([0-9]{1,2})[)\]]?": lambda match: {"blast": int(match[1])},
    "pistol": lambda match: {"pistol": True},
    "grenade": lambda match: {"used_up": True},
    "melee|basic|heavy|thrown": lambda match: {},
}


def read_profile(text: str) -> tuple[Figures, list[str]]:
    """The figures that are given, in any order, and the parts that were not understood."""
    figures: Figures = {}
    unread = []
    for part in _SEPARATOR.split(text):
        words = " ".join(part.translate(_DASHES).casefold().replace(":", " ").split()).rstrip(".")
        quality = words.replace(" ", "-")
        found = _figures_in(words)
        if quality in get_args(Quality):
            figures["qualities"] = sorted({*figures.get("qualities", ()), quality})
        elif found is not None:
            figures |= found
        elif words:
            unread.append(part.strip())
    return figures, unread


def _figures_in(words: str) -> Figures | None:
    for pattern, read in _PARTS.items():
        match = re.fullmatch(pattern, words)
        if match:
            return read(match)
    return None


def write_profile(weapon: Armament) -> str:
    """Two weapons with the same profile fight alike."""
    reload = "Half" if weapon.reload == "½" else f"{weapon.reload} Full"
    parts = {
        "Pistol": weapon.pistol,
        "Grenade": weapon.used_up,
        f"SBx{weapon.range}" if weapon.thrown else f"{weapon.range}m": weapon.range,
        weapon.rate_of_fire: weapon.semi or weapon.full,
        f"{with_bonus(weapon.damage, 0)} {weapon.type}".rstrip(): True,
        f"Pen {weapon.pen}": weapon.pen,
        f"Clip {weapon.clip}": weapon.clip,
        f"Reload {reload}": weapon.clip,
        f"Blast {weapon.blast}": weapon.blast,
    }
    qualities = sorted(quality.title() for quality in weapon.qualities)
    return "; ".join([*(part for part, applies in parts.items() if applies), *qualities])


def forge_weapons(table: Table, who: Acolyte) -> None:
    """Each `weapon.NAME="PROFILE"` becomes a house rule of this encounter, and is carried."""
    for name, profile in who.sheet.profiles.items():
        figures = _sound_figures(name, profile)
        house = table.encounter.house
        forged = house.get(WEAPONS.name, {})
        if forged.get(name) != figures:
            _require_free(table, who, name)
            table.use_house_rules(house | {WEAPONS.name: forged | {name: figures}})
        if name not in who.gear and not figures.get("used_up"):
            who.gear.append(name)


def _sound_figures(name: str, profile: str) -> Figures:
    figures, unread = read_profile(profile)
    if unread or "damage" not in figures:
        fault = f"can't use {listing(map(quoted, unread))}" if unread else "has no damage"
        raise Refused(f'weapon.{name} {fault}. Try: "30m; S/3/-; 1d10+2 I; Pen 1; Clip 9; Tearing"')
    return figures


def _require_free(table: Table, who: Acolyte, name: str) -> None:
    """They may change a weapon of their own, but not one that others use."""
    is_forged = name in table.encounter.house.get(WEAPONS.name, {})
    is_shared = any(name in other.gear for other in table.characters if other is not who)
    if name in table.all_gear and (is_shared or not is_forged):
        raise Refused(f"There is a {name} already, with other figures. Try weapon.{name}-2=")
