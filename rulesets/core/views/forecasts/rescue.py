"""The search for a rescue of several steps, by all the medics of the patient's side.

One step of a rescue often gains nothing alone, so the search starts from whole plans: each thing
that could be done now, followed by whatever the medic menu would lead with if it worked. The
best of these then gains or loses a step wherever that betters it.
"""

from collections import Counter
from collections.abc import Iterator
from math import prod

from ..treatments import Offer, at_hand, command_for, medics_for, moves, side_offers
from .luck import BATCH, Hopeful, Sampled
from .playout import Case, Plan, Playout, Step

MOST_STEPS = 6
TRIES = 3

# Plans are compared on other dice than those that give the winner's odds, or luck would flatter it.
_TRIALS = range(1000 * BATCH, 1003 * BATCH)
_EFFORT = 40_000  # after this much, the best plan so far stands
_WORTH_WITH_A_STEP = 0.97  # so a step must better the odds by a thirtieth to earn its place
_WORTH_WITH_A_JOURNEY = 0.75  # unless the menu urges it: the story may not allow the trip
_URGED = 40  # the need for a move that does more than speed recovery


def rescues(case: Case) -> Iterator[Plan]:
    """The best plan so far, after each one tried. It is empty until one could save the patient."""
    search = _Search(case)
    for candidate in search.candidates():
        search.consider(candidate)
        yield search.plan


class _Search:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.stop_at = case.effort + _EFFORT
        table = case.table
        patient = case.patient
        self.medics = [who for who in medics_for(table, patient) if who.side == patient.side]
        offers = [*at_hand(table, patient), *moves(table, patient)]
        self.openings = list({offer.command: offer for offer in offers}.values())
        self.possible_now = {offer.command for offer in (*side_offers(table, patient), *offers)}
        self.tried: set[tuple[tuple[str, int], ...]] = set()
        self.best: Plan = ()
        self.best_worth = 0.0
        self.best_saves = 0  # of the trials
        self.best_given: Counter[str] = Counter()  # the most that any trial used each step

    @property
    def plan(self) -> Plan:
        """The best so far, with no more tries of a step than any trial used."""
        return tuple(Step(offer, max(1, self.best_given[offer.command])) for offer, _ in self.best)

    def candidates(self) -> Iterator[Plan]:
        """Each is made from the best plan at that moment."""
        for opening in self.openings:
            yield self.line_from(opening)
        for offer in self.openings:
            plan = self.best
            yield (Step(offer, TRIES), *plan)  # to prepare for the rest
            if not offer.is_a_move:
                yield (*plan, Step(offer, TRIES))  # to fall back on
        for step in self.best:
            if not step.offer.is_a_move:
                for offer in self.by_other_medics(step.offer):
                    yield (*self.best, Step(offer, TRIES))
        if self.best_saves:  # the trials can't tell which steps of a very long shot matter
            for step in reversed(self.best):
                yield from self.cuts_of(step)

    def line_from(self, opening: Offer) -> Plan:
        """The opening, and then the menu's first choices, until they would save the patient."""
        future = Playout(self.case, self.medics, Hopeful(0))
        plan: Plan = ()
        offer: Offer | None = opening
        while offer and len(plan) < MOST_STEPS and self.case.effort < self.stop_at:
            plan += (Step(offer, TRIES),)
            if self.could_save(plan):
                break
            future.give(offer)
            taken = {step.offer.identity for step in plan}
            choices = at_hand(future.table, future.patient)
            untried = (choice for choice in choices if choice.identity not in taken)
            offer = next((choice for choice in untried if choice.chance), None)
            if offer:
                offer = offer._replace(medic=self.case.table.by_id[offer.medic.id])
        return plan

    def could_save(self, plan: Plan) -> bool:
        return not self.case.play(plan, Hopeful(0)).dies

    def by_other_medics(self, first: Offer) -> Iterator[Offer]:
        """The same treatment from each other medic. Play passes over one who can't give it."""
        others = [medic for medic in self.medics if medic.id != first.medic.id]
        for medic in others:
            command = command_for(self.case.table, self.case.patient, medic, first.treatment)
            yield first._replace(medic=medic, command=command)

    def cuts_of(self, step: Step) -> Iterator[Plan]:
        """Leave a step out, or move on from it after one try."""
        plan = self.best
        yield tuple(other for other in plan if other is not step)
        if len(plan) > 1 and self.best_given[step.offer.command] > 1:
            yield tuple(Step(step.offer) if other is step else other for other in plan)

    def consider(self, plan: Plan) -> None:
        """Play the trials, and keep the plan if it is the best yet."""
        if not self.is_worth_a_trial(plan):
            return
        discount = prod(_discount(step.offer) for step in plan)
        saves = len(_TRIALS)  # at best. It falls with each trial that fails
        given: Counter[str] = Counter()
        for sample in _TRIALS:
            is_beaten = _worth(saves, discount) <= self.best_worth
            if is_beaten or self.case.effort >= self.stop_at:
                return
            future = Playout(self.case, [step.offer.medic for step in plan], Sampled(sample))
            future.follow(plan)
            if not future.looks_saved():
                saves -= 1
            given |= future.given
        worth = _worth(saves, discount) if saves or self.could_save(plan) else 0
        if worth > self.best_worth:
            self.best = plan
            self.best_worth = worth
            self.best_saves = saves
            self.best_given = given

    def is_worth_a_trial(self, plan: Plan) -> bool:
        commands = [step.offer.command for step in plan]
        signature = tuple((step.offer.command, step.tries) for step in plan)
        is_new = signature not in self.tried
        self.tried.add(signature)
        is_sound = 0 < len(plan) <= MOST_STEPS and len(set(commands)) == len(plan)
        return is_new and is_sound and commands[0] in self.possible_now


def _worth(saves: int, discount: float) -> float:
    """One is added, since a long shot may save nobody in the trials and still be the only hope."""
    return (saves + 1) * discount


def _discount(offer: Offer) -> float:
    is_journey = offer.is_a_move and offer.treatment.need < _URGED
    return _WORTH_WITH_A_JOURNEY if is_journey else _WORTH_WITH_A_STEP
