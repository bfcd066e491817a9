"""Where rolls and choices come from.

A rule just asks. If a person must answer, `Ask` unwinds the rule, the draft is dropped, and the
command runs again with the answers so far.
"""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..model.encounter import Encounter
from ..values.checks import Check, Outcome
from ..values.dice import Dice
from ..values.errors import Interruption, Refused, listing, quoted

_VERDICTS = {"hit": True, "h": True, "miss": False, "m": False}


class Roll(Struct, frozen=True):
    """A roll that a rule needs."""

    prompt: str
    at: int
    dice: Dice
    secret: bool = False
    players: bool = False  # a player would pick up the dice
    key: str = ""  # what it is for; unlike the prompt, it stays the same when a modifier changes
    by: int = 0  # the number of whoever rolls
    fixed_by: str = ""  # if set, the automatic roll depends on this, and on no other roll
    colour: bool = False  # it decides nobody's health, so a forecast need not follow each result
    aloud: str = ""  # what a player may be told; `prompt` is for the GM alone
    adds: int = 0  # what the roller adds to the dice, beyond their flat modifier
    to_hit: bool = False  # the answer may be just `hit` or `miss`
    each_die: bool = False  # the rule reads each die, so `Chance.entropy` must be kept for it
    lot: bool = False  # it only settles a choice of the program's, so no person answers it

    @property
    def bonus(self) -> int:
        """All that stands between what the dice show and the total that a player would call."""
        return self.dice.flat + self.adds

    def read(self, answer: str) -> int:
        """What the dice show. `=17` gives the total instead."""
        if not answer.startswith("="):
            return self.dice.read(answer)
        total = answer[1:].strip()
        is_number = re.fullmatch("-?[0-9]{1,9}", total)
        shown = self.dice.showing(int(total) - self.adds) if is_number else None
        if shown is None:
            span = f"{self.dice.low + self.adds} to {self.dice.high + self.adds}"
            raise Refused(f"The total can't be {quoted(total)}. Give one from {span}.")
        return shown

    def verdict(self, answer: str) -> bool | None:
        """Whether an answer that gives no number calls a hit."""
        return _VERDICTS.get(answer.casefold()) if self.to_hit else None


class Choice(NamedTuple):
    """A decision that a rule needs."""

    prompt: str
    at: int
    options: tuple[str, ...]
    default: str

    def read(self, answer: str) -> str:
        typed = answer.casefold()
        found = [option for option in self.options if option.casefold() == typed] or [
            option for option in self.options if typed and option.casefold().startswith(typed)
        ]
        if len(found) != 1:
            raise Refused(f"{self.prompt} Answer {listing(self.options)}, not {quoted(answer)}.")
        return found[0]


Question = Roll | Choice


