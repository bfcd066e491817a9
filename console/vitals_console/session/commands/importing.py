"""Commands that read other files: rosters, earlier encounters and house rules.

The readers are imported when a command runs, so that starting up doesn't pay for them.
"""

from contextvars import ContextVar
from pathlib import Path
from typing import Annotated

from rulesets.core import Kind, Refused, Table, action
from rulesets.core.commands.roster import Side, add
from rulesets.core.integrity import require_sound
from rulesets.core.model.encounter import Encounter
from rulesets.core.values.text import printable

from ...files.file_kind import names_a_prepared_file
from ...storage import disk, folders
from ...storage.draft import Draft
from ...storage.save import Save

MOST_FOLLOWED = 10  # unplayed prepared files that one import leads to

_followed: ContextVar[list[Path] | None] = ContextVar("followed", default=None)

FILE = Kind(lambda table, typed: typed, "a file; in quotes if it has spaces", spaced=True)


@action(verb="import", group="Characters", example="import party.csv")
def import_(draft: Draft, roster: Annotated[Path, FILE], *, side: Side = "") -> None:
    """Add the characters of a spreadsheet, or the party of another encounter.

    A spreadsheet is CSV or tab-separated, with a Name column. A party comes with its wounds, dose,
    kits and timers, and each member takes the place of a namesake.
    """
    data = disk.read_bytes(roster)
    if roster.suffix.casefold() == ".toml" or data.startswith(b"format = "):
        _bring_party(draft, roster, _side(draft, side), whole=not draft.encounter.characters)
    else:
        import_rows(draft, disk.decode(data, roster), side, source=str(roster))


def import_rows(draft: Draft, text: str, side: str = "", source: str = "The pasted text") -> None:
    """Add the characters on some rows, as one step. A bad cell raises `Faulty`."""
    from ...files import roster

    disk.require_within(text.encode(errors="replace"), disk.MOST_TYPED_BYTES, source)
    draft.line = draft.line or "import of pasted rows"
    draft.perform(lambda table: roster.add_all(table, text, source, _side(draft, side)))


def import_party(draft: Draft, path: Path) -> None:
    """Bring another encounter's party, with all its house rules and options, as one step."""
    draft.line = draft.line or printable(f"import {path.name}")
    _bring_party(draft, path, "", whole=True)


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

    if names_a_prepared_file(path) and not prepared.is_encounter(document := Document(path)):
        return house.from_document(document, draft.game)
    return _encounter_in(draft, path).house


def _side(draft: Draft, typed: str) -> str:
    if not typed:
        return ""
    kind = next(parameter.kind for parameter in add.parameters if parameter.name == "side")
    return str(kind.read(Table(draft.game, draft.encounter), printable(typed)))


def _bring_party(draft: Draft, path: Path, side: str, *, whole: bool) -> None:
    from ...files import party

    earlier, source = _encounter_in(draft, path), printable(folders.name_of(path))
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
