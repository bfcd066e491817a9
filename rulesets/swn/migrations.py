"""Bringing this game's part of an older save up to date."""

from collections.abc import Iterator
from typing import Any

Data = dict[str, Any]

_NOBODY = 0  # no character has this id

# Format 1 held these figures only in the words of a dose's note.
_FIGURES_IN_NOTES = {
    "+2 to hit": {"hit_bonus": 2},
    "+2 Effort": {"extra_effort": 2},
    "Morale 12": {"morale": 12},
}


def migrate(encounter: Data, saved_format: int) -> None:
    if saved_format == 1:
        _remember_by_id(encounter)
        _give_doses_their_figures(encounter)


def _effects(encounter: Data, saved_type: str) -> Iterator[Data]:
    for who in encounter.get("characters", []):
        yield from (effect for effect in who.get("effects", []) if effect["type"] == saved_type)


def _remember_by_id(encounter: Data) -> None:
    """Format 1 knew medics and partners by name."""
    ids = _ids_by_name(encounter)
    for attempt in _effects(encounter, "Abstinence"):
        carers = [
            {"id": ids.get(name, _NOBODY), "name": name, "heal": heal}
            for name, heal in attempt.get("medics", {}).items()
        ]
        # A medic who was renamed may be listed under both names.
        attempt["medics"] = list({carer["id"] or carer["name"]: carer for carer in carers}.values())
    for addiction in _effects(encounter, "Addiction"):
        if addiction.get("partner") in ids:
            addiction["partner_id"] = ids[addiction["partner"]]


def _ids_by_name(encounter: Data) -> dict[str, int]:
    """A name that somebody bears today means them, whoever bore it before."""
    people = [*encounter.get("departed", []), *encounter.get("characters", [])]
    former = {name: who["id"] for who in people for name in who.get("former_names", [])}
    return former | {who["name"]: who["id"] for who in people}


def _give_doses_their_figures(encounter: Data) -> None:
    for dose in _effects(encounter, "Drugged"):
        for words, figures in _FIGURES_IN_NOTES.items():
            if words in dose["drug"].get("note", ""):
                dose["drug"].update(figures)
