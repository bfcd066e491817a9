"""Poisons and substances may have any name, whether or not a catalogue holds it."""

from collections.abc import Mapping

from rulesets.core import Entry, Refused

_LONGEST = 40


def any_name(typed: str, entries: Mapping[str, Entry], noun: str) -> str:
    """An entry's name if that is typed in full. The mere start of one is a name of its own."""
    name = " ".join(typed.casefold().split())
    if not 0 < len(name) <= _LONGEST:
        raise Refused(f"The name of a {noun} takes 1 to {_LONGEST} characters.")
    for known, entry in entries.items():
        if _hyphenated(name) in map(_hyphenated, (known, *entry.also)):
            return known
    return name


def _hyphenated(name: str) -> str:
    return name.casefold().replace(" ", "-")
