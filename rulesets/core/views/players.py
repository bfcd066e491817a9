"""The players' view: a type of its own, built from nothing by adding what is public."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct

from ..model import aliases
from ..model.character import PARTY, Anyone
from ..model.log import Line
from ..model.readouts import Gauge
from ..table import radiation, status
from ..table.table import Table
from ..time import mark
from ..values.text import figure, printable

_RECENT = 30  # lines of the log
# No game may use these words for anything else, which rules out "critical" and "wounded".
_HEALTH = {1: "unhurt", 0.75: "scratched", 0.5: "hurt", 0.25: "badly hurt", 0: "gravely hurt"}
_ONLY_WEAKENED = "winded"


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
    encounter, acting = table.encounter, mark.seems_to_act(table)
    told = islice(public_lines(table, newest_first), _RECENT)
    return PlayersView(
        title=printable(encounter.title),
        game=table.game.name,
        round=table.round,
        clock=table.calendar.stamp(table.now),
        characters=[_seen(table, who, who is acting) for who in _visible(table)],
        zones=[printable(f"{z.name} {z.rate}") for z in encounter.zones if not z.secret],
        log=[line.in_full for line in told][::-1],
    )


def public_lines(table: Table, lines: Iterable[Line]) -> Iterable[Line]:
    """Lines with the names that the players saw then, less those about anyone now hidden."""
    return aliases.as_told(table.encounter, lines)


def _visible(table: Table) -> list[Anyone]:
    return [who for who in table.encounter.characters if not who.hidden]


def _health(gauge: Gauge) -> str:
    """Of a two-part gauge, only what has come off the ceiling is injury."""
    injury = gauge if gauge.ceiling is None else Gauge(gauge.label, gauge.ceiling, gauge.full)
    if injury.share == 1 and gauge.share < 1:
        return _ONLY_WEAKENED
    return next(word for least, word in _HEALTH.items() if injury.share >= least)


def _seen(table: Table, who: Anyone, acting: bool) -> SeenCharacter:
    ours, words = who.side == PARTY, status.seen(table, who)
    gauge = None if who.marker or "dead" in words else table.game.gauge(table, who)
    if acting:
        words = words - {"holding"}  # the mark waits on a holder only for a hidden turn
    dose_is_seen = radiation.knows_dose(table, who) if ours else who.dose_known
    reading = f"{figure(who.rads)} rad, {radiation.band(who.rads)}"
    # What runs on in someone who only seems dead would give them away.
    running = [] if "dead" in words else who.effects
    known = [
        (effect.public_label, None if effect.secret_length else effect.ends_in(table.now))
        for effect in running
        if effect.listed and not effect.secret
    ]
    symptoms = [symptom for effect in running for symptom in effect.symptoms(table, who)]
    return SeenCharacter(
        name=printable(who.known_as),
        ours=ours,
        acting=acting,
        health=_health(gauge) if gauge else "",
        gauge=gauge if ours else None,
        status=status.in_order(words),
        effects=[
            SeenEffect(printable(label), left, table.calendar.short_span(left) if left else "")
            for label, left in known
        ],
        symptoms=list(dict.fromkeys(map(printable, symptoms))),
        dose=reading if dose_is_seen else "",
    )
