"""The players' view: a type of its own, built from nothing by adding what is public."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct

from . import radiation, status
from .log import Line
from .readouts import Gauge
from .state import PARTY, Anyone
from .table import Table
from .text import figure, mentioned, printable, with_names

_RECENT = 30  # lines of the log
_HEALTH = ((1, "unhurt"), (0.75, "scratched"), (0.5, "hurt"), (0.25, "badly hurt"), (0, "critical"))


class SeenEffect(Struct, frozen=True):
    label: str
    ends_in: int | None
    left: str


class SeenCharacter(Struct, frozen=True):
    name: str
    ours: bool
    acting: bool
    health: str
    gauge: Gauge | None
    status: list[str]
    effects: list[SeenEffect]
    symptoms: list[str]
    dose: str


class PlayersView(Struct, frozen=True):
    title: str
    game: str
    round: int
    clock: str
    characters: list[SeenCharacter]
    zones: list[str]
    log: list[str]


def players_view(table: Table, newest_first: Iterable[Line] = ()) -> PlayersView:
    """`newest_first` is the players' account of the commands that still stand."""
    encounter, acting = table.encounter, _seems_to_act(table)
    told = islice(public_lines(table, newest_first), _RECENT)
    return PlayersView(
        title=printable(encounter.title),
        game=table.game.name,
        round=table.round,
        clock=table.calendar.stamp(table.now),
        characters=[_seen(table, who, who is acting) for who in _visible(table)],
        zones=[printable(f"{z.name} {z.rate}") for z in encounter.zones if not z.secret],
        log=[line.text for line in told][::-1],
    )


def public_lines(table: Table, lines: Iterable[Line]) -> Iterable[Line]:
    """Lines with aliases filled in, less those that name anyone who is now hidden."""
    people = table.encounter.everyone_ever()
    known = {number: who.alias or who.name for number, who in people.items() if not who.hidden}
    for line in lines:
        if all(number in known for number in mentioned(line.text)):
            yield Line(with_names(line.text, known.__getitem__), line.at, line.tone)


def _visible(table: Table) -> list[Anyone]:
    return [who for who in table.encounter.characters if not who.hidden]


def _seems_to_act(table: Table) -> Anyone | None:
    """During a hidden turn the mark stays where it was, since a missing mark would tell."""
    fight, acting = table.encounter.fight, table.acting
    if not (fight and acting and acting.hidden):
        return acting
    earlier = [table.by_id[number] for number in reversed([*fight.acted, *fight.interrupted])]
    to_come = [who for who in _visible(table) if who.id not in fight.holding and table.can_act(who)]
    return next((who for who in (*earlier, *to_come) if not who.hidden), None)


def _seen(table: Table, who: Anyone, acting: bool) -> SeenCharacter:
    ours, words = who.side == PARTY, status.seen(table, who)
    gauge = None if who.marker or "dead" in words else table.game.gauge(table, who)
    health = next(word for least, word in _HEALTH if gauge.share >= least) if gauge else ""
    dose_is_seen = radiation.knows_dose(table, who) if ours else who.dose_known
    reading = f"{figure(who.rads)} rad, {radiation.band(who.rads)}"
    # What runs on in someone who only seems dead would give them away.
    running = [] if "dead" in words else who.effects
    known = [
        (effect.label, None if effect.secret_length else effect.ends_in(table.now))
        for effect in running
        if effect.listed and not effect.secret
    ]
    symptoms = [symptom for effect in running for symptom in effect.symptoms(table, who)]
    return SeenCharacter(
        name=printable(who.alias or who.name),
        ours=ours,
        acting=acting,
        health=health,
        gauge=gauge if ours else None,
        status=status.in_order(words),
        effects=[
            SeenEffect(printable(label), left, table.calendar.short_span(left) if left else "")
            for label, left in known
        ],
        symptoms=list(dict.fromkeys(map(printable, symptoms))),
        dose=reading if dose_is_seen else "",
    )
