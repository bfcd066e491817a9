"""Who in an amended story is who in the old one."""

from rulesets.core.model.character import Anyone
from rulesets.core.model.encounter import Encounter

Passage = tuple[Encounter, Encounter]  # before a command, and after it


class Counterparts:
    """Two characters are the same one if the same command added them, in the same place.

    Ids can't tell, since an id comes from a name: strike the first of two `add Pirate x3`, and
    the second one's pirates take the names and ids of the first's.
    """

    def __init__(self, start: Encounter) -> None:
        self.new_ids = {old_id: old_id for old_id in start.everyone_ever()}

    def of(self, old: Anyone, amended: Encounter) -> Anyone | None:
        new_id = self.new_ids.get(old.id)
        return next((who for who in amended.characters if who.id == new_id), None)

    def go_by_the_same_names(self, old: Encounter, amended: Encounter) -> bool:
        """Whether every name and number means the same character in both."""
        were = {(self.new_ids.get(w.id), w.number, w.name, w.alias) for w in old.characters}
        return were == {(w.id, w.number, w.name, w.alias) for w in amended.characters}

    def pair_newcomers(self, old: Passage, amended: Passage) -> None:
        """If a command adds as many as it did before, pair them in order. If not, pair by name."""
        were = _newcomers(*old)
        are = _newcomers(*amended)
        if not (were or are):
            return
        self._forget({who.id for who in were}, {who.id for who in are})
        namesakes = {who.name: who.id for who in are}
        is_reordered = namesakes.keys() == {who.name for who in were}
        if len(were) == len(are) and not is_reordered:
            self.new_ids |= {was.id: who.id for was, who in zip(were, are, strict=True)}
        else:
            self.new_ids |= {was.id: namesakes[was.name] for was in were if was.name in namesakes}

    def _forget(self, old_ids: set[int], new_ids: set[int]) -> None:
        """A later scene may give out an id again."""
        self.new_ids = {
            old_id: new_id
            for old_id, new_id in self.new_ids.items()
            if old_id not in old_ids and new_id not in new_ids
        }


def _newcomers(before: Encounter, after: Encounter) -> list[Anyone]:
    known = {who.id for who in before.characters}
    return sorted((w for w in after.characters if w.id not in known), key=lambda who: who.number)
