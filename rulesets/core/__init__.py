"""The engine. A plug-in imports these names, and nothing else from it; see docs/plugins.md."""

from .actions import action
from .catalogue import GEAR, KIT, SOURCES, Catalogue, Entry, Gear, Source, look_up
from .checks import Check, Outcome
from .commands.dose import Burst, KnownZone, enter
from .commands.gear import equip, issue_kit, unequip
from .commands.health import effects_named, heal, labels_on
from .dice import D100, Dice
from .doses import Dose, Rate
from .durations import HOUR, MINUTE, Calendar, Duration
from .effect import Condition, Cooldown, Effect, Until
from .errors import Refused, listing, quoted
from .game import Dosimetry, Game, Initiative, Medicine, Option
from .kinds import Kind, Text, among, between, one_of
from .names import handle, quote
from .notation import Notation
from .radiation import change_dose, expected_rate, irradiate, knows_dose
from .readouts import Gauge, Shield, Treatment
from .sheet import Sheet, Stat
from .state import PARTY, Character
from .table import Table
from .text import figure, percent, plural, signed

__all__ = [
    "D100",
    "GEAR",
    "HOUR",
    "KIT",
    "MINUTE",
    "PARTY",
    "SOURCES",
    "Burst",
    "Calendar",
    "Catalogue",
    "Character",
    "Check",
    "Condition",
    "Cooldown",
    "Dice",
    "Dose",
    "Dosimetry",
    "Duration",
    "Effect",
    "Entry",
    "Game",
    "Gauge",
    "Gear",
    "Initiative",
    "Kind",
    "KnownZone",
    "Medicine",
    "Notation",
    "Option",
    "Outcome",
    "Rate",
    "Refused",
    "Sheet",
    "Shield",
    "Source",
    "Stat",
    "Table",
    "Text",
    "Treatment",
    "Until",
    "action",
    "among",
    "between",
    "change_dose",
    "effects_named",
    "enter",
    "equip",
    "expected_rate",
    "figure",
    "handle",
    "heal",
    "irradiate",
    "issue_kit",
    "knows_dose",
    "labels_on",
    "listing",
    "look_up",
    "one_of",
    "percent",
    "plural",
    "quote",
    "quoted",
    "signed",
    "unequip",
]
