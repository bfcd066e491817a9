"""Telling the story again from an amended command, as new steps of a draft."""

from functools import cache, partial

from msgspec.structs import replace

from rulesets.core import Game, Refused, listing
from rulesets.core.language.parser import verb_of
from rulesets.core.language.running import Played, play
from rulesets.core.model.encounter import Encounter
from rulesets.core.model.log import Line
from rulesets.core.table.chance import Chance
from rulesets.core.values.errors import Fault

from ...storage.draft import Draft
from ...storage.journal import Entry
from .. import recorded_dice, scenes
from . import waves
from .amendment import Amendment
from .counterparts import Counterparts
from .differences import differences
from .rewording import reworded
from .story import PastCommand


class CannotFollow(Refused):
    """Later commands would be refused in the amended story. `amendment` strikes them too."""

    def __init__(self, amendment: Amendment, stuck: list[tuple[PastCommand, str]]) -> None:
        (first, reason), *others = stuck
        self.commands = [command for command, _ in stuck]
        self.amendment = amendment.striking([command.number for command in self.commands])
        stop = "" if reason.endswith((".", "?")) else "."  # it may end with an example to type
        self.problem = f"Command {first} can't follow: {reason}{stop}"
        if others:
            self.problem += f" Nor can {listing(map(str, self.commands[1:]), most=4)}."
        them = "them" if others else "it"
        super().__init__(f"{self.problem} Nothing changed. To strike {them} too: {self.amendment}")


def retell(draft: Draft, amendment: Amendment, commands: list[PastCommand]) -> list[str]:
    """`commands` go back as far as the amendment does. Returns what comes out differently."""
    old_end = draft.encounter
    old_step = draft.last_step()
    start = draft.entry(commands[-1].step.follows)
    if not (start and old_step):
        raise Refused(f"The journal lacks what came before command {commands[-1]}.")
    retelling = _Retelling(draft, start)
    for command in reversed(commands):
        draft.chance.checkpoint(1 - command.number / len(commands))
        if command.number in amendment.also_struck:
            retelling.strike(command)
        elif command.number != amendment.number:
            retelling.follow(command)
        elif amendment.text:
            retelling.amend(command, amendment.text)
        else:
            retelling.strike(command)
    if retelling.stuck:
        raise CannotFollow(amendment, retelling.stuck)
    new_end = retelling.amended
    found = differences(draft.game, old_end, new_end, retelling.counterparts)
    said = [*_what_was_done(amendment, commands), *(found or ["Nothing comes out differently"])]
    played = Played(new_end, [Line(text, new_end.seconds) for text in said], [])
    draft.add_step(played, "amend", before=old_step.at, follows=retelling.last_at, retells=True)
    return found


def _what_was_done(amendment: Amendment, commands: list[PastCommand]) -> list[str]:
    struck = set(amendment.also_struck)
    said = []
    if amendment.text:
        said.append(f"Amended: {commands[amendment.number - 1].text} → {amendment.text}")
    else:
        struck.add(amendment.number)
    return said + [f"Struck: {each.text}" for each in reversed(commands) if each.number in struck]


class _Retelling:
    """Walks the old story and the amended one side by side."""

    def __init__(self, draft: Draft, start: Entry) -> None:
        self._draft = draft
        self._source = draft.chance
        self._old = start.encounter(draft.game)
        # New rolls go on from where the old story's ended, or they would repeat the dice kept.
        self.amended = replace(self._old, draws=draft.encounter.draws)
        self.last_at = start.at
        self.counterparts = Counterparts(self._old)
        self.stuck: list[tuple[PastCommand, str]] = []

    def strike(self, command: PastCommand) -> None:
        self._move_on(command.step.encounter(self._draft.game), self.amended)

    def amend(self, command: PastCommand, text: str) -> None:
        self._play(command.step, text, as_before=text == command.text)

    def follow(self, command: PastCommand) -> None:
        try:
            waves.require_same_meaning(
                self._draft.game, command.text, self._old, self.amended, self.counterparts
            )
            self._play(command.step, self._same_meaning(command.step), as_before=True)
        except Fault:
            raise
        except Refused as refusal:
            self.stuck.append((command, str(refusal)))
            self._source = Chance()  # the rest is played only to find any others, so ask nothing
            self.strike(command)

    def _play(self, step: Entry, line: str, *, as_before: bool) -> None:
        game = self._draft.game
        old_after = step.encounter(game)
        before = replace(self.amended, seed=old_after.seed)  # which a reroll changes
        answers = recorded_dice.unpack(step.dice or b"")
        earlier = recorded_dice.for_counterparts(answers, self.counterparts.new_ids)
        recorder = recorded_dice.Recorder(self._source, before, earlier, as_before=as_before)
        if as_before and verb_of(line) == "share":
            played = Played(replace(before, share=old_after.share), step.lines, [])
        else:
            played = _play_line(game, before, line, recorder)
        credit = {"author": step.author, "time": step.time} if as_before else {}
        self._draft.add_step(
            played,
            "do",
            command=line,
            dice=recorder.packed(),
            before=self.last_at,
            follows=self.last_at,
            replayed=True,
            opens_scene=verb_of(line) == "scene",
            **credit,
        )
        self.last_at = self._draft.entries[-1].at
        self._move_on(old_after, played.encounter)

    def _move_on(self, old_after: Encounter, amended_after: Encounter) -> None:
        self.counterparts.pair_newcomers((self._old, old_after), (self.amended, amended_after))
        self._old = old_after
        self.amended = amended_after

    def _same_meaning(self, step: Entry) -> str:
        without_rolls = partial(recorded_dice.without_typed_rolls, self._draft.game)

        @cache
        def in_the_old_story(line: str) -> Played | None:
            recorder = recorded_dice.Recorder(
                Chance(), self._old, recorded_dice.unpack(step.dice or b""), as_before=True
            )
            try:
                return _play_line(self._draft.game, self._old, line, recorder)
            except Refused:
                return None

        def does_the_same(line: str) -> bool:
            if without_rolls(line) == without_rolls(step.command):
                return False  # only a typed die was swapped, and a replay passes over those
            played = in_the_old_story(line)
            return played is not None and played == in_the_old_story(step.command)

        return reworded(step.command, self._old, self.amended, self.counterparts, does_the_same)


def _play_line(game: Game, encounter: Encounter, line: str, chance: Chance) -> Played:
    if verb_of(line) == "scene":
        return scenes.play_again(game, encounter, line, chance)
    return play(game, encounter, line, chance)
