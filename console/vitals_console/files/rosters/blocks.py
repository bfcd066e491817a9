"""Stat blocks, which the game reads, as foes to be added."""

from itertools import islice

from rulesets.core import Refused
from rulesets.core.model.sheet import StatBlock
from rulesets.core.values import limits
from rulesets.core.values.text import printable

from ..character_fields import Vocabulary
from ..fields import Field
from ..recruiting import refusal_of
from . import counts
from .faults import Place
from .newcomers import Newcomer

UNNAMED = "Foe"


def blocks_in(text: str, vocabulary: Vocabulary) -> list[StatBlock]:
    table = vocabulary.table
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return list(islice(table.game.read_blocks(table, text), limits.CHARACTERS + 1))


def blocks_beside_tables(markdown: str, vocabulary: Vocabulary) -> list[StatBlock]:
    prose = ["" if "|" in line else line for line in markdown.splitlines()]
    return blocks_in("\n".join(prose), vocabulary)


def newcomer_of(block: StatBlock, number: int, vocabulary: Vocabulary) -> Newcomer:
    """A figure that the sheet won't take joins the unread, so that a misprint loses no foe."""
    newcomer = Newcomer(Place(number, noun="block"))
    newcomer.unread = [" ".join(printable(part).split()) for part in block.unread]
    name = printable(block.name).strip()
    for key, text in {"name": name or UNNAMED, **block.stats}.items():
        try:
            fields = vocabulary.split(vocabulary.key(key) or key, printable(text), newcomer.place)
        except Refused:
            newcomer.unread.append(printable(f"{key} {text}"))
        else:
            newcomer.fields += fields
    counts.take_from_name(newcomer, counts.IN_A_BLOCK)
    if refusal_of(vocabulary.table, newcomer.fields):
        _set_the_refused_aside(newcomer, vocabulary)
    return newcomer


def _set_the_refused_aside(newcomer: Newcomer, vocabulary: Vocabulary) -> None:
    sound: list[Field[Place]] = []
    for field in newcomer.fields:
        if vocabulary.accepts(field.key, field.text):
            sound.append(field)
        else:
            newcomer.unread.append(f"{field.key} {field.text}")
    newcomer.fields = sound
    if not newcomer.text_of("name"):
        newcomer.give("name", UNNAMED)
