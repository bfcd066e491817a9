"""One program's hold on one encounter, which others may be changing too."""

import secrets
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import rulesets
from rulesets.core import Game, Refused, Table, quoted
from rulesets.core.chance import Chance
from rulesets.core.integrity import reconcile
from rulesets.core.log import Line
from rulesets.core.play import Played, perform
from rulesets.core.players import PlayersView, players_view

from . import commands
from .draft import Draft
from .storage import disk, folders, savefile, shared_view
from .storage.journal import Entry
from .storage.save import Save, Version


class Stale(Refused):
    """The command was chosen from a screen that no longer shows the encounter."""


class Taken(Refused):
    """There is already a file where a new save would go."""


class Session:
    def __init__(self, save: Save, version: Version, folder: Path) -> None:
        self.save, self.version = save, version
        self.folder = folder  # the saves folder
        self.warning = ""  # about the last commit, which was saved all the same

    @classmethod
    def open(cls, path: Path, folder: Path) -> Self:
        save = Save(path)
        return cls(save, save.read(), folder)

    @classmethod
    def create(
        cls,
        path: Path,
        folder: Path,
        game: Game,
        seed: int | None = None,
        prepare: Callable[[Draft], None] = lambda draft: None,
    ) -> Self:
        """Start a save, where there is no file yet. What `prepare` does can't be undone."""
        save = Save(path)
        if not save.path.parent.is_dir():
            raise Refused(f"There is no folder {path.parent}. Make it first.")
        blank = game.new(secrets.randbits(48) if seed is None else seed)
        session = cls(save, Version(game, blank, end=save.confirmed()[1]), folder)
        setup = session.draft(Chance())
        prepare(setup)
        lines = [line for entry in setup.entries for line in entry.lines]
        public = [line for entry in setup.entries for line in entry.public]
        draft = session.draft(Chance())
        draft.add_step(Played(setup.encounter, lines, public), "start")
        if not session._commit(draft):
            raise Taken(f"{path} exists already. Open it, or pick another name.")
        return session

    @classmethod
    def recover(cls, path: Path, folder: Path) -> tuple[Self, str]:
        """Put back the last good state, keeping the broken file. Also returns what to say."""
        save = Save(path)
        tip, end = save.confirmed()
        if not (step := save.journal.entry(tip.step) if tip else None):
            raise Refused(f"{path} has no journal to recover from. Mend the file by hand.")
        game = rulesets.load(step.rules)
        encounter, digest, said = step.encounter(game), "", "Recovered the last good state."
        if save.path.exists():
            digest = disk.digest_of(disk.read_bytes(save.path))
            kept = shutil.copy(save.path, folders.unused(save.path, "broken"))
            said += f" The broken file is kept as {kept}"
        session = cls(save, Version(game, encounter, 0, digest, tip, end), folder)
        draft = session.draft(Chance())
        draft.add(
            "redo", encounter, [Line(said, encounter.seconds)], command="recover", step=step.at
        )
        if not session._commit(draft):
            raise Refused(f"{path} changed meanwhile. Open it again.")
        return session, said

    @property
    def game(self) -> Game:
        return self.version.game

    @property
    def table(self) -> Table:
        """For reading."""
        return Table(self.version.game, self.version.encounter)

    @property
    def title(self) -> str:
        return self.version.encounter.title or folders.name_of(self.save.path)

    def players_view(self) -> PlayersView:
        return players_view(self.table, self.save.public_lines(self.version))

    def refresh(self) -> None:
        self.version = self.save.read(self.version)

    def draft(self, chance: Chance) -> Draft:
        return Draft(self.save, self.version, self.folder, chance)

    def do(
        self, lines: Sequence[str], chance: Callable[[], Chance] = Chance, seen: str | None = None
    ) -> list[Entry]:
        """Run commands and save, all or none. With `seen`, only if that is still its digest."""

        def run_all(draft: Draft) -> None:
            for line in lines:
                try:
                    commands.run(draft, line)
                except Refused as refusal:
                    if len(lines) > 1:
                        refusal.args = (f"Nothing was done. {quoted(line)}: {refusal}",)
                    raise

        return self.change(run_all, chance, seen)

    def change(
        self,
        work: Callable[[Draft], None],
        chance: Callable[[], Chance] = Chance,
        seen: str | None = None,
    ) -> list[Entry]:
        """Rules run outside the lock. If another program saves first, they run again."""
        while True:
            self.refresh()
            if seen is not None and seen != self.version.digest:
                raise Stale(
                    f"{self.last_change()} first, so nothing was done. Look, and try again."
                )
            draft = self.draft(chance())
            if self.version.edited:
                _take_in_hand_edit(draft)
            work(draft)
            draft.chance.finish()
            if self._commit(draft):
                return draft.entries

    def last_change(self) -> str:
        tip = self.version.tip
        if self.version.edited or not tip:
            return "The file was edited by hand"
        return f"{tip.author} ran {tip.command}"

    def _commit(self, draft: Draft) -> bool:
        data = savefile.dump(draft.encounter, draft.revision)
        tip = draft.entries[-1]
        tip.digest = disk.digest_of(data)
        was_shared = self.version.encounter.share

        def then() -> None:
            revision = draft.revision
            self.version = Version(self.game, draft.encounter, revision, tip.digest, tip, draft.end)
            self._publish(was_shared)

        return self.save.commit(self.version, data, draft.entries, then)

    def _publish(self, was_shared: str) -> None:
        shared, self.warning = self.version.encounter.share, ""
        try:
            if was_shared and was_shared != shared:
                shared_view.path_of(self.save.path, was_shared).unlink(missing_ok=True)
            if shared:
                shared_view.publish(
                    shared_view.path_of(self.save.path, shared), self.players_view()
                )
        except Exception as error:  # the command is saved, whatever a disk or a read-out does now
            self.warning = f"Saved, but the players' view was not updated: {error}"


def _take_in_hand_edit(draft: Draft) -> None:
    """A hand edit becomes one step, which can be undone."""

    tip, earlier = draft.tip, None
    if not tip:
        said = "The history starts here"
    elif tip.digest and tip.revision >= draft.base.revision:
        said = "The file was edited by hand"
    else:
        said = "The end of the history was lost. The encounter is whole"
    if step := draft.last_step():
        with suppress(Refused):
            earlier = step.encounter(draft.game)

    def settle_all(table: Table) -> None:
        table.log(said)
        reconcile(table, earlier)

    played = perform(draft.game, draft.encounter, settle_all)
    draft.add_step(played, "edit" if draft.tip else "start", command="a hand edit", author="")
