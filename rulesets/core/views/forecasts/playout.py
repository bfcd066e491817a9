"""Playing one future of one patient, on a copy: a plan of treatment, and then the days after."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...language.running import call
from ...model.character import Anyone
from ...model.codec import pack
from ...table.status import DOWN
from ...table.table import Table
from ...time import clock, turns
from ...values.errors import Fault, Refused
from ..scenes import bedside
from ..treatments import Offer, is_wanted
from .luck import Luck
from .sampling import Fate

DAYS = 30

_EFFORT_OF_A_COMMAND = 12  # in instants of the clock, which cost about a twelfth as much

Checkpoint = Callable[[], None]


class Step(NamedTuple):
    offer: Offer
    tries: int = 1  # the most times that it is given


Plan = tuple[Step, ...]


# A patient's packed state, and whether they have yet to drop.
State = tuple[bytes, bool]


class Case:
    """One patient, and what their futures share. `checkpoint` may pause or interrupt the work."""

    def __init__(self, table: Table, patient: Anyone, checkpoint: Checkpoint) -> None:
        self.table = table
        self.patient = patient
        self.checkpoint = checkpoint
        self.horizon = DAYS * table.calendar.day
        self.effort = 0  # counted, not timed, so that a forecast is the same on every machine
        # Most of a future is a long recovery with no dice in it, which need be played only once.
        self.endings: dict[State, Fate] = {}

    def play(self, plan: Plan, luck: Luck) -> Fate:
        future = Playout(self, [step.offer.medic for step in plan], luck)
        future.follow(plan)
        return future.finish()


class Playout:
    def __init__(self, case: Case, medics: Iterable[Anyone], luck: Luck) -> None:
        real = case.table
        scene = bedside(real, case.patient, *medics)
        self.table = Table(real.game, real.game.codec.copy(scene), luck, silent=True)
        self.patient = self.table.by_id[case.patient.id]
        self.given: Counter[str] = Counter()  # how often each command was run
        self._case = case
        self._luck = luck
        self._down_in: int | None = None
        self._dead_in: int | None = None
        self._time_by_the_clock()

    # Treatment

    def follow(self, plan: Plan) -> None:
        """Each round, each medic gives the first of their steps that the patient still needs."""
        while self._treat_for_a_round(plan) and any(map(self._has_tries_left, plan)):
            clock.advance(self.table, self.table.round_end, self._watch_without_stopping)
            self._watch()

    def _treat_for_a_round(self, plan: Plan) -> bool:
        """Returns whether anyone did anything."""
        waiting = [step for step in plan if self._has_tries_left(step)]
        acted = False
        while step := self._give_the_first_possible(waiting):
            acted = True
            waiting.remove(step)
            waiting = [other for other in waiting if not _need_the_same_turn(step, other)]
        return acted

    def _give_the_first_possible(self, steps: list[Step]) -> Step | None:
        for step in steps:
            if self.give(step.offer):
                return step
        return None

    def _has_tries_left(self, step: Step) -> bool:
        return self.given[step.offer.command] < step.tries

    def give(self, offer: Offer) -> bool:
        """Run a treatment, unless it isn't needed or is refused. Returns whether it ran."""
        self._case.effort += _EFFORT_OF_A_COMMAND
        if not is_wanted(self.table, self.patient, offer):
            return False
        before = pack(self.table.encounter)
        try:
            call(self.table, offer.command)
        except Fault:
            raise
        except Refused:
            self._go_back_to(before)
            return False
        self.given[offer.command] += 1
        self._time_by_the_clock()
        self.table.settle(self.patient)
        clock.catch_up(self.table)
        self._watch()
        return True

    def _go_back_to(self, packed: bytes) -> None:
        """A rule may have spent a dose before it refused."""
        game = self.table.game
        self.table = Table(game, game.codec.unpack(packed), self._luck, silent=True)
        self.patient = self.table.by_id[self.patient.id]

    def _time_by_the_clock(self) -> None:
        """Nobody takes turns in a forecast, so what waits for a turn ends at that turn's moment."""
        for who in self.table.characters:
            for effect in who.effects:
                if effect.until:
                    moment = self.table.now + turns.time_until(self._case.table, effect.until)
                    effect.ends = moment if effect.ends is None else min(moment, effect.ends)
                    effect.until = None

    # The days after

    def looks_saved(self) -> bool:
        """A quick guess at `finish`, for comparing plans: it stops once no timer is running."""
        self._leave_alone()
        patient = self.patient

        def is_decided() -> bool:
            self._watch()
            timers = (effect for effect in patient.effects if effect.listed)
            is_ticking = any(effect.due or effect.ends for effect in timers)
            return patient.dead or not (is_ticking or patient.zones)

        clock.advance(self.table, self._case.table.now + self._case.horizon, is_decided)
        return not (patient.dead if is_decided() else self._see_timers_out().dies)

    def _leave_alone(self) -> None:
        self.table.encounter.fight = None
        self.table.encounter.characters = [self.patient]
        self.table.by_id = {self.patient.id: self.patient}

    def finish(self) -> Fate:
        """Leave the patient alone, and see how it ends.

        With no more rolls, the same state always ends the same way. So the state that follows the
        latest roll is looked up among the endings of earlier futures, or else added to them.
        """
        self._leave_alone()
        endings = self._case.endings
        rolls_seen = self._luck.picks
        after_the_roll: State | None = None

        def is_decided() -> bool:
            nonlocal rolls_seen, after_the_roll
            self._watch()
            if rolls_seen != self._luck.picks:
                rolls_seen = self._luck.picks
                after_the_roll = None
            elif after_the_roll is None and not self.patient.dead:
                after_the_roll = (pack(self.table.encounter), self._down_in is None)
                return after_the_roll in endings
            return self.patient.dead

        clock.advance(self.table, self._case.table.now + self._case.horizon, is_decided)
        if after_the_roll and after_the_roll in endings:
            known = endings[after_the_roll]
            return known if self._down_in is None else known._replace(down_in=self._down_in)
        fate = self._see_timers_out()
        if after_the_roll and rolls_seen == self._luck.picks:
            endings[after_the_roll] = fate
        return fate

    def _see_timers_out(self) -> Fate:
        """An illness may kill at its end. Cut off before that, a quicker one would look worse."""
        table = self.table
        patient = self.patient
        horizon = self._case.horizon
        left = [effect.ends_in(table.now) or 0 for effect in patient.effects if effect.listed]
        overrun = max((seconds for seconds in left if seconds <= horizon), default=0)
        if overrun and not patient.dead:
            clock.advance(table, table.now + overrun, self._watch_for_death)
        self._watch()
        return Fate(self._down_in, self._dead_in, dies_late=(self._dead_in or 0) > horizon)

    def _watch_for_death(self) -> bool:
        self._watch()
        return self.patient.dead

    def _watch_without_stopping(self) -> bool:
        self._watch()
        return False

    def _watch(self) -> None:
        """Note a fall, a death or a revival."""
        self._case.checkpoint()
        self._case.effort += 1
        table = self.table
        patient = self.patient
        elapsed = table.now - self._case.table.now
        if self._down_in is None and not DOWN.isdisjoint(table.changes.latest(table, patient)):
            self._down_in = elapsed
        if not patient.dead:
            self._dead_in = None
        elif self._dead_in is None:
            self._dead_in = elapsed


def _need_the_same_turn(step: Step, other: Step) -> bool:
    """A medic gives one treatment a round, and a move takes nobody's turn."""
    if step.offer.is_a_move or other.offer.is_a_move:
        return False
    return step.offer.medic.id == other.offer.medic.id
