"""Telling a prepared file from a save."""

from pathlib import Path
from typing import Any

from rulesets.core import Refused

from ..storage import disk, folders, safe_toml
from ..storage.journal import Journal


def is_prepared(path: Path, data: dict[str, Any]) -> bool:
    """A save that an edit has emptied, or robbed of its `format`, is still a save."""
    has_a_header = "format" in data or "revision" in data
    is_an_emptied_save = not data and Journal(path).size() > 0
    return not (has_a_header or is_an_emptied_save)


def is_lost(path: Path) -> bool:
    return folders.is_or_was(path) and not path.exists()


def names_a_prepared_file(path: Path) -> bool:
    if is_lost(path):
        return False
    data = disk.read_bytes(path)
    if data.startswith(b"format = "):  # spares a save from being parsed twice
        return False
    if not (b"format" in data or b"revision" in data or Journal(path.resolve()).size()):
        return True
    try:
        return is_prepared(path, safe_toml.parse_toml(data, path))
    except Refused:
        return not Journal(path.resolve()).size()
