"""All that a screen needs to show the history and to try a change to it."""

from collections.abc import Callable, Iterator

from rulesets.core.table.chance import Chance

from ..storage.draft import Draft
from . import hand_edits
from .commands import amending
from .commands.history import NotYours
from .replay import story
from .replay.amendment import Amendment
from .replay.retelling import CannotFollow
from .replay.story import PastCommand
from .session import Session

__all__ = ["Amendment", "CannotFollow", "NotYours", "PastCommand", "commands", "try_out"]


def commands(session: Session) -> Iterator[PastCommand]:
    """Newest first. The journal is read only as far back as they are taken."""
    return story.commands_in(_draft(session, Chance()).story())


def try_out(
    session: Session, amendment: Amendment, chance: Callable[[], Chance] = Chance
) -> list[str]:
    """What would come out differently, in words. Nothing is saved.

    It raises whatever the command would. To commit, run `str(amendment)` with the same answers:
    any new automatic rolls come out as they did here.
    """
    return amending.apply(_draft(session, chance()), amendment)


def _draft(session: Session, chance: Chance) -> Draft:
    """A hand edit that no command has followed yet is already number 1."""
    draft = session.draft(chance)
    if session.version.edited:
        hand_edits.take_in(draft)
    return draft
