"""Commands that read other files: rosters, earlier encounters and house rules.

The readers are imported when a command runs, so that starting up doesn't pay for them.
"""

import re
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rulesets.core import Kind, Refused, Table, action
from rulesets.core.commands.roster import Side, add
from rulesets.core.integrity import require_sound
from rulesets.core.language.arguments import Pairs
from rulesets.core.model.encounter import Encounter
from rulesets.core.values.text import printable

from ...files.file_kind import names_a_prepared_file
from ...storage import disk, folders
from ...storage.draft import Draft
from ...storage.save import Save

if TYPE_CHECKING:
    from ...files.rosters.choices import Choices
    from ...files.rosters.sources import Source

MOST_FOLLOWED = 10  # unplayed prepared files that one import leads to

_followed: ContextVar[list[Path] | None] = ContextVar("followed", default=None)

FILE = Kind(lambda table, typed: typed, "a file; in quotes if it has spaces", spaced=True)
_LABEL = Kind(lambda table, typed: typed, "a name; in quotes if it has spaces")
_COLUMNS = Pairs("[COLUMN=MEANING ...]", lambda table: {})
_COLUMN_AND_MEANING = re.compile(r"([^=]+)=([^,]*),?")


@action(verb="import", group="Characters", example="import party.csv")
def import_(
    draft: Draft,
    roster: Annotated[Path, FILE],
    *,
    columns: Annotated[dict[str, str], _COLUMNS],
    side: Side = "",
    party: Annotated[str, _LABEL] = "",
    sheet: Annotated[str, _LABEL] = "",
) -> None:
    """Add the characters of a roster, the foes of stat blocks, or another encounter's party.

    A roster is a workbook, CSV, tab-separated text or a Markdown table. Vigour=hp gives a column
    another meaning, and party= names the team that is the players'. A party comes with its
    wounds, dose, kits and timers, and each member takes the place of a namesake.
    """
    from ...files.rosters import sources
    from ...files.rosters.choices import Choices

    data = disk.read_bytes(roster)
    if not is_encounter_file(roster, data):
        choices = Choices(side, party, sheet, spelt_out(columns))
        import_source(draft, sources.from_bytes(data, str(roster)), choices)
    elif columns or party or sheet:
        raise Refused(f"{roster} is an encounter, and has no columns or sheets. Give only a side.")
    else:
        _bring_party(draft, roster, _side(draft, side), whole=not draft.encounter.characters)


def is_encounter_file(path: Path, data: bytes) -> bool:
    """False for a roster or stat blocks. Only those have a preview."""
    return path.suffix.casefold() == ".toml" or data.startswith(b"format = ")


def spelt_out(columns: dict[str, str]) -> dict[str, str]:
    """`column=Side=ignore` is the shell's form, and reaches a title that the command has taken."""
    listed = columns.get("column", "")
    if "=" not in listed:
        return columns
    plain = {title: meaning for title, meaning in columns.items() if title != "column"}
    return plain | dict(_COLUMN_AND_MEANING.findall(listed))


def import_source(draft: Draft, source: "Source", choices: "Choices") -> None:
    """Do what `files.rosters.preview` shows, as one step. A bad cell raises `Faulty`."""
    from ...files.rosters.intake import Intake

    choices = replace(choices, side=_side(draft, choices.side))
    draft.line = draft.line or "import of pasted rows"
    draft.perform(lambda table: Intake(table, source, choices).run())


@action(group="Table", example="house our-rules.toml")
def house(draft: Draft, file: Annotated[Path, FILE] | None = None) -> None:
    """Load house rules from a TOML file or another save, and keep them in this encounter.

    They add to those that it has. Alone, it lists them. To start a file: vitals rules ID --export
    """
    from ...files import house as house_rules

    rules = _house_rules_in(draft, file) if file else draft.encounter.house
    if file and not rules:
        raise Refused(f"{file} holds no house rules. See vitals rules {draft.game.id} --export")

    def load(table: Table) -> None:
        table.use_house_rules(house_rules.merged(table.encounter.house, rules))
        table.log(f"House rules: {house_rules.describe(rules) or 'none'}", secret=True)
        require_sound(table.game, table.encounter)
        for who in table.characters:
            table.settle(who)

    draft.perform(load)


def _house_rules_in(draft: Draft, path: Path) -> dict[str, object]:
    from ...files import house, prepared
    from ...files.document import Document

    if names_a_prepared_file(path):
        document = Document(path)
        if not prepared.is_encounter(document):
            return house.from_document(document, draft.game)
    return _encounter_in(draft, path).house


def _side(draft: Draft, typed: str) -> str:
    if not typed:
        return ""
    kind = next(parameter.kind for parameter in add.parameters if parameter.name == "side")
    return str(kind.read(Table(draft.game, draft.encounter), printable(typed)))


def _bring_party(draft: Draft, path: Path, side: str, *, whole: bool) -> None:
    from ...files import party

    earlier = _encounter_in(draft, path)
    source = printable(folders.name_of(path))
    step = draft.last_step()
    unplayed = not draft.base.digest or bool(step and step.kind == "start")

    def bring(table: Table) -> None:
        table.forced = draft.forced
        party.bring(table, earlier, source, side=side, whole=whole, unplayed=unplayed)

    draft.perform(bring)


def _encounter_in(draft: Draft, path: Path) -> Encounter:
    """A save, a prepared file's save, or what an unplayed one would start as."""
    from ...files import save_of_prepared

    is_prepared = names_a_prepared_file(path)
    save = save_of_prepared.save_for(path, draft.folder) if is_prepared else path
    if save.resolve() == draft.save.path:
        raise Refused(f"{path} is this encounter. Name an earlier one.")
    if is_prepared and not save.exists():
        encounter = _rehearsed(path, draft)
    else:
        encounter = Save(save).read().encounter
    if encounter.rules != draft.game.id:
        raise Refused(f"{path} is not an encounter of {draft.game.name}. Name one that is.")
    return encounter


def _rehearsed(path: Path, draft: Draft) -> Encounter:
    from ...files import prepared

    followed = _followed.get() or []
    if len(followed) >= MOST_FOLLOWED:
        raise Refused(
            f"These imports lead round in a circle, or to over {MOST_FOLLOWED} unplayed files. "
            "Take one out."
        )
    followed.append(path)
    token = _followed.set(followed)
    try:
        return prepared.read(path).rehearse(draft.folder, draft.interpreter)
    finally:
        _followed.reset(token)