class Ask(Interruption):
    """A person must answer before the command can go on."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.prompt = question.prompt  # with names filled in, once it leaves the engine
        self.aloud = question.aloud if isinstance(question, Roll) else ""


class Chance:
    """Rolls everything from the encounter's seed, and takes each choice's default."""

    is_imagined = False  # its rolls are for a forecast, so nobody sees them or their wording

    def __init__(self) -> None:
        self.laid: deque[str] = deque()  # a command's `rolls=`
        self.entropy = ""  # what the last roll was thrown from; nothing if a person gave it

    def roll(self, encounter: Encounter, roll: Roll) -> int:
        return self._result(encounter, roll, self._next_answer(encounter, roll))

    def _next_answer(self, encounter: Encounter, roll: Roll) -> str:
        if roll.lot:
            return ""
        return self.laid.popleft() if self.laid else self.answer(encounter, roll)

    def _result(self, encounter: Encounter, roll: Roll, answer: str) -> int:
        self.entropy = "" if answer else self._draw(encounter, roll)
        return roll.read(answer) if answer else roll.dice.throw(self.entropy)

    def _draw(self, encounter: Encounter, roll: Roll) -> str:
        if roll.fixed_by:
            return f"{encounter.seed} {roll.fixed_by}"
        # Secret rolls have a stream of their own, so they don't shift the ones that players see.
        stream = "secret" if roll.secret else "open"
        draws = encounter.draws.get(stream, 0) + 1
        encounter.draws[stream] = draws
        return f"{encounter.seed} {stream} {draws}"

    def check(self, encounter: Encounter, roll: Roll, check: Check, target: int) -> Outcome:
        answer = self._next_answer(encounter, roll)
        verdict = roll.verdict(answer) if answer else None
        if verdict is not None:
            return Outcome.as_called(verdict, target)
        natural = self._result(encounter, roll, answer)
        return self._outcome(encounter, roll, check, target, natural)

    def _outcome(
        self, encounter: Encounter, roll: Roll, check: Check, target: int, natural: int
    ) -> Outcome:
        total = check.dice.total(natural)
        sign = check.again(natural) if check.is_open_ended else 0
        if sign:
            again = replace(roll, prompt=f"{roll.prompt}, again", adds=0)
            total += sign * self.roll(encounter, again)
        return Outcome(check.passes(natural, total, target), target, total)

    def answer(self, encounter: Encounter, roll: Roll) -> str:
        """What a person rolled, or nothing to have the program roll."""
        return ""

    def asks_for(self, encounter: Encounter, roll: Roll) -> bool:
        """Whether play would stop for a person to make this roll."""
        return False

    def choose(self, choice: Choice) -> str:
        return choice.default

    def checkpoint(self, done: float) -> None:
        """Called often during slow work, with the share of it that is done.

        A screen overrides this to show progress, and raises an `Interruption` to cancel.
        """

    def require_rolls_used(self) -> None:
        """After each command: refuse if some of its `rolls=` are left over."""
        if self.laid:
            raise Refused(f"Nothing asked for {', '.join(self.laid)}. Give fewer rolls.")

    def finish(self) -> None:
        """After the last command: refuse if any answer went unused."""


class Script(Chance):
    """Answers given beforehand, for every roll and choice in order. Then the program rolls."""

    def __init__(self, answers: Iterable[str] = ()) -> None:
        super().__init__()
        self._answers = deque(answer.strip() for answer in answers)

    def answer(self, encounter: Encounter, roll: Roll) -> str:
        return self._answers.popleft() if self._answers else ""

    def choose(self, choice: Choice) -> str:
        if not self._answers:
            raise Refused(f"{choice.prompt} Add {listing(choice.options)} to --answers.")
        return choice.read(self._answers.popleft())

    def finish(self) -> None:
        if self._answers:
            raise Refused(f"Nothing asked for {', '.join(self._answers)}. Give fewer answers.")


class Dialogue(Chance):
    """Asks a person, as the `dice` option says. Each reply is tied to its question."""

    ALL_THE_REST = "*"

    def __init__(self, replies: Sequence[tuple[Question, str]] = ()) -> None:
        super().__init__()
        self._replies = deque(replies)
        self._asking = True

    def asks_for(self, encounter: Encounter, roll: Roll) -> bool:
        if self.laid or not self._asking or len(roll.dice.shows) == 1:
            return False
        mode = encounter.options.get("dice")
        return mode == "all" or (mode == "players" and roll.players)

    def answer(self, encounter: Encounter, roll: Roll) -> str:
        if not self.asks_for(encounter, roll):
            return ""
        reply = self._reply(roll)
        self._asking = reply != self.ALL_THE_REST
        return reply if self._asking else ""

    def choose(self, choice: Choice) -> str:
        return choice.read(self._reply(choice))

    def _reply(self, question: Question) -> str:
        if not self._replies:
            raise Ask(question)
        asked, reply = self._replies.popleft()
        if asked != question:
            raise Refused(_MOVED_ON)
        return reply

    def finish(self) -> None:
        if self._replies:
            raise Refused(_MOVED_ON)


_MOVED_ON = "The encounter changed while you were answering, so nothing was done. Try it again."
