"""`vitals check`."""

import shlex
from argparse import Namespace
from pathlib import Path

import rulesets
from rulesets.core import Refused, listing, plural
from rulesets.core.model.encounter import Encounter
from rulesets.core.values.text import printable

from ..files import house, prepared, save_faults
from ..files.document import Document, Faulty
from ..files.file_kind import names_a_prepared_file
from ..session.commands import INTERPRETER
from ..session.opening import open_save
from ..storage import folders
from ..storage.journal import Journal
from .common import warn

_ROSTERS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def check_command(args: Namespace) -> int:
    folder = folders.saves_folder(args.saves)
    status = 0
    for name in args.files:
        try:
            path = folders.find(name, folder)
            print(printable(f"{path} is sound: {_verdict(path, folder)}"), flush=True)
        except Refused as refusal:
            status = 1
            for line in str(refusal).split("\n"):
                warn(line)
        except OSError as error:
            status = 1
            warn(f"{name} can't be checked: {error.strerror}. Check its name, and who may read it.")
    return status


def _verdict(path: Path, folder: Path) -> str:
    if path.suffix.casefold() in _ROSTERS:
        raise Refused(f"{path} is a roster, which is checked as it is imported. Use vitals import.")
    if not names_a_prepared_file(path):
        return _save(path, folder)
    document = Document(path)
    is_encounter = prepared.is_encounter(document)
    if document.root.value and not (is_encounter or prepared.field_of(document, "rules")):
        return _house_rules_of_any_game(document)
    plan = prepared.plan_of(document)
    encounter = plan.rehearse(folder, INTERPRETER, strict=True)
    if encounter.house and not is_encounter:
        return f"house rules for {plan.game.name}"
    return f"a prepared encounter of {plan.game.name}, with {_contents(encounter)}"


def _save(path: Path, folder: Path) -> str:
    try:
        save_faults.require_well_formed(path)
    except Refused as refusal:
        if not Journal(path.resolve()).size():
            raise
        way_back = f"To go back to the last good state: vitals recover {shlex.quote(str(path))}"
        raise Refused(f"{refusal}\n{way_back}") from None
    session = open_save(path, folder)
    return f"a save of {session.game.name}, with {_contents(session.version.encounter)}"


def _house_rules_of_any_game(document: Document) -> str:
    """A file that names no game is sound if it fits one, and otherwise is held to the closest."""
    names = [field.name.casefold() for field in document.root.fields()]
    fitting = []
    misfits = []
    for game in rulesets.installed()[0]:
        try:
            house.from_document(document.afresh(), game)
            fitting.append(game.name)
        except Faulty as faulty:
            strange = sum(name not in house.spellings(game, "house") for name in names)
            misfits.append(((strange, len(faulty.faults)), game, faulty))
    if fitting:
        return f"house rules for {listing(fitting)}"
    _, game, closest = min(misfits, key=lambda misfit: misfit[0])
    guess = f"{document.path} has no rules = line, so it was read as house rules for {game.name}."
    raise Refused(f"{closest}\n{guess}")


def _contents(encounter: Encounter) -> str:
    parts = [plural(len(encounter.characters), "character")]
    if encounter.waves:
        parts.append(plural(len(encounter.waves), "wave"))
    if encounter.house:
        parts.append("house rules")
    return listing(parts, "and")
