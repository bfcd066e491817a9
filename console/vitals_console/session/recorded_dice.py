"""A command's dice and answers: noting them as it is played, and giving them back in a replay."""

import zlib
from collections import defaultdict, deque
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from rulesets.core import Game, Refused
from rulesets.core.language import arguments
from rulesets.core.language.actions import actions_of
from rulesets.core.language.parser import verb_of, words_of
from rulesets.core.model.encounter import Encounter
from rulesets.core.table.chance import Chance, Choice, Roll
from rulesets.core.values.text import mentioned, without_mentions

Answer = int | str  # what the dice showed, a called hit or miss, or the option chosen

_NEWCOMER = 0  # in place of the id of someone whom the command itself adds
_GONE = -1  # in place of the id of someone whom the amended story lacks
_WOULD_ASK = "?"  # a person was to roll, so a result that was certain took no roll at all

# These rolls are made once for a crowd, whose members may change. Their keys begin like this.
_SHARED_INITIATIVE = "initiative for "
_DAMAGE = "damage to "


class Purpose(NamedTuple):
    """What a roll or choice is for. A replay gives an answer back only for the same purpose."""

    words: str
    people: tuple[int, ...]  # the ids of whoever rolls, and of those whom the words name
    dice: str = ""

    def is_the_same_blast(self, other: "Purpose") -> bool:
        """Whether both are the same dice of damage, with a victim in common."""
        is_damage = self.words.startswith(_DAMAGE) and other.words.startswith(_DAMAGE)
        common_victims = set(self.people[1:]) & set(other.people[1:])
        return is_damage and self.dice == other.dice and bool(common_victims)


Answers = Mapping[Purpose, list[Answer]]


def unpack(packed: bytes) -> Answers:
    if not packed:
        return {}
    try:
        pairs = zlib.decompress(packed)
        return dict(msgspec.msgpack.decode(pairs, type=list[tuple[Purpose, list[Answer]]]))
    except (zlib.error, msgspec.MsgspecError):
        raise Refused("The journal is damaged there, so its dice can't be read.") from None


def for_counterparts(answers: Answers, new_ids: Mapping[int, int]) -> Answers:
    """The same answers, for the people of the amended story."""

    def new_id(old_id: int) -> int:
        return old_id if old_id == _NEWCOMER else new_ids.get(old_id, _GONE)

    return {
        purpose._replace(people=tuple(map(new_id, purpose.people))): given
        for purpose, given in answers.items()
    }


def without_typed_rolls(game: Game, line: str) -> str:
    """The command without its `rolls=`. In a note, or between quotes, that is only text."""
    action = actions_of(game).get(verb_of(line))
    if action and action.parameters and action.parameters[0].kind is arguments.TEXT:
        return line
    words = words_of(line)
    ends = [*(word.start for word in words[1:]), len(line)]
    spans = zip(words, ends, strict=True)
    kept = (line[word.start : end] for word, end in spans if word.name.casefold() != "rolls")
    return "".join(kept).strip()


class Recorder(Chance):
    """Notes each roll and answer of a command, so that it can be played again.

    In a replay the `earlier` answers are used first. Any others come from `source`.
    With `as_before`, the command's own `rolls=` is passed over. Those dice are among the earlier
    answers already, each tied to its purpose.
    """

    def __init__(
        self,
        source: Chance,
        before: Encounter,
        earlier: Answers | None = None,
        *,
        as_before: bool = False,
    ) -> None:
        super().__init__()
        self.laid = deque(maxlen=0) if as_before else source.laid
        self._source = source
        self._id_by_number = {who.number: who.id for who in before.characters}
        self._known_ids = set(self._id_by_number.values())
        self._earlier = {purpose: deque(given) for purpose, given in (earlier or {}).items()}
        self._noted: defaultdict[Purpose, list[Answer]] = defaultdict(list)
        self._purposes: dict[tuple[str, int, str], Purpose] = {}  # a long wait repeats a few

    def packed(self) -> bytes:
        if not self._noted:
            return b""
        pairs = list(self._noted.items())
        return zlib.compress(msgspec.msgpack.encode(pairs), 1)

    def _next_answer(self, encounter: Encounter, roll: Roll) -> str:
        earlier = self._take(self._purpose_of(roll)) if self._earlier else None
        if self.laid or earlier is None:
            answer = super()._next_answer(encounter, roll)
        else:
            answer = str(earlier)
        if answer and roll.verdict(answer) is not None:
            self._noted[self._purpose_of(roll)].append(answer)
        return answer

    def _result(self, encounter: Encounter, roll: Roll, answer: str) -> int:
        shown = super()._result(encounter, roll, answer)
        purpose = self._purpose_of(roll)
        self._noted[purpose].append(shown)
        if roll.each_die:
            self._keep_entropy(roll, purpose, shown)
        return shown

    def _keep_entropy(self, roll: Roll, purpose: Purpose, shown: int) -> None:
        """An answer is only a sum. To show each die again, a replay needs their entropy too."""
        of_entropy = purpose._replace(words=f"the entropy of {purpose.words}")
        earlier = str(self._take(of_entropy) or "")
        if earlier and not self.entropy and roll.dice.throw(earlier) == shown:
            self.entropy = earlier
        self._noted[of_entropy].append(self.entropy)

    def answer(self, encounter: Encounter, roll: Roll) -> str:
        return self._source.answer(encounter, roll)

    def asks_for(self, encounter: Encounter, roll: Roll) -> bool:
        earlier = self._earlier.get(self._purpose_of(roll)) if self._earlier else None
        if self.laid or not earlier:
            would_ask = self._source.asks_for(encounter, roll)
        else:
            would_ask = earlier[0] == _WOULD_ASK
            if would_ask:
                earlier.popleft()
        if would_ask:
            self._noted[self._purpose_of(roll)].append(_WOULD_ASK)
        return would_ask

    def choose(self, choice: Choice) -> str:
        purpose = Purpose(without_mentions(choice.prompt), self._people_in(choice.prompt))
        earlier = self._take(purpose)
        chosen = str(earlier) if earlier in choice.options else self._source.choose(choice)
        self._noted[purpose].append(chosen)
        return chosen

    def checkpoint(self, done: float) -> None:
        self._source.checkpoint(done)

    def _take(self, purpose: Purpose) -> Answer | None:
        earlier = self._earlier.get(purpose)
        while earlier:
            answer = earlier.popleft()
            if answer != _WOULD_ASK:
                return answer
        return None

    def _purpose_of(self, roll: Roll) -> Purpose:
        key = (roll.key, roll.by, roll.dice.text)
        if key not in self._purposes:
            people = (self._roller_of(roll), *self._people_in(roll.key))
            self._purposes[key] = Purpose(without_mentions(roll.key), people, roll.dice.bare)
            self._follow_blast(self._purposes[key])
        return self._purposes[key]

    def _roller_of(self, roll: Roll) -> int:
        """A side's initiative is the side's, whichever of them picks up the dice."""
        if roll.key.startswith(_SHARED_INITIATIVE):
            return _NEWCOMER
        return self._id_by_number.get(roll.by, _NEWCOMER)

    def _follow_blast(self, purpose: Purpose) -> None:
        """A blast keeps its roll when it catches more people, or fewer."""
        if purpose in self._earlier or not purpose.words.startswith(_DAMAGE):
            return
        for earlier, given in self._earlier.items():
            if given and purpose.is_the_same_blast(earlier):
                self._earlier[purpose] = self._earlier.pop(earlier)
                return

    def _people_in(self, text: str) -> tuple[int, ...]:
        return tuple(each if each in self._known_ids else _NEWCOMER for each in mentioned(text))
