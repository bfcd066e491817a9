"""Undo, redo and reroll."""

import re
from typing import Any

from msgspec.structs import replace

from rulesets.core import Refused, action
from rulesets.core.language.actions import actions_of
from rulesets.core.language.running import play
from rulesets.core.model.log import Line

from ...storage.draft import Draft, author
from ...storage.journal import Entry, Kind


class NotYours(Refused):
    """The command to be taken back is someone else's."""

    def __init__(self, verb: str, step: Entry) -> None:
        self.whose = f"That was {step.author}'s command: {step.command}."
        super().__init__(f"{self.whose} To take it back all the same: {verb} force")


def _last_step(draft: Draft, verb: str) -> Entry:
    step = draft.last_step()
    if step and step.before is None and step.follows is not None:
        raise Refused(f"The journal lacks the last commands, so there is nothing to {verb}.")
    if not step or not draft.entry(step.before):
        raise Refused(f"There is nothing to {verb}.")
    if step.author not in (author(), "") and not draft.forced:
        raise NotYours(verb, step)
    return step


def _go_to(draft: Draft, kind: Kind, target: Entry | None, moved: Entry, **redo: Any) -> None:
    if not target:
        raise Refused(f"There is nothing to {kind}.")
    encounter = target.encounter(draft.game)
    whose = f" ({moved.author}'s)" if moved.author not in (author(), "") else ""
    said = f"{'Undid' if kind == 'undo' else 'Redid'}{whose}: {moved.command}"
    draft.add(kind, encounter, [Line(said, encounter.seconds)], step=target.at, **redo)


@action(group="History", example="undo")
def undo(draft: Draft) -> None:
    """Take back the last command, dice and all."""
    step = _last_step(draft, "undo")
    # Pointing to what was undone before, and not listing it, keeps every entry the same size.
    more_redo = draft.tip.at if draft.tip and draft.tip.redo else None
    _go_to(draft, "undo", draft.entry(step.before), step, redo=[step.at], more_redo=more_redo)


@action(group="History", example="redo")
def redo(draft: Draft) -> None:
    """Put back what undo took."""
    tip = draft.tip
    step = draft.entry(tip.redo[-1]) if tip and tip.redo else None
    if not (tip and step):
        raise Refused("There is nothing to redo.")
    left, more_redo = tip.redo[:-1], tip.more_redo
    below = None if left else draft.entry(more_redo)
    if below:
        left, more_redo = below.redo, below.more_redo
    _go_to(draft, "redo", step, step, redo=left, more_redo=more_redo)


@action(group="History", example="reroll")
def reroll(draft: Draft) -> None:
    """Do the last command again, with fresh dice."""
    step = _last_step(draft, "reroll")
    earlier = draft.entry(step.follows)
    if (
        not earlier
        or step.kind != "do"
        or step.command.split()[0].lower() not in actions_of(draft.game)
    ):
        raise Refused(f"There is nothing to reroll in {step.command}.")
    line = re.sub(r"(?i)\s+rolls\s*=\s*\S+(?:(?<=,)\s+[0-9]\S*)*", "", step.command)
    before = earlier.encounter(draft.game)
    reseeded = replace(before, seed=(draft.encounter.seed + 1 + draft.end) % 2**62)
    played = play(draft.game, reseeded, line, draft.chance)
    played.lines.insert(0, Line(f"Rerolled: {line}", before.seconds))
    draft.add_step(played, command=line, follows=earlier.at)
